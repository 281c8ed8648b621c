from datetime import UTC, datetime

import pytest

from floorcall.model.events import Bet, Draw, Holds, Post, Raise, Receives, Refund, Street
from floorcall.model.money import to_amount
from floorcall.referee import rule_on
from support.rooms import clean_nets, edited, hand_in, nets, read, sample

HAND = sample("pokerstars")
NETS = {"Ana": "34.25", "Bo": "-1", "Cy": "-36"}
FOUR_SEATS = """\
PokerStars Hand #2: Hold'em No Limit ($1/$2 USD) - 2024/07/04 20:15:09 ET
Table 'Invented' 6-max Seat #1 is the button
Seat 1: Ana ($200 in chips)
Seat 2: Bo ($200 in chips)
Seat 3: Cy ($200 in chips)
Seat 4: Di ($200 in chips)
"""
BLINDS = "Bo: posts small blind $1\nCy: posts big blind $2\n"


def play(opening, *lines, total, rake=0):
    return opening + "\n".join(lines) + f"\n*** SUMMARY ***\nTotal pot {total} | Rake {rake}\n"


def with_header(header):
    return hand_in(header + HAND[HAND.index("\n") :])


def test_a_cash_hand():
    hand = hand_in(HAND)
    assert clean_nets(HAND) == NETS
    assert (hand.id, hand.table, hand.hero, hand.button) == ("pokerstars:900000000001", "Invented", "Ana", 1)
    assert hand.time.astimezone(UTC) == datetime(2024, 7, 5, 0, 15, 9, tzinfo=UTC)
    assert [seat.stack for seat in hand.seats] == [to_amount(n) for n in ("200", "150.5", "1080")]
    assert (hand.line, hand.last_line) == (1, 32)


def test_spans_mark_the_amounts_and_new_cards():
    text = "  " + edited(
        HAND, "Ana", "Anastasia", "Anastasia: raises", "Uncalled bet ($3) returned to Bo\nAnastasia: raises"
    ).replace("\n", "\n  ")
    lines = text.split("\n")
    events = [event for event in read(text)[0].events if isinstance(event, Refund | Raise | Bet | Street)]
    marked = [lines[event.at.line - 1][event.at.start : event.at.end] for event in events]
    assert marked == ["$3", "$6", "[Kd 7c 2s]", "$10", "[9h]", "[3d]", "$20"]


@pytest.mark.parametrize(
    ("middle", "game", "stakes", "currency"),
    [
        ("Hold'em No Limit (50/100)", "holdem", "50/100 no limit", "play money"),
        (
            "{Club #7: (a) b}  Omaha Hi/Lo Pot Limit (€1/€2 EUR)",
            "omaha-eight-or-better",
            "€1/€2 pot limit",
            "EUR",
        ),
        ("Hold'em Limit ($2/$4 CAD)", "holdem", "2 CAD-4 CAD fixed limit", "CAD"),
        ("6 Card Omaha Pot Limit (Rs. 1/Rs. 2)", "six-card-omaha", "₹1/₹2 pot limit", "INR"),
        ("Showtime Omaha Pot Limit (¥1/¥2)", "omaha", "1 CNY/2 CNY pot limit", "CNY"),
        ("HOLD'EM NO LIMIT (£1/£2)", "holdem", "£1/£2 no limit", "GBP"),
        (
            "Hold'em Pot Limit Pre-Flop, No Limit Post-Flop ($1/$2)",
            "holdem",
            "$1/$2 pot limit, then no limit",
            "USD",
        ),
        ("6+ Hold'em No Limit (Button Blind\xa0$2 - Ante\xa0$2  USD)", "short-deck", "$2 no limit", "USD"),
        ("Mixed NLH/PLO (Omaha Pot Limit, $1/$2 USD)", "omaha", "$1/$2 pot limit", "USD"),
        ("Mixed Omaha H/L (Omaha Hi/Lo Limit, $2/$4)", "omaha-eight-or-better", "$2-$4 fixed limit", "USD"),
        ("Tournament #5, $10 Hold'em No Limit (ante 1, 1/2)", "holdem", "1/2 no limit", "tournament chips"),
        ("8-Game (Hold'em Limit) ($2/$4 USD)", "holdem", "$2-$4 fixed limit", "USD"),
        (
            "Tournament #5, $1+$0.10 USD Hold'em No Limit - Level IV (1/2)",
            "holdem",
            "1/2 no limit",
            "tournament chips",
        ),
        (
            "Tournament #5, 5 Card Omaha Pot Limit - Level I (1/2)",
            "five-card-omaha",
            "1/2 pot limit",
            "tournament chips",
        ),
        (
            "Tournament #5, 6+ Hold'em No Limit - Level I (1/2)",
            "short-deck",
            "1/2 no limit",
            "tournament chips",
        ),
        (
            "Zoom Tournament #5, 100+9 HORSE (Hold'em Limit) - Level I (2/4)",
            "holdem",
            "2-4 fixed limit",
            "tournament chips",
        ),
        (
            "Tournament #5, 10 SC Hold'em No Limit - Match Round II, Level I (1/2)",
            "holdem",
            "1/2 no limit",
            "tournament chips",
        ),
        (
            "Tournament #5, Freeroll  Hold'em No Limit - Level I (1/2) [ADM ID: A1]",
            "holdem",
            "1/2 no limit",
            "tournament chips",
        ),
    ],
)
def test_headers(middle, game, stakes, currency):
    hand = with_header(f"PokerStars Home Game Hand #1: {middle} - 2024/07/04 8:15:09 ET")
    assert (hand.game.key, hand.stakes.text(hand.currency), hand.currency) == (game, stakes, currency)


@pytest.mark.parametrize(
    ("printed", "time"),
    [
        ("2024/01/04 - 20:15:09 (ET)", "2024-01-04T20:15:09-05:00"),
        ("2024/07/04 20:15 UTC [2024/07/04 21:15 CET]", "2024-07-04T20:15:00+00:00"),
        ("2024/07/04 20:15:09", "2024-07-04T20:15:09"),
    ],
)
def test_times(printed, time):
    assert with_header(f"PokerStars Hand #1: Hold'em No Limit ($1/$2) - {printed}").time.isoformat() == time


@pytest.mark.parametrize(
    "name",
    [
        *["Bo Peep", "Bo: folds", "B", "a", "1", "2", "$20", "folds", "Seat 2", "Dealt to", "pot", "Kings"],
        *[
            "x ($5 in chips)",
            "(button)",
            "[Ah Kh]",
            "*** FLOP ***",
            "Invented",
            "身轻如燕",
            "O’Neil",
            "Total pot",
        ],
        *["Cy said, ", "> me", "#1", "An"],
    ],
)
@pytest.mark.parametrize("player", ["Ana", "Cy"])
def test_a_name_can_be_anything(player, name):
    name = name.strip()
    text = HAND.replace(player, name)
    assert clean_nets(text) == {name if seated == player else seated: net for seated, net in NETS.items()}
    assert hand_in(text).table == "Invented"


@pytest.mark.parametrize(
    "line",
    [
        'Bo said, "Ana: folds"',
        'Bo said, "PokerStars Hand #5: Hold\'em No Limit ($1/$2) - 2024/07/04 20:15:09 ET"',
        'Bo Peep [observer] said, "*** SUMMARY ***"',
        "Bob joins the table at seat #5",
        "Zed: sits out",
        "Zed sits out",
        "Bo has timed out while being disconnected",
        "Bo re-buys and receives 1500 chips for $5.00",
        "Ana wins the $0.25 bounty for eliminating Cy",
        "Ana, Bo split the $50 bounty for eliminating Cy",
        "Ana wins $1.50 for splitting the elimination of Cy and their own bounty increases by $1.50 to $9",
        "Cy finished the tournament in 2nd place and received $12.00.",
        "Ana wins a 'Sunday' ticket",
        "Zed was removed from the table for failing to post",
        '# {"gt":"NLH"}',
    ],
)
def test_chat_and_table_noise_change_nothing(line):
    assert clean_nets(edited(HAND, "Ana: bets $10\n", f"Ana: bets $10\n{line}\n")) == NETS


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("Cy: calls $10", "Cy: calls ten", 16, "found “ten” after “Cy: calls”, expected an amount"),
        ("Cy: calls $10", "Cy: tips the dealer: folds", 16, "found “tips the dealer: folds” after “Cy:”"),
        ("Cy: calls $10", "21:04 Cy: calls $10", 16, "found “21:04 Cy: calls $10”"),
        ("Cy: calls $10", "the cat walked in", 16, "found “the cat walked in”, expected a line of a hand"),
        ("Cy: calls $10", "Cy: calls $1234567890123", 16, "at most 12 digits"),
        ("Cy: calls $10", "Cy: calls $1.00001", 16, "at most four decimal places"),
        ("Cy: calls $10", "Cy: discards 2 cards", 16, "found a draw, which Hold'em does not have"),
        ("Cy: calls $10", 'Cy said, "' + "la" * 5000 + '"', 16, "at most 10,000 characters"),
        ("Cy: calls $10", "Cy has returned\n" * 2000, 1, "at most 2,000 lines"),
        ("[Kd 7c 2s] [9h]", "[Kd 7c 2s] [1h]", 17, "found “1h”, expected a card"),
        ("Hold'em", "Pineapple", 1, "found “Pineapple”, expected a game"),
        ("2024/07/04", "2024/13/04", 1, "expected a date and time that exist"),
        ("Seat 2: Bo (", "Seat 2: Ana (", 4, "“Ana” has two seats"),
        ("Seat 2: Bo (", "Seat 1: Bo (", 4, "seat 1 is given to two players"),
        (
            "Seat 4: Cy ($1",
            "".join(f"Seat {n}: P{n} ($5 in chips)\n" for n in range(5, 40)) + "Seat 4: Cy ($1",
            33,
            "at most 30 players",
        ),
        ("Board [", "Bored [", 29, "found “Bored [Kd 7c 2s 9h 3d]”"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_costs_its_own_hand_alone(old, new, line, message):
    refusal, hand = read(edited(HAND, old, new) + "\n\n" + HAND)
    assert (refusal.line, nets(rule_on(hand))) == (line, NETS)
    assert message in refusal.message


@pytest.mark.parametrize(
    "suffix", ["is sitting out", "out of hand (moved from another table into small blind)"]
)
def test_a_seated_player_may_not_be_dealt_in(suffix):
    text = edited(HAND, "Seat 2: Bo ($150", f"Seat 6: Di ($9 in chips) {suffix}\nSeat 2: Bo ($150")
    assert [seat.player for seat in hand_in(text).seats] == ["Ana", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("*** HOLE", "Di: sits out\n*** HOLE"), ("Seat 2: Bo (small", "Seat 6: Di\nSeat 2: Bo (small")],
)
def test_a_later_line_may_show_that_a_player_was_not_dealt_in(old, new):
    text = edited(HAND, "Bo: posts", "Seat 6: Di ($9 in chips)\nBo: posts")
    assert rule_on(hand_in(text)).verdict == "illegal"
    assert clean_nets(edited(text, old, new)) == NETS


def test_a_player_marked_as_sitting_out_who_folds_was_dealt_in():
    assert (
        clean_nets(edited(HAND, "$150.50 in chips)", "$150.50 in chips, $5 bounty) is sitting out")) == NETS
    )


def test_a_stranger_who_acts_is_left_to_the_referee():
    ruling = rule_on(hand_in(edited(HAND, "Bo: folds", "Bo: folds\nZed: folds")))
    assert [(finding.rule, finding.at.line) for finding in ruling.findings] == [("not-in-hand", 12)]


@pytest.mark.parametrize(
    ("post", "posted", "answer"),
    [
        ("posts big blind $2", [("extra blind", 2)], "checks"),
        ("posts small blind $1", [("dead blind", 1)], "calls $2"),
        ("posts small blind $1", [("extra blind", 1)], "calls $1"),
        ("posts small & big blinds $3", [("dead blind", 1), ("extra blind", 2)], "checks"),
        ("posts big blind $4", [("straddle", 4)], "checks"),
        ("posts straddle $4", [("straddle", 4)], "checks"),
    ],
)
def test_further_posts(post, posted, answer):
    hand = hand_in(f"{FOUR_SEATS}{BLINDS}Di: {post}\n*** HOLE CARDS ***\nDi: {answer}\n")
    posts = [event for event in hand.events if isinstance(event, Post)]
    assert [(post.kind, post.amount) for post in posts[2:]] == [(kind, to_amount(n)) for kind, n in posted]


def test_a_big_blind_ante():
    text = play(
        f"{FOUR_SEATS}Cy: posts the ante $2\n{BLINDS}",
        *[
            "Di: folds",
            "Ana: folds",
            "Bo: folds",
            "Uncalled bet ($1) returned to Cy",
            "Cy collected $4 from pot",
        ],
        total=4,
    )
    assert clean_nets(text) == {"Bo": "-1", "Cy": "1"}


def test_an_ante_that_differs_from_the_others_is_caught():
    antes = "Ana: posts the ante $1\nBo: posts the ante $1\nCy: posts the ante $3\nDi: posts the ante $1\n"
    findings = rule_on(hand_in(f"{FOUR_SEATS}{antes}{BLINDS}Di: folds\n")).findings
    assert [(finding.rule, finding.player) for finding in findings] == [("wrong-forced-bet", "Cy")]


@pytest.mark.parametrize("wording", ["the ante", "bomb pot"])
def test_a_bomb_pot_on_two_boards(wording):
    text = play(
        FOUR_SEATS,
        *[f"{player}: posts {wording} $5" for player in ("Ana", "Bo", "Cy", "Di")],
        "*** HOLE CARDS ***",
        "*** FIRST FLOP *** [Kd 7c 2s]",
        "*** SECOND FLOP *** [Qd 8c 3s]",
        *["Bo: bets $2", "Cy: folds", "Di: folds", "Ana: folds"],
        "Uncalled bet ($2) returned to Bo",
        "Bo collected $20 from pot",
        total=20,
    )
    assert clean_nets(text) == {"Ana": "-5", "Bo": "15", "Cy": "-5", "Di": "-5"}


ALL_IN = [
    "Di: raises $48 to $50 and has reached the $50 cap",
    *["Ana: calls $50 and has reached the $50 cap", "Bo: folds", "Cy: folds"],
    "*** FLOP *** [Kd 7c 2s]",
    "*** TURN *** [Kd 7c 2s] [9h]",
]
CAP_TABLE = edited(FOUR_SEATS, "$2 USD", "$2 - $50 Cap - USD") + BLINDS


def test_a_capped_hand_run_twice():
    text = play(
        CAP_TABLE,
        *ALL_IN,
        "*** FIRST RIVER *** [Kd 7c 2s 9h] [3d]",
        "*** SECOND RIVER *** [Kd 7c 2s 9h] [Qc]",
        "*** FIRST SHOW DOWN ***",
        *["Di: shows [Qs Qd]", "Ana: shows [Ah Kh]", "Ana collected $50 from pot"],
        "*** SECOND SHOW DOWN ***",
        *["Di: shows [Qs Qd]", "Ana: shows [Ah Kh]", "Di collected $50 from pot"],
        total=103,
        rake=3,
    )
    boards = "Hand was run twice\nFIRST Board [Kd 7c 2s 9h 3d]\nSECOND Board [Kd 7c 2s 9h Qc]\n"
    assert clean_nets(text + boards) == {"Bo": "-1", "Cy": "-2"}


def test_the_house_keeps_the_pot_of_a_winner_who_cashed_out():
    text = play(
        CAP_TABLE,
        *ALL_IN,
        "*** RIVER *** [Kd 7c 2s 9h] [3d]",
        "*** SHOW DOWN ***",
        *["Di: shows [Qs Qd]", "Ana: shows [Ah Kh]", "Ana cashed out the hand for $94 | Cash Out Fee $0.95"],
        total=103,
        rake=3,
    )
    summary = "Seat 1: Ana showed [Ah Kh] and won ($100) with a pair (pot not awarded as player cashed out)\n"
    assert clean_nets(text + summary) == {"Ana": "44", "Bo": "-1", "Cy": "-2", "Di": "-50"}


def test_five_card_draw_has_no_heading_for_the_draw():
    text = play(
        edited(FOUR_SEATS, "Hold'em No Limit ($1/$2", "5 Card Draw Limit ($2/$4") + BLINDS,
        "*** DEALING HANDS ***",
        "Dealt to Bo [Ah Ad 7c 4s 2d]",
        *["Di: folds", "Ana: folds", "Bo: calls $1", "Cy: checks"],
        "Bo: discards 3 cards [7c 4s 2d]",
        "Dealt to Bo [Ah Ad] [9c 9d Ks]",
        "Cy: discards 5 cards",
        *["Bo: bets $4", "Cy: folds", "Uncalled bet ($4) returned to Bo", "Bo collected $4 from pot"],
        total=4,
    )
    assert clean_nets(text) == {"Bo": "2", "Cy": "-2"}
    draw = next(event for event in hand_in(text).events if isinstance(event, Draw))
    assert (draw.discards, draw.drawn) == (("7c", "4s", "2d"), ("9c", "9d", "Ks"))


STUD = """\
PokerStars Hand #3: 7 Card Stud Limit ($2/$4 USD) - 2024/07/04 20:15:09 ET
Table 'Invented' 8-max
Seat 1: Ana ($200 in chips)
Seat 2: Bo ($200 in chips)
Ana: posts the ante $0.25
Bo: posts the ante $0.25
*** 3rd STREET ***
Dealt to Ana [Ah Kh 3c]
Dealt to Bo [Qd]
Ana: brings in for $1
Bo: raises $1 to $2
Ana: calls $1
*** 4th STREET ***
Dealt to Ana [Ah Kh 3c] [3d]
Dealt to Bo [Qd] [7s]
Pair on board - a double bet is allowed
"""


def test_stud():
    text = play(STUD, "Ana: bets $4", "Bo: folds", "Ana collected $4.50 from pot", total="4.50")
    assert clean_nets(text) == {"Ana": "2.25", "Bo": "-2.25"}
    hand = hand_in(text)
    cards = [(event.down, event.up) for event in hand.events if isinstance(event, Holds | Receives)]
    assert cards == [(("Ah", "Kh"), ("3c",)), (("??", "??"), ("Qd",)), ((), ("3d",)), ((), ("7s",))]
    assert (hand.hero, hand.button, hand.stakes.bring_in) == ("Ana", None, to_amount(1))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (edited(HAND, "won ($70.25)", "won ($71.25)"), 30),
        (edited(HAND, "Total pot $73", "Total pot $74"), 28),
        (edited(HAND, "Board [Kd", "Board [Kc"), 29),
        (edited(HAND, "showed [Ks Qs]", "showed [Ks Js]"), 32),
        (edited(HAND, "Seat 2: Bo (small", "Seat 2: Zed (small"), 31),
        (
            play(
                edited(STUD, "[Qd] [7s]", "[Qc] [7s]"),
                "Ana: folds",
                "Bo collected $4.50 from pot",
                total="4.50",
            ),
            15,
        ),
    ],
    ids=range(6),
)
def test_a_repetition_that_differs_is_a_warning(text, line):
    findings = rule_on(hand_in(text)).findings
    assert [(finding.rule, finding.at.line) for finding in findings] == [("record-mismatch", line)]


def test_cards_revealed_in_the_summary_are_checked():
    text = edited(HAND, "Bo (small blind) folded before Flop", "Bo (small blind) mucked [Ah 4c]")
    assert [finding.rule for finding in rule_on(hand_in(text)).findings] == ["duplicate-card"]


def test_an_uncontested_pot_needs_no_summary():
    text = edited(HAND[: HAND.index("Cy: calls $10")], "Ana: bets $10\n", "Ana: bets $10\nCy: folds\n")
    text += "Uncalled bet ($10) returned to Ana\nAna collected $12.50 from pot"
    assert clean_nets(text) == {"Ana": "6.50", "Bo": "-1", "Cy": "-6"}
    assert rule_on(hand_in(text)).rake == to_amount("0.50")


def test_a_showdown_is_paid_only_once_the_summary_begins():
    """Until then a second winner, or the loser's cash-out, may follow."""
    paid = HAND[: HAND.index("*** SUMMARY")]
    assert rule_on(hand_in(paid)).verdict == "incomplete"
    assert clean_nets(paid + "*** SUMMARY ***") == NETS


def test_a_cancelled_hand_costs_nobody():
    ruling = rule_on(hand_in(f"{FOUR_SEATS}Bo: posts small blind $1\nHand cancelled\n*** SUMMARY ***\n"))
    assert (ruling.cancelled, ruling.findings, nets(ruling)) == (True, (), {})


@pytest.mark.parametrize(
    "edits",
    [
        ("PokerStars", "MPLPoker", "$70.25", "$73"),
        ("Total pot $73", "Total pot $70.25", "raises $4 to", "raises $6 to"),
        (
            "PokerStars",
            "Run It Once Poker",
            "Cy: shows [Ks Qs] (a pair of Kings)",
            "Cy shows [Ks Qs] for Pair [Ks Kd]",
        ),
        ("showed [Ah Kh] and won ($70.25) with a pair of Kings", "collected ($70.25), mucked"),
        ("PokerStars Hand", "Full Tilt Rush Hand", "SHOW DOWN", "SHOWDOWN", "Table '", "Table ID '"),
    ],
)
def test_look_alikes(edits):
    assert clean_nets(edited(HAND, *edits)) == NETS


def test_a_converter_may_call_five_card_omaha_just_omaha():
    text = edited(FOUR_SEATS, "Hold'em No", "Omaha Pot") + BLINDS + "Dealt to Ana [Ah Kh Qh Jh 9c]\n"
    assert hand_in(text).game.key == "omaha"
    assert hand_in(edited(text, "PokerStars", "PokerMaster")).game.key == "five-card-omaha"


def test_each_look_alike_numbers_its_own_hands():
    assert hand_in(edited(HAND, "PokerStars", "PokerBros")).id == "pokerbros:900000000001"
