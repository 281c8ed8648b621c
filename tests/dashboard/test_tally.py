"""The money grid's arithmetic, and the text that it is saved as."""

from datetime import date

import pytest

from floorcall.analytics.tally import Ending, NightMoney, PlayerMoney, Tally, TallyRow, add_up, tally_of
from floorcall.export.night_money import money_notation
from floorcall.model.errors import FloorcallError
from floorcall.model.money import UNIT, to_amount
from support.dashboards import AWKWARD_NAMES

FRIDAY = date(2026, 3, 6)


def tally(row, **fields):
    return Tally(**{"currency": "USD", "players": ("Ana",), "rows": {"Ana": row}} | fields)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("20", "20"),
        (" $7.5 ", "7.5"),
        ("2,50", "2.5"),
        ("1,250", "1250"),
        ("20+20 + 5+", "45"),
        ("50c", "0.5"),
    ],
)
def test_a_cell_is_read_as_people_write_money(typed, amount):
    money, faults = add_up(tally(TallyRow("10", cash_out=typed)))
    assert (money.players["Ana"].cash_out, faults) == (to_amount(amount), {})


@pytest.mark.parametrize(
    "typed", ["5o", "20 20", "-5", "€5", "1.250", "1.2.3", "1e9", "9" * 40, ".", "1,,2", "٣"]
)
def test_a_cell_in_any_doubt_is_a_fault_and_never_an_amount(typed):
    money, faults = add_up(tally(TallyRow("10", cash_out=typed)))
    assert (money.players, list(faults)) == ({}, ["Ana"])


def test_a_cash_out_needs_its_buy_in():
    assert add_up(tally(TallyRow(cash_out="30")))[1] == {"Ana": "give the buy-in"}


def test_the_gap_counts_rebuys_the_house_and_those_still_playing():
    rows = {"Ana": TallyRow("20", "20+10", "65"), "Bo": TallyRow("20")}
    money, _ = add_up(Tally(currency="USD", players=("Ana", "Bo"), rows=rows, house="2"))
    assert (money.bought_in, money.gap, money.still_playing) == (70 * UNIT, -3 * UNIT, ["Bo"])


def test_chips_are_counted_at_their_colours_values():
    row = TallyRow("20", cash_out="999", counts={"White": "6", "Red": "12"})
    money, _ = add_up(tally(row, ending=Ending.CHIP_COUNTS, colours={"White": "0.25", "Red": "1"}))
    assert money.players["Ana"].cash_out == to_amount("13.50")
    _, faults = add_up(tally(row, ending=Ending.CHIP_COUNTS, colours={"White": "0.25", "Red": ""}))
    assert faults == {"Ana": "say what a red chip is worth"}


def test_everyones_buy_in_spares_a_player_who_was_given_another():
    rows = {"Ana": TallyRow("100"), "Bo": TallyRow("20")}
    changed = Tally(players=("Ana", "Bo", "Cy"), rows=rows, usual_buy_in="20").with_usual_buy_in("40")
    assert [changed.row(name).buy_in for name in ("Ana", "Bo", "Cy", "Dee")] == ["100", "40", "40", "40"]


@pytest.mark.parametrize(
    "own", [PlayerMoney((UNIT, 12_340, UNIT), 0), PlayerMoney((UNIT,)), PlayerMoney(result=-5 * UNIT)]
)
def test_money_put_into_the_grid_comes_out_the_same(own):
    money = NightMoney("EUR", {"Ana": own}, house=UNIT)
    assert add_up(tally_of(money, "", FRIDAY)) == (money, {})


def test_a_night_is_written_as_a_person_would():
    players = {"Ana": PlayerMoney((20 * UNIT, 20 * UNIT), 55 * UNIT), "Bo": PlayerMoney((20 * UNIT,), 0)}
    assert money_notation(NightMoney("USD", players, 5 * UNIT), "Friday #3", FRIDAY) == (
        "Session: Friday #3\nDate: 2026-03-06\nPlayers: Ana, Bo\n\n"
        "Ana buys in for $20\nAna rebuys $20\nBo buys in for $20\n"
        "Ana cashes out $55\nBo cashes out $0\nHouse takes $5\n"
    )


@pytest.mark.parametrize("currency", ["USD", "CAD", "chips"])
def test_odd_names_are_quoted_and_a_crowd_fits(currency):
    odd = (
        *AWKWARD_NAMES,
        "a, b",
        "#tag",
        'Bo "the rock"',
        "Everyone",
        "20",
        "Ana and Bo",
        "Date: x",
        "pi (3)",
    )
    names = (*odd, *(f"Guest {number}" for number in range(30)))
    text = money_notation(NightMoney(currency, dict.fromkeys(names, PlayerMoney((UNIT,), UNIT))), "", None)
    assert text.count(" cashes out ") == len(names)
    assert '"Bo ""the rock""" buys in' in text


def test_text_that_would_read_back_as_other_money_is_refused():
    players = {"Ana": PlayerMoney((UNIT,), 0), "ana": PlayerMoney((UNIT,), 2 * UNIT)}
    with pytest.raises(FloorcallError, match="cannot be saved"):
        money_notation(NightMoney("USD", players), "", FRIDAY)
