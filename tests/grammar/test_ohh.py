import json

import pytest

from floorcall.model.events import Raise
from floorcall.model.money import UNIT
from floorcall.model.records import Hand, Unreadable
from support.standards import faults, marked, nets, ohh, read, rulings

ANA, BO, CY = range(3)
BLINDS = [(ANA, "Post SB", 1), (BO, "Post BB", 2)]
STEAL = [("Preflop", "", [*BLINDS, (CY, "Raise", 6), (ANA, "Fold"), (BO, "Fold")])]
ALL_IN = [
    ("Preflop", "", [*BLINDS, (CY, "Fold"), (ANA, "Raise", 99, True), (BO, "Call", 98, True)]),
    ("Showdown", "", [(ANA, "Shows Cards", ["As", "Ad"]), (BO, "Shows Cards", ["Ks", "Kd"])]),
    ("Flop", "2c 7h 9d", []),
    ("Turn", "3s", []),
    ("River", "Jc", []),
]


def ruling(*args, **fields):
    [only] = rulings(ohh(*args, **fields))
    return only


def three_bet(reraise, call):
    first = [*BLINDS, (CY, "Raise", 6), (ANA, "Fold"), (BO, "Raise", reraise), (CY, "Call", call)]
    return [("Preflop", "", first), ("Flop", "2c 7h 9d", [(BO, "Bet", 20), (CY, "Fold")])]


@pytest.mark.parametrize(
    ("reraise", "call", "pot"),
    [(16, 12, 37), (18, 18, 37), (18, 18, 57)],
    ids=["added", "totals", "uncalled"],
)
def test_both_conventions_for_amounts_give_one_result(reraise, call, pot):
    result = ruling(three_bet(reraise, call), {BO: pot - 1}, rake=1)
    assert (faults(result), nets(result)) == ([], {"Ana": "-1", "Bo": "18", "Cy": "-18"})


def test_a_short_call_is_not_explained_away_by_the_other_convention():
    assert "wrong-call-amount" in faults(ruling(three_bet(16, 11), {BO: 37}))


def test_a_pot_paid_wrongly_is_flagged():
    assert faults(ruling(ALL_IN, {BO: 200})) == ["wrong-winner"]
    assert "wrong-payout" in faults(ruling(ALL_IN, {ANA: 190}))


def test_an_event_points_at_its_amount():
    text = "\n\n" + ohh(STEAL, {CY: 5})
    for layout in (text, json.dumps(json.loads(text))):
        [hand] = read(layout)
        [wager] = [event for event in hand.events if isinstance(event, Raise)]
        assert marked(layout, wager.at) == "6"
    assert [(hand.line, hand.last_line) for hand in read(text)] == [(3, text.count("\n"))]


def test_a_street_that_comes_again_is_a_second_run():
    result = ruling([*ALL_IN, ("Turn", "Kh", []), ("River", "4c", [])], {ANA: 100, BO: 100})
    assert (faults(result), result.boards[1]) == ([], ("2c", "7h", "9d", "Kh", "4c"))


def test_a_cash_out_replaces_the_pot():
    win = {"player_id": ANA, "win_amount": 200, "cashout_amount": 160}
    result = ruling(ALL_IN, {}, pots=[{"amount": 200, "player_wins": [win]}])
    assert (faults(result), nets(result)) == ([], {"Ana": "60", "Bo": "-100"})


@pytest.mark.parametrize(("amount", "rake"), [(200, 3), (199, 3), (200, 4)])
def test_a_jackpot_fee_is_counted_once_wherever_it_is_written(amount, rake):
    pot = {
        "amount": amount,
        "rake": rake,
        "jackpot": 1,
        "player_wins": [{"player_id": ANA, "win_amount": 196}],
    }
    result = ruling(ALL_IN, {}, pots=[pot])
    assert (faults(result), result.rake, result.jackpot) == ([], 4 * UNIT, UNIT)


def test_the_part_of_a_post_above_the_big_blind_is_dead():
    first = [*BLINDS, (CY, "Post Extra Blind", 3), (CY, "Raise", 4), (ANA, "Fold"), (BO, "Fold")]
    result = ruling([("Preflop", "", first)], {CY: 6})
    assert (faults(result), nets(result)["Cy"]) == ([], "3")


def test_a_bomb_pot_starts_on_the_flop():
    antes = [(player, "Post Ante", 5) for player in range(3)]
    flop = [(ANA, "Bet", 5), (BO, "Fold"), (CY, "Fold")]
    result = ruling([("Preflop", "", antes), ("Flop", "2c 7h 9d", flop)], {ANA: 15}, flags=["Bomb_Pot"])
    assert (faults(result), nets(result)["Ana"]) == ([], "10")


def test_loose_spellings_types_and_float_noise():
    first = [
        (ANA, "PostSB", 0.1),
        (BO, "PostBB", 0.2),
        (CY, "Sits Down"),
        (ANA, "Added Chips", 5),
        (ANA, "fold"),
    ]
    loose = {"small_blind_amount": "0.1", "big_blind_amount": 0.2, "dealer_seat": "1", "currency": "Chips"}
    result = ruling([("Preflop", "", first)], {BO: 0.1 + 0.2 - 0.1}, game_number="", **loose)
    assert (faults(result), nets(result)) == ([], {"Ana": "-0.10", "Bo": "0.10"})
    assert (result.hand.currency, len(result.hand.seats)) == ("chips", 2)


def test_omaha_is_told_by_the_size_of_the_hand():
    first = [(CY, "Dealt Cards", ["As", "Ks", "10h", "2d", "3d"]), *STEAL[0][2]]
    [hand] = read(ohh([("Preflop", "", first)], {CY: 5}, game_type="OmahaHiLo"))
    assert hand.game.key == "five-card-omaha-eight-or-better"


@pytest.mark.parametrize("layout", ["{}\n\n{}\n", "{}{}", "[{},\n{}]"])
def test_hands_may_be_parted_in_any_way_and_have_extra_keys(layout):
    hands = [{"id": "x", **json.loads(ohh(STEAL, {CY: 5}, game_number=n)), "_ev": {"a": -1.5}} for n in "12"]
    assert [hand.number for hand in read(layout.format(*map(json.dumps, hands)))] == ["1", "2"]


@pytest.mark.parametrize(
    ("written", "changed", "message"),
    [
        ('"Holdem"', '"Stud"', "OHH can record the play of Holdem, Omaha and OmahaHiLo"),
        ('"NL"', '"XL"', "expected NL, PL or FL"),
        ('"dealer_seat": 3', '"dealer_seat": [3]', "“dealer_seat” should be a whole number, but is a list"),
        ('"name": "Bo"', '"name": null', "“name” should be text, but is nothing"),
        ('"seat": 3', '"seat": 2', "“seat” is the same for two players"),
        ('"amount": 6', '"amount": -6', "cannot be negative"),
        ('"amount": 6', '"amount": NaN', "at most 12 digits"),
        ('"amount": 6', '"amount": 6.000012', "four decimal places"),
        ('"amount": 6', '"amount": 6 6', "not valid JSON"),
        ('"amount": 6', '"amount": ' + "[" * 5000, "nested at most 32"),
        ('"Raise"', '"Shove"', "found “Shove”"),
        ('"Preflop"', '"Fifth"', "found the street “Fifth”"),
        ('"player_id": 1', '"player_id": 9', "which no player has"),
        ('"cards": []', '"cards": ["Zs"]', "“Zs” is not a card"),
        ("2026-03-06T", "6 March ", "expected a time such as"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_field_is_named_with_its_line(written, changed, message):
    text = ohh(STEAL, {CY: 5}).replace(written, changed, 1)
    [place] = read(text)
    assert message in place.message
    assert changed in text.split("\n")[place.line - 1]


def test_a_missing_field_is_named():
    [place] = read(ohh(STEAL, {CY: 5}, players=None))
    assert place.message == "the hand has no “players”"


def test_a_broken_hand_and_a_cut_off_one_are_lost_alone():
    good = ohh(STEAL, {CY: 5})
    records = read("\n".join([good, good[:300], good, good.replace('"ohh"', '"oh"'), good, good[:500]]))
    assert [type(record) for record in records] == [Hand, Unreadable] * 3
    assert records[-1].message == "the hand's JSON is cut off"


def test_year_one_stands_for_no_time():
    [hand] = read(ohh(STEAL, {CY: 5}, start_date_utc="0001-01-01T00:00:00"))
    assert hand.time is None


def test_a_newcomer_between_the_button_and_the_blinds_plays_last():
    first = [*BLINDS, (CY, "Post Extra Blind", 2), (CY, "Raise", 4), (ANA, "Fold"), (BO, "Fold")]
    players = [
        {"id": n, "seat": seat, "name": f"p{n}", "starting_stack": 50} for n, seat in enumerate((7, 8, 5))
    ]
    assert faults(ruling([("Preflop", "", first)], {CY: 5}, players=players, dealer_seat=4)) == []


def test_half_a_surrogate_pair_is_replaced_and_a_whole_one_kept():
    [hand] = read(ohh(STEAL, {CY: 5}, table_name="\ud800 \N{GRINNING FACE} \\ud800"))
    assert hand.table == "\N{REPLACEMENT CHARACTER} \N{GRINNING FACE} \\ud800"


def test_a_rake_the_size_of_the_uncalled_bet_is_not_absorbed_by_it():
    assert faults(ruling(STEAL, {CY: 5}, pot=5, rake=4)) == ["wrong-payout"]


def test_a_hand_pasted_as_code_with_a_point_in_a_whole_number_is_read():
    [result] = rulings(f"```json\n{ohh(STEAL, {CY: 5}, dealer_seat=3.0)}```\n")
    assert nets(result) == {"Ana": "-1", "Bo": "-2", "Cy": "3"}
