import csv
import json
import re
import textwrap
from datetime import datetime

import pytest

from floorcall.grammar.formats import detect
from floorcall.grammar.pokernow.entries import SHAPES, parse_entry
from floorcall.grammar.source import Source
from floorcall.model.events import Holds
from floorcall.model.money import CENT, UNIT, decimal_text
from floorcall.model.records import Hand, Movement, Unreadable
from floorcall.model.ruling import Ruling
from floorcall.referee import rule_on_all
from support.pokernow import BEGAN, log, read, rows_of, saved

SEATING = """
The admin approved the player <Ana> participation with a stack of 100.
The admin approved the player <Bo> participation with a stack of 100.
The admin approved the player <Cy> participation with a stack of 100.
"""
START = """
-- starting hand #1 (id: first)  No Limit Texas Hold'em (dealer: <Ana>) --
Player stacks: #1 <Ana> (100) | #4 <Bo> (100) | #10 <Cy> (100)
"""
BLINDS = """<Bo> posts a small blind of 1
<Cy> posts a big blind of 2
"""
FIRST = f"""{START}Your hand is 10♠, K♥
{BLINDS}
<Ana> raises to 6
<Bo> folds
<Cy> calls 6

Flop:  [2♣, 7♦, K♠]
<Cy> checks
<Ana> bets 10
<Cy> folds
Uncalled bet of 10 returned to <Ana>
<Ana> collected 13 from pot
-- ending hand #1 --
<Ana> shows a K♥.
Undealt cards: 2♣, 7♦, K♠ [3♣, 4♣]
"""
SECOND = """
Game Config Changes⏎* Rabbit Hunt: on » off⏎* 7-2 bounty: off » 5
The admin updated the player <Cy> stack from 94 to 150.
-- starting hand #2 (id: second)  No Limit Texas Hold'em (dealer: <Bo>) --
Player stacks: #1 <Ana> (107) | #4 <Bo> (99) | #10 <Cy> (150)
Your hand is 3♠, 8♥
<Cy> posts a small blind of 1
<Ana> posts a big blind of 2

<Bo> raises to 6
<Cy> folds
<Ana> folds
Uncalled bet of 4 returned to <Bo>
<Bo> collected 5 from pot
-- ending hand #2 --
<Bo> shows a 7♣, 2♦.
<Ana> paid 5 for the 7-2 bounty to <Bo>
<Cy> paid 5 for the 7-2 bounty to <Bo>
<Bo> collected 10 from the 7-2 bounty

The player <Bo> quits the game with a stack of 112.
"""
NIGHT = SEATING + FIRST + SECOND
OLD_NIGHT = NIGHT.replace("(id: first)", "").replace("(id: second)", "")


def of_kind(kind, text, **options):
    return [record for record in read(text, **options) if isinstance(record, kind)]


def rulings(text, **options):
    records = list(rule_on_all(read(text, **options)))
    assert [record for record in records if isinstance(record, Unreadable)] == []
    return [record for record in records if isinstance(record, Ruling)]


def nets(text, **options):
    """Each hand's nets. The referee must have nothing to say."""
    ruled = rulings(text, **options)
    assert [finding for ruling in ruled for finding in ruling.findings] == []
    return [{name: decimal_text(net) for name, net in ruling.net.items() if net} for ruling in ruled]


def ids(text):
    return [record.id for record in read(text)]


def test_a_night_with_a_top_up_and_a_bounty():
    assert nets(log(NIGHT)) == [{"Ana": "7", "Bo": "-1", "Cy": "-6"}, {"Ana": "-7", "Bo": "13", "Cy": "-6"}]
    moved = [(m.player, m.kind, m.amount // UNIT) for m in of_kind(Movement, log(NIGHT))]
    assert moved[2:] == [("Cy", "buy-in", 100), ("Cy", "buy-in", 56), ("Bo", "cash-out", 112)]


def test_a_stack_that_nothing_explains_is_a_warning():
    text = log(NIGHT.replace("from 94 to 150", "from 94 to 140"))
    assert [(f.rule, f.player) for f in rulings(text)[1].findings] == [("stack-mismatch", "Cy")]


def test_a_finding_points_at_the_amount_in_the_file_as_saved():
    text = log(NIGHT.replace("<Cy> calls 6", "<Cy> calls 5"))
    [at] = [finding.at for finding in rulings(text)[0].findings if finding.rule == "wrong-call-amount"]
    line = text.split("\n")[at.line - 1]
    assert (line[: at.start][-6:], line[at.start : at.end]) == ("calls ", "5")


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param(
            """<Ana> posts an ante of 1
            <Bo> posts an ante of 1
            <Cy> posts an ante of 1
            <Bo> posts a small blind of 1
            <Cy> posts a big blind of 2
            <Ana> posts a straddle of 4
            <Bo> raises to 6
            <Cy> folds
            <Ana> folds
            Uncalled bet of 2 returned to <Bo>
            <Bo> collected 13 from pot""",
            {"Ana": "-5", "Bo": "8", "Cy": "-3"},
            id="antes, and a straddle that leaves the least raise alone",
        ),
        pytest.param(
            f"""{BLINDS}<Ana> posts a missing small blind of 1
            <Ana> posts a missed big blind of 2
            <Ana> raises to 4
            <Bo> folds
            <Cy> folds
            Uncalled bet of 2 returned to <Ana>
            <Ana> collected 6 from pot""",
            {"Ana": "3", "Bo": "-1", "Cy": "-2"},
            id="missed blinds",
        ),
        pytest.param(
            """Dead Small Blind
            <Bo> posts a big blind of 2
            <Cy> raises to 4
            <Ana> folds
            <Bo> folds
            Uncalled bet of 2 returned to <Cy>
            <Cy> collected 4 from pot""",
            {"Bo": "-2", "Cy": "2"},
            id="dead small blind",
        ),
        pytest.param(
            """<Bo> posts a bet of 100 (bomb pot bet) and go all in
            <Cy> calls 100 and go all in (bomb pot bet)
            <Ana> calls 100 (bomb pot bet)
            <Ana> shows a A♠, A♥.
            <Bo> shows a K♠, K♥.
            <Cy> shows a 3♠, 2♥.
            Flop:  [A♦, 9♣, 7♦]
            Flop (second board):  [K♦, 9♦, 7♣]
            Turn: A♦, 9♣, 7♦ [J♣]
            Turn (second board): K♦, 9♦, 7♣ [J♦]
            River: A♦, 9♣, 7♦, J♣ [Q♣]
            River (second board): K♦, 9♦, 7♣, J♦ [4♣]
            <Ana> collected 150 from pot with Three of a Kind, A's (combination: A♠, A♥, A♦, Q♣, J♣)
            <Bo> collected 150 from pot with Three of a Kind on the second board  (combination: K♠, K♥)""",
            {"Ana": "50", "Bo": "50", "Cy": "-100"},
            id="double-board bomb pot",
        ),
        pytest.param(
            f"""{BLINDS}<Ana> folds
            <Bo> raises to 100 and go all in
            <Cy> calls 100 and go all in
            Remaining players decide whether to run it twice.
            <Bo> chooses to  run it twice.
            All players in hand choose to run it twice.
            flop:  [2♦, 3♣, 4♦]
            turn: 2♦, 3♣, 4♦ [J♣]
            river: 2♦, 3♣, 4♦, J♣ [5♣]
            River (second run): 2♦, 3♣, 4♦, J♣ [K♣]
            <Bo> shows a A♠, 9♥.
            <Bo> collected 100 from pot with Straight, 5 High (combination: 5♣, 4♦, 3♣, 2♦, 1♠)
            <Cy> collected 100 from pot with Pair, K's on the second run  (hand: K♠, 8♥)""",
            {},
            id="run twice, in the wordings of 2020",
        ),
    ],
)
def test_table_options(entries, expected):
    assert nets(log(f"{START}{entries}\n-- ending hand #1 --")) == [expected]


@pytest.mark.parametrize(
    ("name", "key", "limit"),
    [
        ("(Texas Hold'em)", "holdem", "no limit"),
        ("(Pot Limit Omaha Hi)", "omaha", "pot limit"),
        ("(Pot Limit Omaha Hi/Lo 8 or Better)", "omaha-eight-or-better", "pot limit"),
        ("Pot Limit Omaha 5 Hi", "five-card-omaha", "pot limit"),
        ("Pot Limit Omaha 5 Hi/Lo 8 or Better", "five-card-omaha-eight-or-better", "pot limit"),
    ],
)
def test_games(name, key, limit):
    [hand] = read(log(START.replace("No Limit Texas Hold'em", name)))
    assert (hand.game.key, hand.stakes.limit) == (key, limit)


@pytest.mark.parametrize(
    "notice",
    [
        "The player <Dee> requested a seat.",
        "The admin <Ana> rejected the seat request from the player <Dee>.",
        "The admin <Ana> canceled the game stop on next hand.",
        "WARNING: the admin queued the stack change for the player <Bo> to 200 in the next hand.",
        "IMPORTANT: spectator mode deactivated!",
        "IMPORTANT: The player <Dee> was removed from the spectator mode (seeing all hole cards).",
        'Poker variant defined as "No Limit Texas Hold\'em" by the game type rotation.',
        "The game's big blind was changed from 2 to 4.",
    ],
)
def test_a_notice_in_the_middle_of_a_hand_changes_nothing(notice):
    assert nets(log(NIGHT.replace("<Cy> checks", f"{notice}\n<Cy> checks"))) == nets(log(NIGHT))


@pytest.mark.parametrize("nickname", ["a @ b", 'say "hi"', "#4 (9) | x", "River", "10♠ folds", "42", "🂡"])
def test_any_nickname(nickname):
    text = log(NIGHT.replace("<Ana>", f'"{nickname} @ a-b_c12345"'))
    assert nets(text)[0][nickname] == "7"


def test_two_players_with_one_nickname_stay_apart():
    text = log(NIGHT.replace("<Cy>", '"Bo @ other12345"'))
    assert nets(text)[0] == {"Ana": "7", "Bo @ bo________": "-1", "Bo @ other12345": "-6"}


def test_an_id_that_changes_in_the_middle_of_a_hand_is_the_new_one_throughout():
    before, after = NIGHT.split("<Cy> checks")
    change = "The player <Cy> changed the ID from cy________ to new1234567 because authenticated login.\n"
    text = log(before + f"{change}<Cy> checks{after}".replace("<Cy>", '"Cy @ new1234567"'))
    assert nets(text) == nets(log(NIGHT))
    assert {hand.seats[2].player_id for hand in of_kind(Hand, text)} == {"new1234567"}


def test_a_short_big_blind_does_not_lower_the_stakes():
    entries = "<Bo> posts a small blind of 5\n<Cy> posts a big blind of 3 and go all in \n<Ana> calls 10"
    [hand] = read(log(START.replace("<Cy> (100)", "<Cy> (3)") + entries))
    assert hand.stakes.big_blind == 10 * UNIT


def test_a_buy_in_before_cents_mode_is_counted_in_cents():
    text = log(
        "The admin approved the player <Ana> participation with a stack of 400."
        + START.replace("100", "4.00")
    )
    assert read(text)[0].amount == 400 * CENT


def test_joining_is_a_buy_in_only_where_nobody_was_approved():
    joined = START.replace("--\n", "--\nThe player <Ana> joined the game with a stack of 100.\n")
    assert len(of_kind(Movement, log(joined))) == 1
    assert len(of_kind(Movement, log(SEATING + joined))) == 3


def test_currency():
    tournament = "The player <Ana> is in the tournament with a stack of 100." + FIRST
    assert {record.currency for record in read(log(NIGHT))} == {"chips"}
    assert {record.currency for record in read(log(NIGHT), currency="EUR")} == {"EUR"}
    assert {record.currency for record in read(log(tournament), currency="EUR")} == {"tournament chips"}


def holdings(text, **options):
    events = (event for hand in of_kind(Hand, text, **options) for event in hand.events)
    return [(event.player, *event.down) for event in events if isinstance(event, Holds)]


def test_the_hero_is_whoever_shows_your_hand():
    assert holdings(log(NIGHT)) == [("Ana", "Ts", "Kh"), ("Ana", "3s", "8h")]


def test_with_no_proof_the_hero_is_unknown_unless_named():
    text = log(FIRST.replace("<Ana> shows a K♥.", ""))
    assert holdings(text) == []
    assert holdings(text, hero="cy") == [("Cy", "Ts", "Kh")]


def test_naming_the_wrong_hero_accuses_nobody():
    assert nets(log(NIGHT), hero="Bo") == nets(log(NIGHT))
    assert {hand.hero for hand in of_kind(Hand, log(NIGHT), hero="Bo")} == {"Bo"}


@pytest.mark.parametrize("night", [NIGHT, OLD_NIGHT])
def test_a_longer_download_repeats_the_ids_of_a_shorter_one(night):
    shorter = ids(log(night[: night.index("<Bo> raises to 6")]))
    assert shorter == ids(log(night))[:-1]
    assert len(set(shorter)) == len(shorter)


def test_the_same_deal_on_another_day_is_another_hand():
    assert not set(ids(log(OLD_NIGHT))) & set(ids(log(OLD_NIGHT).replace("2026-03-06", "2026-03-13")))


def dated(pattern):
    return lambda rows: [
        [entry, f"{datetime.fromisoformat(at):{pattern}}", order] for entry, at, order in rows
    ]


def rounded(rows):
    return [[entry, at, f"{int(order):.5E}"] for entry, at, order in rows]


RESAVED = {
    "semicolons": lambda rows: saved(rows, delimiter=";"),
    "tabs": lambda rows: saved(rows, delimiter="\t"),
    "every cell quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "no header": lambda rows: saved(rows, header=None),
    "a title": lambda rows: "Friday,,\n\n" + saved(rows),
    "columns reversed": lambda rows: saved([row[::-1] for row in rows], header=("Order", "At", "Entry")),
    "an index column": lambda rows: saved(
        [[n, *row] for n, row in enumerate(rows)], ("", "entry", "at", "order")
    ),
    "oldest first": lambda rows: saved(rows[::-1]),
    "sorted by time": lambda rows: saved(sorted(rows, key=lambda row: row[1])),
    "rounded order": lambda rows: saved(rounded(rows)),
    "rounded and sorted": lambda rows: saved(rounded(sorted(rows, key=lambda row: row[1]))),
    "day first": lambda rows: saved(dated("%d/%m/%Y %H:%M")(rows)),
    "day first and rounded": lambda rows: saved(rounded(dated("%d/%m/%Y %H:%M")(rows)), delimiter=";"),
    "month first and rounded": lambda rows: saved(rounded(dated("%m/%d/%Y %I:%M %p")(rows))),
    "opened as Windows-1252": lambda rows: saved(rows).encode().decode("cp1252"),
    "opened on a Mac": lambda rows: saved(rows).encode().decode("mac_roman"),
    "rounded order written out": lambda rows: saved(
        [[entry, at, order[:6].ljust(15, "0")] for entry, at, order in sorted(rows, key=lambda row: row[1])]
    ),
    "cells copied": lambda rows: "".join("\t".join(row) + "\n" for row in rows if "\n" not in row[0]),
    "no-break spaces": lambda rows: saved(rows).replace(" ", "\xa0"),
    "a total row": lambda rows: saved(rows) + "Total,,\n",
    "in an e-mail": lambda rows: f"Hi Bo,\nhere is Friday:\n\n{saved(rows)}\nCheers,\nAna\n",
    "in a quoted reply": lambda rows: "On Friday, Ana wrote:\n" + textwrap.indent(saved(rows), "> "),
    "as served": lambda rows: json.dumps(
        {"logs": [{"at": a, "created_at": o, "msg": e} for e, a, o in rows]}
    ),
}


@pytest.mark.parametrize("save", RESAVED.values(), ids=RESAVED)
def test_a_log_saved_again_reads_the_same(save):
    text = save(rows_of(OLD_NIGHT))
    assert nets(text) == nets(log(OLD_NIGHT))
    assert ids(text) == ids(log(OLD_NIGHT))
    assert read(text)[0].time == BEGAN


@pytest.mark.parametrize(
    "text",
    [
        saved([row[:1] for row in rows_of(NIGHT)], header=["entry"]),
        "\n".join(row[0] for row in rows_of(NIGHT)),
        "Look at this:\n" + "\n".join(row[0] for row in rows_of(NIGHT)) + "\nwhat a night",
        re.sub(r'"(.*?)"', r"“\1”", "\n".join(row[0] for row in rows_of(NIGHT))).replace("'", "’"),
        log(NIGHT).encode("cp1252", "replace").decode("cp1252"),
    ],
    ids=["entries alone", "pasted", "pasted into a chat", "quotes curled", "suits lost"],
)
def test_a_log_that_lost_its_times_or_suits_has_the_same_results(text):
    assert nets(text) == nets(log(NIGHT))


def test_a_log_whose_order_of_play_is_lost_accuses_nobody():
    """Sorted by the exact time, but saved with only the hour."""
    rows = rounded(dated("%Y-%m-%d %H:00")(sorted(rows_of(NIGHT), key=lambda row: row[1])))
    rows[-1][1] = "2026-03-06 21:00"
    [refusal] = read(saved(rows))
    assert "order of play is lost" in refusal.message


def test_dates_that_nothing_settles_name_the_option():
    text = saved([row[:2] for row in dated("%d/%m/%Y %H:%M")(rows_of(NIGHT))], header=("entry", "at"))
    [refusal] = read(text)
    assert "--day-first" in refusal.message
    assert read(text, day_first=True)[0].time == BEGAN


def test_a_file_cut_anywhere_loses_only_what_is_cut():
    text = log(NIGHT)
    for end in range(text.index("ending hand #1"), len(text), 7):
        ruled = [record for record in rule_on_all(read(text[:end])) if isinstance(record, Ruling)]
        assert ruled[-1].net["Bo"] == 13 * UNIT
        assert {ruling.verdict for ruling in ruled} == {"legal"}


def test_a_download_during_a_hand_accuses_nobody():
    rows = rows_of(SEATING + FIRST)
    for newest in range(len(rows) - 5):
        assert nets(saved(rows[newest:])) in ([{}], [{"Ana": "7", "Bo": "-1", "Cy": "-6"}])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<Cy> checks", "<Cy> dances", "“dances” after “Cy”"),
        ("<Ana> bets 10", "<Ana> bets ten", "expected an amount"),
        ("<Ana> bets 10", "<Ana> bets 1" + "0" * 30, "digits"),
        ("Flop:  [2♣", "Flop:  [12♣", "“12♣” is not a card"),
        ("Flop:  [2♣", "Flop:  [2x", "expected a card such as 10♠"),
        ("#4 <Bo> (100)", "#1 <Bo> (100)", "listed twice"),
        ("#4 <Bo> (100)", "#4 <Bo>", "among the stacks"),
        ("first)  No Limit Texas Hold'em", "first)  Go Fish", "Go Fish"),
        ("-- ending hand #1 --", "-- ending hand #7 --", "lines are missing"),
        ("<Cy> checks", "#NAME?", "formula"),
        ("<Cy> checks", "x" * 20_000, "10,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_entry_loses_its_hand_alone(old, new, cause):
    text = log(NIGHT.replace(old, new))
    [place] = of_kind(Unreadable, text)
    assert cause in place.message
    assert new.split()[-1].strip("<>") in text.split("\n")[place.line - 1]
    assert [(hand.number, hand.after_gap) for hand in of_kind(Hand, text)] == [("2", True)]


def test_a_log_of_a_game_not_yet_begun_is_empty():
    assert read(saved([])) == []


def test_no_changed_amount_passes_in_silence():
    # Big blinds are left out: one that goes on to call a raise contradicts nothing by being larger.
    text = log(NIGHT)
    amounts = list(re.finditer(r"(?:calls|bets|raises to|bet of|collected|paid|small blind of) (\d+)", text))
    assert len(amounts) == 13
    for found in amounts:
        records = rule_on_all(read(f"{text[: found.start(1)]}{int(found[1]) + 1}{text[found.end(1) :]}"))
        assert any(isinstance(record, Unreadable) or getattr(record, "findings", ()) for record in records), (
            found
        )


def test_a_log_cut_among_the_bounty_payments_gives_that_hand_no_result():
    text = log(NIGHT[: NIGHT.index("<Cy> paid 5")])
    assert nets(text) == [{"Ana": "7", "Bo": "-1", "Cy": "-6"}, {}]


def test_a_bounty_that_does_not_add_up_is_reported():
    [place] = of_kind(Unreadable, log(NIGHT.replace("<Cy> paid 5", "<Cy> paid 4")))
    assert "come to 9" in place.message


def test_a_remembered_shape_is_what_the_grammar_gives_afresh():
    for entry, _, _ in rows_of(NIGHT):
        if not entry.startswith("Player stacks"):
            parsed = parse_entry(entry)
            assert parsed.shape == SHAPES.fit_afresh(parsed.text)


def test_a_first_hand_without_its_start_is_remarked_on():
    def remark(entries):
        text = log(entries)
        return detect(text).remark(Source("game.csv", text))

    cut = "<Ana> collected 13 from pot\n-- ending hand #1 --" + SECOND
    last = log(cut).count("\n")
    assert f"(lines {last - 1} to {last})" in remark(cut)
    assert remark(SECOND) is None
    assert remark(SEATING + FIRST) is None


@pytest.mark.parametrize(("described", "faults"), [("Flush, Kh High", []), ("Pair, 9's", ["wrong-winner"])])
def test_a_flush_that_lost_its_suits_is_not_a_beaten_hand(described, faults):
    checks = "<Cy> checks\n<Ana> checks"
    hand = f"""{START}{BLINDS}<Ana> calls 2\n<Bo> folds\n<Cy> checks
        Flop:  [2?, 9?, K?]\n{checks}\nTurn: 2?, 9?, K? [3?]\n{checks}\nRiver: 2?, 9?, K?, 3? [J?]\n{checks}
        <Cy> shows a K?, 4?.\n<Ana> shows a 9?, 5?.
        <Ana> collected 5 from pot with {described} (combination: K?, J?, 9?, 5?, 2?)
        -- ending hand #1 --"""
    [ruling] = rule_on_all(read(log(hand)))
    assert [finding.rule for finding in ruling.findings] == faults
    assert ruling.net == {"Ana": 3 * UNIT, "Bo": -UNIT, "Cy": -2 * UNIT}
