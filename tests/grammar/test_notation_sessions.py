"""Settings, seating, money between hands, and what carries from hand to hand."""

from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from floorcall.grammar.formats import detect
from floorcall.model.events import AddsChips
from floorcall.model.games import GAMES
from floorcall.model.money import decimal_text, to_amount
from floorcall.model.records import Hand, Movement, Unreadable
from floorcall.model.stakes import Limit, RakeSchedule
from support.cases import check_cases
from support.typed import only, records, rulings

TABLE = """
    Game: anything opens
    Limit: $5-$10
    Ante: $1
    Players: Ana $100, Bo $100, Cy $100
"""
PASSED_OUT = "Hand\nEveryone checks"


def hand_with(settings, **options):
    (hand,) = only(Hand, records("Game: draw\nPlayers: Ana, Bo", settings, PASSED_OUT, **options))
    return hand


def money(*parts):
    return [f"{m.player} {m.kind} {decimal_text(m.amount)}" for m in only(Movement, records(*parts))]


def dealers(*parts):
    hands = [ruling.hand for ruling in rulings(*parts)]
    return [next(seat.player for seat in hand.seats if seat.number == hand.button) for hand in hands]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_goes_by_its_title(game):
    assert hand_with(f"Game: {game.title}").game == game


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Jackpots.", "jacks-or-better"),
        ("five-card draw, jacks or better", "jacks-or-better"),
        ("five-card draw\nHouse rules: jacks or better to open", "jacks-or-better"),
        ("jackpots (jacks or better)", "jacks-or-better"),
        ("draw, queens to open", "jacks-or-better"),
        ("anything opens", "five-card-draw"),
        ("5 card draw hi/lo", "five-card-draw-high-low"),
        ("Texas Hold’em", "holdem"),
        ("lowball (ace-to-five)", "lowball"),
        ("deuce-to-seven triple draw", "2-7-triple-draw"),
        ("NL 2-7 single draw", "2-7-single-draw"),
        ("PLO8", "omaha-eight-or-better"),
        ("stud high-low eight or better", "seven-card-stud-eight-or-better"),
    ],
)
def test_other_names_of_games(typed, key):
    assert hand_with(f"Game: {typed}").game.key == key


def test_house_rules_beside_a_game_go_with_it():
    first, second = only(
        Hand, records(TABLE, "Game: queens or better", PASSED_OUT, "Game: jackpots", PASSED_OUT)
    )
    assert (first.game.key, first.rules.openers, second.rules.openers) == ("jacks-or-better", 12, 11)


@pytest.mark.parametrize(
    ("typed", "limit", "amounts"),
    [
        ("Limit: $5-$10", Limit.FIXED, {"low_bet": 5, "high_bet": 10}),
        ("limit 5 / 10", Limit.FIXED, {"low_bet": 5, "high_bet": 10}),
        ("Limit: 25/50c", Limit.FIXED, {"low_bet": "0.25", "high_bet": "0.5"}),
        ("Limit: spread $1–$5", Limit.SPREAD, {"low_bet": 1, "high_bet": 5}),
        ("Limit: up to 50c\nChip: 5c", Limit.SPREAD, {"low_bet": "0.05", "high_bet": "0.5"}),
        ("Limit: Pot-Limit\nLeast bet: $2", Limit.POT, {"low_bet": 2, "high_bet": 0}),
        ("Limit: pot limit, then no limit", Limit.POT_THEN_NONE, {}),
        ("Game: $1/$2 no-limit hold'em", Limit.NONE, {"small_blind": 1, "big_blind": 2}),
        ("Stakes: 1/2\nLimit: no limit", Limit.NONE, {"small_blind": 1, "big_blind": 2}),
        ("Blinds: 1, 2; Ante: 50 cents each", None, {"small_blind": 1, "big_blind": 2, "ante": "0.5"}),
        ("Blinds: 0/2\nBig-blind ante: 2", None, {"small_blind": 0, "big_blind": 2, "big_blind_ante": 2}),
        ("Button blind: 1\nBomb pot: 5\nCap: 50", None, {"button_blind": 1, "bomb_pot": 5, "cap": 50}),
        ("Ante: 1\nAnte: none", None, {"ante": 0}),
        ("Game: razz\nBlinds: 1/2\nBring-in: 2", None, {"big_blind": 0, "bring_in": 2}),
    ],
)
def test_stakes(typed, limit, amounts):
    stakes = hand_with(typed).stakes
    assert stakes.limit == limit
    assert {name: getattr(stakes, name) for name in amounts} == {k: to_amount(v) for k, v in amounts.items()}


@pytest.mark.parametrize(("setting", "faults"), [("", []), ("Rake: none", ["wrong-rake"])])
def test_a_rake_is_wrong_only_against_a_written_schedule(setting, faults):
    (ruling,) = rulings(TABLE, setting, "Ana bets, Bo folds, Cy folds\nHouse takes $1")
    assert ([finding.rule for finding in ruling.findings], ruling.rake) == (faults, to_amount(1))


def test_rake_is_unstated_until_it_is_given():
    assert hand_with("").rules.rake is None
    assert hand_with("Rake: none").rules.rake == RakeSchedule()
    assert hand_with("Rake: 5%\nHouse rules: joker").rules.rake == RakeSchedule(percent=Decimal(5))
    assert hand_with("Rake: $6 per half hour").session.time_charge == to_amount(6)


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        *[(typed, datetime(2026, 3, 14)) for typed in ("2026-03-14", "3/14/2026", "14.3.26", "14 Mar 2026")],
        ("Saturday, March 14th, 2026 at 7:30 PM", datetime(2026, 3, 14, 19, 30)),
        ("14/03/2026 19.30", datetime(2026, 3, 14, 19, 30)),
        ("2026-03-14 19:30-23:00", datetime(2026, 3, 14, 19, 30)),
        ("2026-03-14 19:30:00-01:00", datetime(2026, 3, 14, 20, 30, tzinfo=UTC)),
        ("3/3/2026", datetime(2026, 3, 3)),
        ("2026-03-14 19:00 UTC+1", datetime(2026, 3, 14, 18, tzinfo=UTC)),
        (
            "2026-03-14 7pm\nTime zone: New York",
            datetime(2026, 3, 14, 19, tzinfo=ZoneInfo("America/New_York")),
        ),
        ("2026-03-14 23:00\nTime: 0:30", datetime(2026, 3, 15, 0, 30)),
        ("2026-03-14 8pm\nTime: 9:30", datetime(2026, 3, 14, 21, 30)),
        ("2026-03-14 8pm\nTime: 12:15\nTime: 12.45", datetime(2026, 3, 15, 0, 45)),
        ("2026-03-14 8pm\nTime: 09:30", datetime(2026, 3, 15, 9, 30)),
        ("2026-03-14 8pm\nTime: 9:30am", datetime(2026, 3, 15, 9, 30)),
        ("2026-03-14\nTime: 12:30", datetime(2026, 3, 14, 12, 30)),
    ],
)
def test_dates(typed, time):
    assert hand_with(f"Date: {typed}").time == time


@pytest.mark.parametrize(
    ("lines", "hours"),
    [
        ([PASSED_OUT, PASSED_OUT], [19, 23]),
        ([PASSED_OUT, "Ana cashes out $99, Bo cashes out $99"], [19, 23, 23]),
        (["Time: 9pm", "Ana cashes out $99", "Bo cashes out $99"], [21, 23]),
    ],
)
def test_a_time_at_the_end_is_when_the_night_closed(lines, hours):
    after_buy_ins = records("Date: 2026-03-06 7pm", TABLE, *lines, "Time: 11pm")[3:]
    assert [record.time.hour for record in after_buy_ins] == hours


@pytest.mark.parametrize("time", ["10:45pm", "10:45", "21:00"])
def test_a_time_out_of_order_does_not_add_a_day_to_the_night(time):
    found = records("Date: 2026-03-06 11pm", TABLE, f"Time: {time}", "Bo cashes out $99")
    (refusal,) = only(Unreadable, found)
    assert "just before the last time given" in refusal.message
    assert found[-1].time == datetime(2026, 3, 6, 23)


def test_an_option_settles_day_and_month():
    assert hand_with("Date: 3/4/2026", day_first=True).time == datetime(2026, 4, 3)
    assert hand_with("Date: 3/4/2026", day_first=False).time == datetime(2026, 3, 4)


@pytest.mark.parametrize(
    ("typed", "currency"),
    [
        ("Ante: 1", "chips"),
        ("Ante: 5c", "USD"),
        ("Ante: 5c\nLimit: €1-€2", "EUR"),
        ("Ante: $1\nCurrency: CAD", "CAD"),
        ("Currency: tournament chips", "tournament chips"),
    ],
)
def test_currency(typed, currency):
    assert hand_with(typed).currency == currency


def test_a_currency_written_late_reaches_the_whole_session():
    found = records("Game: draw\nPlayers: Ana 20, Bo 20", PASSED_OUT, "Ana cashes out £19")
    assert {record.currency for record in found} == {"GBP"}


@pytest.mark.parametrize(
    ("typed", "seats"),
    [
        ("Ana $200, Old Cy $1,250.", {"Ana": 200, "Old Cy": 1250}),
        ("Ana 200,Bo 100", {"Ana": 200, "Bo": 100}),
        ("Ana ($2), Bo: 3, Cy - $4, Dee with $5", {"Ana": 2, "Bo": 3, "Cy": 4, "Dee": 5}),
        ("Ana, Agent 47, Cy $5", {"Ana": None, "Agent 47": None, "Cy": 5}),
        ("Player 1, Player 2", {"Player 1": None, "Player 2": None}),
        ("Ana, Sandy and Uncle J.", {"Ana": None, "Sandy": None, "Uncle J.": None}),
        ("Ana; Bo.", {"Ana": None, "Bo": None}),
        ("Ana, Bo ($20 each)", {"Ana": 20, "Bo": 20}),
        ("Ana, Bo, $20 each", {"Ana": 20, "Bo": 20}),
        ("Ana, Bo\nStacks: $20 each", {"Ana": 20, "Bo": 20}),
    ],
)
def test_players(typed, seats):
    found = {seat.player: seat.stack for seat in hand_with(f"Players: {typed}").seats}
    assert found == {name: stack and to_amount(stack) for name, stack in seats.items()}


def test_a_hands_own_settings_hold_for_it_alone():
    text = """
        House rules: no check-raise
        Hand 1
        Ante: $2
        House rules: deuces wild
        Everyone checks
        Hand 2
        Everyone checks
        Ante: $3
        House rules: joker
        Hand 3
        Everyone checks
    """
    hands = only(Hand, records(TABLE, text))
    assert [decimal_text(hand.stakes.ante) for hand in hands] == ["2", "1", "3"]
    assert [(hand.rules.check_raise, set(hand.rules.wild_ranks)) for hand in hands] == [
        (False, {2}),
        (False, set()),
        (True, set()),
    ]


def test_a_new_session_forgets_settings_and_players():
    *_, second = records("Session: One", TABLE, PASSED_OUT, "Session: Two", PASSED_OUT)
    assert "no game is named" in second.message


def test_a_file_with_one_hand_needs_no_hand_line():
    check_cases("Dealer: Ana", TABLE, "Bo bets, Cy folds, Ana folds\n#= net Bo 2, Ana -1, Cy -1")


@pytest.mark.parametrize("line", ["Hand 7", "hand #7:", "HAND NO. 7", "== Hand 7 ==", "Hand 7 (Cy deals)"])
def test_hand_lines(line):
    (hand,) = only(Hand, records(TABLE, line, "Everyone checks"))
    assert (hand.number, hand.line, hand.last_line) == ("7", 5, 6)


def test_the_deal_starts_with_the_last_player_and_moves_left():
    assert dealers(TABLE, *[PASSED_OUT] * 4) == ["Cy", "Ana", "Bo", "Cy"]


def test_the_deal_skips_whoever_is_away_and_reaches_a_newcomer():
    parts = (
        PASSED_OUT,
        "Ana sits out",
        PASSED_OUT,
        "Dee joins with $50 after Bo\nAna is back",
        *[PASSED_OUT] * 3,
    )
    assert dealers(TABLE, *parts) == ["Cy", "Bo", "Dee", "Cy", "Ana"]


@pytest.mark.parametrize(
    ("unreadable_at", "expected"),
    [(0, ["Ana", "Bo", "Cy"]), (1, ["Cy", "Bo", "Cy"]), (2, ["Cy", "Ana", "Cy"])],
)
def test_an_unreadable_hand_still_took_a_deal(unreadable_at, expected):
    hands = [PASSED_OUT] * 3
    hands.insert(unreadable_at, "Hand\nAna juggles")
    assert dealers(TABLE, *hands) == expected


def test_stacks_carry_until_a_gap():
    won = "Ana bets\nEveryone else folds"
    found = rulings(TABLE, "Hand 1", won, "Bo rebuys $50\nHand 2\nDealer: Cy", won, "Hand 9\nDealer: Cy", won)
    stacks = [[seat.stack and decimal_text(seat.stack) for seat in ruling.hand.seats] for ruling in found]
    assert stacks == [["100", "100", "100"], ["102", "149", "99"], [None, None, None]]


def test_a_session_may_be_money_alone():
    text = """
        Ana buys in for $100
        1. Big Bo and Cy bought in for 50 each
        Ana rebuys $50, cashes out $140
        Cy busts
        Big Bo leaves with $110
    """
    assert money(text) == [
        *("Ana buy-in 100", "Big Bo buy-in 50", "Cy buy-in 50", "Ana buy-in 50"),
        *("Ana cash-out 140", "Cy cash-out 0", "Big Bo cash-out 110"),
    ]


def test_results_may_stand_above_the_hands():
    results = "Ana cashes out $120, Bo cashes out $90, Cy cashes out $90"
    check_cases(TABLE, results, "Hand 1\nAna bets, Bo folds, Cy folds\n#= net Ana 2, Bo -1, Cy -1")


@pytest.mark.parametrize(
    ("leaving", "is_the_nights"), [("Bo cashes out $99", False), ("Bo and Cy cash out $99 each", True)]
)
def test_a_rake_below_the_cash_outs_is_the_nights(leaving, is_the_nights):
    parts = (TABLE, "Hand 1\nAna bets, Bo folds, Cy folds", leaving, "House takes $2")
    assert ("House rake 2" in money(*parts)) == is_the_nights
    assert rulings(*parts)[0].rake == (0 if is_the_nights else to_amount(2))


def test_results_without_buy_ins():
    assert money("Players: Ana, Bo\nAna is up $40, Bo is down 40") == ["Ana net 40", "Bo net -40"]


def test_a_night_of_results_alone_needs_no_list_of_players():
    results = "Session: May\nAna won $10\nOld Cy lost $4, Bo is down $6"
    assert money(results) == ["Ana net 10", "Old Cy net -4", "Bo net -6"]


def test_everyone_is_no_newcomer():
    assert money("Players: Ana, Bo\nEveryone buys in for $20") == ["Ana buy-in 20", "Bo buy-in 20"]


@pytest.mark.parametrize(
    ("lines", "buy_ins"),
    [
        (["Ana buys in for $100"], 1),
        (["Ana buys in for $100", "Ana buys in for $100"], 2),
        (["Ana buys in for $50"], 2),
        (["Ana rebuys $100"], 2),
        ([PASSED_OUT, "Ana buys in for $100", "Ana cashes out $99"], 1),
        ([PASSED_OUT, "Ana buys in for $100", PASSED_OUT], 2),
        ([PASSED_OUT, "Players: Ana $99, Bo $99"], 1),
    ],
)
def test_a_first_buy_in_that_repeats_the_stack_counts_once(lines, buy_ins):
    assert sum(line.startswith("Ana buy-in") for line in money(TABLE, *lines)) == buy_ins


@pytest.mark.parametrize(
    ("play", "is_mid_hand"),
    [
        ("Bo rebuys $50\nAna bets, Bo folds, Cy folds", False),
        ("Ana bets\nBo rebuys $50\nBo folds, Cy folds", True),
        ("Ana bets, Bo folds\nBo rebuys $50\nCy folds", False),
        ("Ana bets\nDee joins with $50\nBo folds, Cy folds", False),
        ("Ana bets, Bo folds, Cy folds\nAna rebuys $50\nAna wins", False),
    ],
)
def test_chips_are_added_mid_hand_only_by_a_player_still_in_it(play, is_mid_hand):
    found = records(TABLE, "Hand 1", play)
    (hand,) = only(Hand, found)
    assert bool(only(AddsChips, hand.events)) == is_mid_hand
    assert (found[-1] is hand) == play.startswith("Bo rebuys")


def test_a_new_date_after_everyone_has_left_is_a_new_night():
    night = "Ana buys in $5, Bo buys in $5\nAna cashes out $10, Bo cashes out $0"
    found = records("Date: 2026-03-06", night, "Date: 2026-03-13", night)
    assert [record.session.title for record in found[3:5]] == [
        "Game of 6 March 2026",
        "Game of 13 March 2026",
    ]


@pytest.mark.parametrize(
    ("friday", "nights"),
    [
        ("Ana won $10, Bo lost $10", 2),
        ("Players: Ana, Bo\nAna leaves\nBo is up $10", 2),
        ("Players: Ana, Bo\nAna is down $10", 1),
    ],
)
def test_the_next_day_is_a_new_night_once_everyone_has_a_result(friday, nights):
    found = records("Date: 2026-03-06", friday, "Date: 2026-03-07", "Bo is up $30")
    assert len({record.session.key for record in found}) == nights


def test_a_time_past_midnight_below_the_cash_outs_closes_the_night():
    night = "Ana buys in $5, Bo buys in $5\nAna cashes out $10, Bo cashes out $0"
    assert records("Date: 2026-03-06 8pm", night, "Time: 1am")[-1].time == datetime(2026, 3, 7, 1)


def test_times_alone_never_start_a_new_night():
    weekend = [f"Time: {time}\n{PASSED_OUT}" for time in ("6am", "6pm", "6am")]
    found = records("Date: 2026-03-06 8pm", TABLE, *weekend)
    assert len({record.session.key for record in found}) == 1
    assert found[-1].time == datetime(2026, 3, 8, 6)


def ids(*parts, **options):
    return [record.id for record in records(*parts, **options)]


def test_ids_ignore_the_file_name_and_the_spelling():
    plain = ids(TABLE, "Hand 1\nAna bets $5, Bo folds, Cy folds")
    assert ids("# copy\n", TABLE, "hand #1\n- ANA bet 5\n- bo drops; cy drops", file="copy.txt") == plain


def test_ids_are_those_of_the_first_release():
    """Stores keep accepted rulings by id, so renaming an event or reordering its fields would lose them."""
    hand = """
        Hand 1
        Ana bets, Bo raises to $10, Cy folds, Ana calls
        Ana draws 3, Bo stands pat
        Everyone checks
        Ana shows K K 9 5 2, Bo mucks
        Ana wins $23
    """
    assert ids("Session: Friday\nDate: 2026-03-06", TABLE, hand)[-2:] == [
        "notation:c4a2f0dadecb19e9",
        "notation:28a83e7b087010c8",
    ]


def test_identical_hands_and_rebuys_of_one_night_have_their_own_ids():
    found = ids(TABLE, *["Hand 1\nDealer: Cy\nEveryone checks\nAna rebuys $5"] * 2)
    assert len(set(found)) == len(found) == 7


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (["Date: 2026-03-06", TABLE, PASSED_OUT], ["Date: 2026-03-13", TABLE, PASSED_OUT]),
        (
            ["Session: Friday", TABLE, PASSED_OUT],
            ["Session: Friday", TABLE, PASSED_OUT, "Ana cashes out $99"],
        ),
    ],
)
def test_different_nights_share_no_id(one, other):
    assert not set(ids(*one)) & set(ids(*other))


def test_a_dated_night_keeps_its_ids_as_it_grows():
    start = ["Session: Friday\nDate: 2026-03-06", TABLE, PASSED_OUT]
    assert ids(*start, PASSED_OUT)[:-1] == ids(*start)


def test_a_correction_takes_the_id_of_the_hand_that_it_corrects():
    assert ids(TABLE, "Hand 1\nCorrects: room:12#3\nEveryone checks")[-1] == "room:12#3"


@pytest.mark.parametrize(("source", "key"), [("pokernow game 7", "game 7"), ("pokernow", None)])
def test_a_correction_keeps_the_format_and_session_of_its_original(source, key):
    hand = records(TABLE, f"Hand 1\nCorrects: 12\nSource: {source}\nEveryone checks")[-1]
    assert (hand.format, hand.session and hand.session.key) == ("pokernow", key)


def test_a_record_can_say_what_it_spells_out():
    conventions = hand_with("Spelled out: posts, payouts").conventions
    assert (conventions.posts_implied, conventions.payouts_implied, conventions.streets_implied) == (
        False,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("text", "is_notation"),
    [
        ("Game: draw\nPlayers: Ana, Bo\nAna bets", True),
        ("> game: draw\n> hand 1\n> Ana bets", True),
        ("[06/03/2026, 21:14] Mike: Game: draw\n[06/03/2026, 21:15] Mike: Players: Ana, Bo", True),
        ("Ana buys in for $20", True),
        ("Session: May\nAna won $10\nBo lost $10", True),
        ("Session: Friday\nGame: draw\nPlayer,Buy in,Cash out\nAna,20,40", False),
        ("Player,Net,Note\nAna,20,she bought in 3 times", False),
        ("Shopping: milk\nHand cream", False),
    ],
)
def test_recognition(text, is_notation):
    found = detect(text)
    assert (found is not None and found.name == "notation") == is_notation


def test_a_name_from_an_earlier_list_is_known_but_not_dealt_in():
    hand = """
        Hand 1
        Players: Ana, Bo, Zed
        Players: Ana, Bo
        Zed bets  #= not-in-hand
        Ana bets, Bo folds
    """
    check_cases(TABLE, hand)


@pytest.mark.parametrize("prefix", ["> ", "[07/03/2026, 10:02:11] Dan: "])
def test_a_quoted_comment_starts_no_hand(prefix):
    lines = ["# from memory", "Ana buys in for $20"]
    assert [type(record) for record in records("\n".join(prefix + line for line in lines))] == [Movement]
