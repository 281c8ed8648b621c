"""One night kept in two ways counts once, and two nights stay two."""

import time
from datetime import date, datetime

import pytest

from floorcall.analytics.chips import parse_chip_value
from floorcall.analytics.dataset import Dataset
from floorcall.analytics.entries import value_chips
from floorcall.analytics.rake import rake_totals
from floorcall.model.money import UNIT
from support.nights import Club, poker_now_ledger, poker_now_log, seated
from support.stores import ANA_WINS, night, room_hands

LOG = ("Ana Bo", "Ana Bo", "Ana Bo")
LEDGER = poker_now_ledger(*seated(Ana=470, Bo=530))
FRIDAY_NIGHT_IN_AMERICA = datetime(2026, 3, 7, 2)


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def sheet(**nets):
    return "Poker\nDate,Player,Net\n" + "".join(f"2026-03-06,{name},{net}\n" for name, net in nets.items())


def days(club):
    return [session.date.day for session in club.sessions().by_name.values()]


@pytest.mark.parametrize("room", [{"ledger": LEDGER}, {"ledger": LEDGER, "log": poker_now_log(*LOG)}])
def test_a_sheet_copied_from_a_ledger_is_not_added_to_it(club, room):
    assert club.keep(**room, sheet=sheet(Ana=-30, Bo=30)).payments() == ["Ana > Bo 30 chips"]


@pytest.mark.parametrize("room", [LEDGER, poker_now_log(*LOG)])
def test_a_sheet_in_dollars_joins_its_game_once_the_chips_have_a_value(club, room):
    club.keep(room=room)
    value_chips(club.store, ["latest"], parse_chip_value("70 = $20"))
    club.keep(sheet=sheet(Ana="-$8.57", Bo="$8.57"))
    assert (club.payments(), club.warnings()) == (["Ana > Bo 8.57 USD"], [])


def test_a_log_of_the_next_day_joins_a_sheet_with_its_results(club):
    club.keep(log=poker_now_log(*LOG, start=FRIDAY_NIGHT_IN_AMERICA), sheet=sheet(Ana=-30, Bo=30))
    assert (days(club), club.payments()) == ([6], ["Ana > Bo 30 chips"])


def test_a_log_of_the_next_day_with_other_results_is_another_game(club):
    club.keep(log=poker_now_log(*LOG, start=FRIDAY_NIGHT_IN_AMERICA), sheet=sheet(Ana=-50, Bo=50))
    assert (days(club), club.payments()) == ([6, 7], ["Ana > Bo 80 chips"])


def test_of_two_games_on_a_day_a_sheet_joins_the_one_with_its_results(club):
    club.keep(noon=poker_now_log("Ana Bo", start=datetime(2026, 3, 6, 12)), late=poker_now_log(*LOG))
    assert club.keep(sheet=sheet(Ana=-30, Bo=30)).payments() == ["Ana > Bo 40 chips"]


@pytest.mark.parametrize("second_table", ["Lakeside", "Hilltop"])
def test_a_sheet_is_not_added_to_a_rooms_hands(club, second_table):
    club.keep(room=room_hands([1]) + room_hands([2]).replace("Lakeside", second_table))
    by_hands = club.payments()
    nets = {name: f"${amount // UNIT}" for name, amount in club.settle().pools[0].balances.items()}
    assert club.keep(sheet=sheet(**nets)).payments() == by_hands


def test_a_sheets_rake_is_reported_where_the_hands_show_none(club):
    club.keep(hands=night(ANA_WINS), sheet=sheet(Ana="$15", Bo="-$5", Cy="-$15", Rake="$5"))
    assert rake_totals(Dataset(club.store.snapshot()))["rake"].to_list() == [5 * UNIT]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed on Windows")
def test_a_poker_now_game_is_dated_by_the_computers_zone(club, monkeypatch):
    club.keep(log=poker_now_log(*LOG, start=FRIDAY_NIGHT_IN_AMERICA))
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "EST5")
            time.tzset()
            assert club.night().session.date == date(2026, 3, 6)
    finally:
        time.tzset()


@pytest.mark.parametrize(("blinds", "warned"), [((2, 4, 8), True), ((2, 4, 2), False)])
def test_rising_blinds_in_chips_are_pointed_out(club, blinds, warned):
    hands = "".join(f"Hand\nBlinds: 1/{big}\nEveryone else folds\n" for big in blinds)
    club.keep(night=f"Game: hold'em\nLimit: no limit\nPlayers: Ana, Bo, Cy\n{hands}")
    assert any("tournament" in remark.message for remark in club.remarks()) is warned
