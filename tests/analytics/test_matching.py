"""One night kept in two ways counts once, and two nights stay two."""

import time
from datetime import date, datetime

import pytest

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.rake.paid import rake_totals
from floorcall.model.money import UNIT
from floorcall.store.chips import parse_chip_value
from floorcall.store.edits import merge_players, value_chips
from support.nights import Club, poker_now_ledger, poker_now_log, results_night, seated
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


def test_a_sheet_with_no_currency_sign_joins_a_night_in_dollars_with_its_results(club):
    club.keep(hands=night(ANA_WINS), sheet=sheet(Ana=2, Bo=-1, Cy=-1))
    assert club.payments() == ["Bo > Ana 1 USD", "Cy > Ana 1 USD"]


def test_a_sheet_with_no_currency_sign_and_other_results_is_not_taken_for_dollars(club):
    club.keep(hands=night(ANA_WINS), sheet=sheet(Ana=200, Bo=-100, Cy=-100))
    assert [pool.currency for pool in club.settle().pools] == ["USD", "chips"]


def test_two_players_results_in_another_unit_are_a_question_within_a_day(club):
    club.keep(ledger=LEDGER, sheet=sheet(Ana=-3, Bo=3), next=sheet(Ana=-7, Bo=7).replace("03-06", "03-08"))
    assert [len(session.questions) for session in club.sessions().by_name.values()] == [1, 1, 0]


THREE_SEATED = poker_now_ledger(*seated(Ana=1020, Bo=380, Cy=100))


@pytest.mark.parametrize(
    ("written", "results"),
    [
        (sheet(Ana=5.2, Bo=-1.2, Cy=-4), {"Ana": "5.20", "Bo": "-1.20", "Cy": "-4"}),
        (sheet(Ana="$5.25", Bo="-$1.25", Cy="-$4"), {"Ana": "5.25", "Bo": "-1.25", "Cy": "-4"}),
        (sheet(Anabel=520, Robert=-120, Dee=-400), {"Anabel": "520", "Robert": "-120", "Dee": "-400"}),
    ],
)
def test_a_sheet_of_a_ledgers_results_in_another_unit_or_other_names_is_a_question(club, written, results):
    club.keep(ledger=THREE_SEATED, sheet=written)
    assert [remark.question for remark in club.settle().remarks if remark.question] == [
        club.questions()[0].id
    ]
    club.answer(same=True)
    assert club.results() == results


@pytest.mark.parametrize("written", [sheet(Dee=3, Eli=1, Flo=-4), sheet(Ana=520, Bo=-120, Cy=-400)])
def test_another_groups_game_that_day_or_a_sheet_that_joins_is_no_question(club, written):
    club.keep(ledger=THREE_SEATED, sheet=written)
    assert not any(session.questions for session in club.sessions().by_name.values())


def test_a_rounded_sheet_under_other_names_may_leave_out_someone_who_broke_even(club):
    ledger = poker_now_ledger(*seated(a1=1410, b2=95, c3=190, d4=302, e5=503))
    club.keep(ledger=ledger, sheet=sheet(Ana="$9", Bo="-$4", Cy="-$3", Dee="-$2"))
    assert [len(session.questions) for session in club.sessions().by_name.values()] == [1, 1]


def undated(*nets):
    results = zip(["Ana", "Bo", "Cy", "Dee", "Eli", "Flo"], nets, strict=False)
    return "".join(f"{name} is {'up' if net > 0 else 'down'} ${abs(net)}\n" for name, net in results)


@pytest.mark.parametrize("heading", ["Session: Friday\n", "Date: 2026-03-06\n"])
@pytest.mark.parametrize(
    ("first", "second", "is_pointed_out"),
    [
        pytest.param((45, 12, -20, -40, 3), (45, 12, -20, -40, 3), True, id="the same"),
        pytest.param((45, 12, -20, -73), (45, 12, -20, -37), True, id="a slip put right"),
        pytest.param((45, 12, -20, -40, 3), (45, 22, -20, -40, -7), True, id="two put right"),
        pytest.param((45, 12, -20, -40, 8, -5), (45, 22, -20, -40, -9, 2), False, id="three differ"),
        pytest.param((45, -20, -20, -20, 8, 7), (45, -20, -20, -20, 5, 10), True, id="a win alike too"),
        pytest.param((-20, -40, -60, 70, 50), (-20, -40, -60, 15, 105), False, id="no win alike"),
    ],
)
def test_an_undated_night_saved_again_under_another_name_is_pointed_out(
    club, heading, first, second, is_pointed_out
):
    club.keep(scrap="Session: Poker\n" + undated(*first), tidy=heading + undated(*second))
    assert (len(club.questions()), len(club.names())) == ((1, 1) if is_pointed_out else (0, 2))


def test_an_undated_sheet_of_a_ledgers_results_is_pointed_out(club):
    club.keep(ledger=THREE_SEATED, sheet="Player,Net\nAna,520\nBo,-120\nCy,-400\n")
    assert [len(session.questions) for session in club.sessions().by_name.values()] == [1]


@pytest.mark.parametrize(("written", "questions"), [("2026-03-07 1am", 0), ("2026-03-07 8pm", 1)])
def test_cash_outs_written_after_midnight_join_the_evenings_hands(club, written, questions):
    club.keep(hands=night(ANA_WINS), money=results_night(written, Ana=102, Bo=99, Cy=99))
    assert (days(club), len(club.questions())) == ([6], questions)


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
    totals = rake_totals(Dataset(club.store.snapshot()))
    assert totals.select("rake", "too_expensive").rows() == [(5 * UNIT, False)]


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


def typed_game(ana, bo, cy):
    return results_night(Ana=100 + ana, Bo=100 + bo, Cy=100 + cy)


def sheet_game(ana, bo, cy):
    return sheet(Ana=f"${ana}", Bo=f"${bo}", Cy=f"${cy}")


@pytest.mark.parametrize("game", [typed_game, sheet_game])
def test_two_untitled_games_of_one_day_both_count(club, game):
    club.keep(noon=game(30, -20, -10), late=game(-15, 5, 10))
    assert club.totals() == {"Ana": 15, "Bo": -15, "Cy": 0}
    club.answer(same=False)
    assert (club.totals(), len(club.names())) == ({"Ana": 15, "Bo": -15, "Cy": 0}, 2)


@pytest.mark.parametrize("game", [typed_game, sheet_game])
def test_a_correction_under_another_name_is_not_a_second_game(club, game):
    club.keep(first=game(30, -20, -10), second=game(35, -25, -10))
    club.answer(same=True)
    assert club.results() == {"Ana": "35", "Bo": "-25", "Cy": "-10"}


def test_two_groups_sheets_of_one_day_both_count(club):
    club.keep(ours=sheet(Ana=5, Bo=-5), theirs=sheet(Cy=7, Dee=-7))
    assert (club.totals(), club.questions()) == ({"Ana": 5, "Bo": -5, "Cy": 7, "Dee": -7}, [])


def test_a_merge_adds_a_written_net_to_the_other_names_cash_out(club):
    club.keep(sheet="Player,Buy-in,Cash-out,Net\nAna,20,50,\nAnna,,,-10\nBo,20,0,\n")
    merge_players(club.store, ["Ana", "Anna"])
    assert club.results() == {"Ana": "20", "Bo": "-20"}


def test_a_sheet_copied_under_other_names_is_a_question(club):
    club.keep(short=sheet(A=5, B=-3, C=-2), long=sheet(Ana=5, Bo=-3, Cy=-2))
    club.answer(same=True)
    assert club.totals() == {"Ana": 5, "Bo": -3, "Cy": -2}
