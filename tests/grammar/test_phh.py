from datetime import UTC, datetime

import pytest

from floorcall.model.events import Forced, Post, Raise
from floorcall.model.money import UNIT
from floorcall.model.records import Hand, Unreadable
from support.standards import faults, marked, nets, phh, read, rulings

STEAL = "p3 cbr 6, p1 f, p2 f"
TO_THE_RIVER = """d dh p1 AsAd, d dh p2 KsKd, d dh p3 ????, p3 f, p1 cbr 10, p2 cc, d db 2c7h9d, p1 cc, p2 cc,
    d db 3s, p1 cc, p2 cc, d db Jc, p1 cc, p2 cc"""
STUD = {
    "variant": "'F7S'",
    "antes": "[1, 1, 1]",
    "bring_in": "2",
    "small_bet": "4",
    "big_bet": "8",
    "blinds_or_straddles": None,
    "min_bet": None,
}
HEADS_UP = {
    "antes": "[0, 0]",
    "blinds_or_straddles": "[1, 2]",
    "starting_stacks": "[100, 100]",
    "players": "['Ana', 'Bo']",
}


def ruling(actions, **fields):
    [only] = rulings(phh(actions, **fields))
    return only


def posts(**fields):
    [hand] = read(phh("", **fields))
    return [(post.player, post.kind, post.amount / UNIT) for post in hand.events if isinstance(post, Post)]


def test_the_cards_decide_a_hand_that_states_no_result():
    result = ruling(f"{TO_THE_RIVER}, p1 sm -, p2 sm KsKd")
    assert (result.verdict, nets(result)) == ("legal", {"Ana": "10", "Bo": "-10"})


def test_a_hand_that_stops_early_is_incomplete():
    assert ruling("p3 cbr 6, p1 cc").verdict == "incomplete"


def test_cards_neither_shown_nor_mucked_leave_the_winner_unknown():
    unseen = TO_THE_RIVER.replace("KsKd", "????")
    assert ruling(f"{unseen}, p1 sm AsAd, p2 sm ????").verdict == "incomplete"


def test_an_event_points_at_its_amount():
    text = "# A comment with [brackets] and 'quotes'\n\n" + phh("p3 cbr 6.50 # a steal, p1 f, p2 f")
    [hand] = read(text)
    [wager] = [event for event in hand.events if isinstance(event, Raise)]
    assert (hand.line, wager.at.line, marked(text, wager.at)) == (3, 10, "6.50")


def test_heads_up_the_forced_bets_apply_in_reverse():
    assert posts(**HEADS_UP | {"antes": "[0, 3]"}) == [
        ("Ana", Forced.ANTE, 3),
        ("Bo", Forced.SMALL_BLIND, 1),
        ("Ana", Forced.BIG_BLIND, 2),
    ]
    assert nets(ruling("p2 cbr 6, p1 f", **HEADS_UP)) == {"Ana": "-2", "Bo": "2"}


@pytest.mark.parametrize(
    ("blinds", "last_post"),
    [
        ("[1, 2, 4]", ("Cy", Forced.STRADDLE, 4)),
        ("[1, 2, -2]", ("Cy", Forced.EXTRA_BLIND, 2)),
        ("[0, 0, 2]", ("Cy", Forced.BUTTON_BLIND, 2)),
        ("[2, 0, 0]", ("Ana", Forced.BIG_BLIND, 2)),
    ],
)
def test_kinds_of_blind(blinds, last_post):
    assert posts(blinds_or_straddles=blinds)[-1] == last_post


def test_an_infinite_stack_is_unknown():
    [hand] = read(phh(STEAL, starting_stacks="[inf, 40.90, 100]"))
    assert [seat.stack for seat in hand.seats] == [None, 409_000, 100 * UNIT]


def test_cards_may_be_dealt_one_at_a_time():
    one_by_one = TO_THE_RIVER.replace("d dh p1 AsAd", "d dh p1 As, d dh p1 Ad").replace("2c7h", "2c, d db 7h")
    result = ruling(f"{one_by_one}, p1 sm -, p2 sm")
    assert (result.verdict, result.boards) == ("legal", (("2c", "7h", "9d", "3s", "Jc"),))


def test_the_third_stud_card_is_up_and_decides_the_bring_in():
    deal = "d dh p1 2c3cKs, d dh p2 ????4d, d dh p3 ????9h"
    assert faults(ruling(f"{deal}, p2 pb, p3 cbr 4, p1 f, p2 f", **STUD)) == []
    assert faults(ruling(f"{deal}, p1 pb, p2 f, p3 f", **STUD)) == ["wrong-forced-bet"]


def test_draws_follow_one_another_when_everyone_is_all_in():
    limit = {"variant": "'FB'", "small_bet": "2", "big_bet": "4", "starting_stacks": "[4, 4]"}
    play = """d dh p1 As2d3hKh, d dh p2 ????????, p2 cbr 4, p1 cc, p1 sd Kh, p2 sd ??, d dh p1 Qh, d dh p2 ??,
        p1 sd Qh, p2 sd, d dh p1 4c, p1 sd, p2 sd, p1 sm -, p2 sm 5s6d7h8c"""
    result = ruling(play, **HEADS_UP | limit)
    assert (faults(result), nets(result)) == ([], {"Ana": "4", "Bo": "-4"})


@pytest.mark.parametrize("result", [{"finishing_stacks": "[109, 90, 100]"}, {"winnings": "[19, 0, 0]"}])
def test_what_the_results_leave_over_is_rake(result):
    raked = ruling(f"{TO_THE_RIVER}, p1 sm -, p2 sm", **result)
    assert (faults(raked), raked.rake, nets(raked)) == ([], UNIT, {"Ana": "9", "Bo": "-10"})


@pytest.mark.parametrize(
    ("stacks", "fault"),
    [
        ("[90, 110, 100]", "wrong-winner"),
        ("[111, 90, 100]", "wrong-payout"),
        ("[115, 85, 100]", "wrong-payout"),
        ("[110, 85, 100]", "wrong-payout"),
    ],
)
def test_finishing_stacks_are_checked(stacks, fault):
    assert faults(ruling(f"{TO_THE_RIVER}, p1 sm -, p2 sm -", finishing_stacks=stacks)) == [fault]


@pytest.mark.parametrize("winnings", ["[0, 0, 0]", "[0, 0, 5]", "[0, 0, 9]"])
def test_winnings_may_be_empty_or_hold_the_uncalled_bet(winnings):
    result = ruling(STEAL, winnings=winnings)
    assert (faults(result), nets(result)) == ([], {"Ana": "-1", "Bo": "-2", "Cy": "3"})


def test_a_pot_split_in_thirds_still_adds_up():
    play = """p3 cc, p1 cc, p2 cc, d db AsKsQs, p1 cc, p2 cc, p3 cc, d db Js, p1 cc, p2 cc, p3 cc, d db Ts,
        p1 cc, p2 cc, p3 cc, p1 sm 2c2d, p2 sm 3c3d, p3 sm 4c4d"""
    thirds = "[100.3333333333333333, 99.3333333333333333, 100.3333333333333334]"
    result = ruling(play, antes="[0, 1, 0]", finishing_stacks=thirds)
    assert (faults(result), result.rake, sum(result.net.values())) == ([], 0, 0)


@pytest.mark.parametrize(
    ("zone", "hour_in_utc"),
    [({}, 20), ({"time_zone": "'Europe/Paris'"}, 18), ({"time_zone_abbreviation": "'ET'"}, 24)],
)
def test_time_zones(zone, hour_in_utc):
    [hand] = read(phh(STEAL, year=2026, month=7, day=1, time="20:00:00", **zone))
    assert (hand.time - datetime(2026, 7, 1, tzinfo=UTC)).total_seconds() == hour_in_utc * 3600


def test_a_hand_keeps_its_id_in_any_file_and_shares_it_with_no_other():
    [alone] = read(phh(STEAL, hand=1))
    first, second = read(f"[4]\n{phh(STEAL + ' # again', hand=1)}\n[9]\n{phh('p3 f, p1 f', hand=1)}")
    assert alone.id == first.id != second.id


def test_unknown_fields_are_ignored():
    [hand] = read(phh(STEAL, _note="{a = [1, 2]}", colour="'green'") + "[notes]\nmood = 'tense'\n")
    assert isinstance(hand, Hand)


@pytest.mark.parametrize(
    ("fields", "line_starts", "message"),
    [
        ({"variant": "'NX'"}, "variant", "PHH has FT, NT"),
        ({"variant": "7"}, "variant", "“variant” should be text, but is a whole number"),
        ({"antes": None}, "variant", "the hand has no “antes”"),
        ({"min_bet": None}, "variant", "“min_bet” is missing"),
        ({"blinds_or_straddles": None}, "variant", "“blinds_or_straddles” is missing"),
        ({"antes": "0"}, "antes", "“antes” should be a list"),
        ({"antes": "[0, true, 0]"}, "antes", "entry 2 of “antes” should be a number"),
        ({"antes": "[0, 'x', 0]"}, "antes", "entry 2 of “antes” should be a number"),
        ({"antes": "[0, 0]"}, "antes", "has 2 entries, but there are 3"),
        ({"antes": "[0, -1, 0]"}, "antes", "cannot be negative"),
        ({"starting_stacks": "[100, 0, 100]"}, "starting", "every player needs chips"),
        ({"starting_stacks": "[100, nan, 100]"}, "starting", "at most 12 digits"),
        ({"starting_stacks": "[100, 1e400, 100]"}, "starting", "at most 12 digits"),
        ({"min_bet": "0.00001"}, "min_bet", "four decimal places"),
        ({"min_bet": "9" * 5000}, "variant", "too many digits"),
        ({"min_bet": "2 2"}, "min_bet", "not valid TOML"),
        ({"players": "['Ana', 'Bo', 'Ana']"}, "players", "two players are called “Ana”"),
        ({"year": 2026, "month": 2, "day": 30}, "day", "not a date"),
        (
            {"year": 2026, "month": 2, "day": 3, "time": "20:00:00", "time_zone": "'../x'"},
            "time_zone",
            "zone",
        ),
        ({"_deep": "[" * 5000}, "_deep", "nested at most 32"),
        ({"_deep" + ".a" * 5000: "1"}, "_deep", "nested at most 32"),
        ({"_long": repr("x" * 2**20)}, "variant", "at most 1 MB"),
    ],
)
def test_a_bad_field_is_named_with_its_line(fields, line_starts, message):
    text = phh(STEAL, **fields)
    [place] = read(text)
    assert message in place.message
    assert text.split("\n")[place.line - 1].startswith(line_starts)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("p1 raises 5", "found “raises 5” after “p1”"),
        ("p1 cbr", "expected an amount"),
        ("hello", "expected an action such as"),
        ("p4 f", "there is no p4"),
        ("d db 1c2c3c", "“1c” is not a card"),
        ("p1 sd As", "Hold'em has no draw"),
    ],
)
def test_a_bad_action_is_named_with_its_line(action, message):
    [place] = read(phh(f"p3 f, {action}"))
    assert place.line == 9
    assert message in place.message


def test_a_broken_hand_and_a_cut_off_one_are_lost_alone():
    good = phh(STEAL)
    text = f"[1]\n{good}[2]\n{good.replace('[1, 2, 0]', '[1, 2')}[3]\n{good}[4]\n{good[:-12]}"
    records = read(text)
    assert [type(record) for record in records] == [Hand, Unreadable, Hand, Unreadable]
    assert (records[2].number, records[2].line, records[2].last_line) == ("3", 25, 36)
    assert (records[3].line, records[3].message) == (46, "the hand's TOML is cut off, or left open")


@pytest.mark.parametrize(("venue", "lost"), [(None, "-1.50"), ("'Harbour Club'", "-2")])
def test_a_short_big_blind_is_called_in_full_only_in_a_hand_from_a_room(venue, lost):
    play = "p3 cc, p1 cc, d db 2c7h9d, p1 cbr 2, p3 f, p1 sm AsAd, p2 sm KsKd, d db 3s, d db Jc"
    result = ruling(play, starting_stacks="[100, 1.5, 100]", venue=venue)
    assert (faults(result), nets(result)["Cy"]) == ([], lost)


def test_a_discard_may_come_back_once_the_deck_has_run_out():
    unseen = "?" * 10
    deal = ", ".join(f"d dh p{player} {unseen}" for player in range(2, 7))
    draws = ", ".join(f"p{player} sd {unseen}" for player in range(2, 7))
    play = f"""d dh p1 As2d3h4c7h, {deal}, p3 cc, p4 cc, p5 cc, p6 cc, p1 cc, p2 cc, p1 sd As, {draws},
        d dh p1 5s, {deal[:-2]}As"""
    six = {"antes": [0] * 6, "blinds_or_straddles": [1, 2, 0, 0, 0, 0], "starting_stacks": [9] * 6}
    assert faults(ruling(play, variant="'N2L1D'", players=None, **six)) == []


def test_a_tournament_takes_no_rake_so_its_stacks_must_add_up():
    [result] = rulings(phh("p3 cbr 6, p1 f, p2 f", level=3, finishing_stacks="[99, 98, 102]"))
    assert (faults(result), result.rake) == (["wrong-payout"], 0)


def test_stacks_that_the_winnings_contradict_are_not_taken_for_rake():
    [refusal] = read(phh("p3 cbr 6, p1 f, p2 f", finishing_stacks="[99, 98, 102]", winnings="[0, 0, 5]"))
    assert "pay out 4, but “winnings” add up to 5" in refusal.message


def test_stacks_short_by_just_the_uncalled_bet_are_not_taken_for_a_rake_of_most_of_the_pot():
    [refusal] = read(phh("p3 cbr 6, p1 f, p2 f", finishing_stacks="[99, 98, 99]", winnings="[0, 0, 5]"))
    assert "pay out 1, but “winnings” add up to 5" in refusal.message


def test_a_hand_pasted_as_code_is_read():
    [result] = rulings(f"```toml\n{phh('p3 cbr 6, p1 f, p2 f')}```\n")
    assert nets(result) == {"Ana": "-1", "Bo": "-2", "Cy": "3"}
