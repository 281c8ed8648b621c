from datetime import date, timedelta

import pytest

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.filters import EVERYTHING
from floorcall.analytics.session_hands import hand_by_hand
from floorcall.analytics.stats.standings import standings
from floorcall.model.errors import FloorcallError
from floorcall.model.money import UNIT
from floorcall.store.chips import parse_chip_value
from floorcall.store.edits import value_chips
from support.nights import EVENING, Club, poker_now_ledger, poker_now_log, results_night, seated
from support.stores import ANA_WINS, BO_WINS, night, room_hands

LOG = ("Ana Bo", "Ana Bo", "Ana Bo")
LEDGER = poker_now_ledger(*seated(Ana=470, Bo=530))


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def hands_by_session(club):
    return [session.hands for session in club.sessions().by_name.values()]


def room_hand(number, when, table="Lakeside"):
    return room_hands([number]).replace(f"06 20:{number:02}", when).replace("Lakeside", table)


def test_a_rooms_night_runs_past_midnight_and_ends_at_a_long_break(club):
    times = ["06 22:30", "06 23:50", "07 03:49", "07 07:51"]
    club.keep(room="".join(room_hand(n, when) for n, when in enumerate(times)))
    first, second = club.sessions().by_name.values()
    assert (first.date, first.hands, first.length) == (date(2026, 3, 6), 3, timedelta(hours=5, minutes=19))
    assert (second.date, second.hands) == (date(2026, 3, 7), 1)


def test_each_table_is_its_own_session(club):
    club.keep(room=room_hand(1, "06 20:00") + room_hand(2, "06 20:01", "Hilltop") + room_hand(3, "06 20:02"))
    assert hands_by_session(club) == [2, 1]


def test_a_name_outlasts_other_imports(club):
    [name] = club.keep(room=room_hand(9, "06 21:00")).sessions().by_name
    club.keep(
        earlier=room_hand(1, "06 20:00"), other=room_hand(2, "06 09:00", "Hilltop"), typed=night(ANA_WINS)
    )
    assert name.startswith("2026-03-06-")
    assert club.sessions().by_name[name].hands == 2


def test_undated_nights_follow_what_was_stored_before_them(club):
    club.keep(dated=night(ANA_WINS, title="Dated"))
    club.keep(loose="".join(night(BO_WINS, title=title, date=None) for title in ("Zulu", "Alpha", "Mike")))
    assert [s.title for s in club.sessions().by_name.values()] == ["Dated", "Zulu", "Alpha", "Mike"]


def test_a_session_is_found_by_what_people_type(club):
    club.keep(
        one=night(ANA_WINS, title="Lake house"), two=night(BO_WINS, title="Town house", date="2026-03-13")
    )
    sessions = club.sessions()
    lake, town = sessions.by_name
    assert [sessions.find(text) for text in (lake, "2026-03-06", lake[-3:], "LAKE", "latest")] == [
        lake
    ] * 4 + [town]
    assert sessions.between(date(2026, 3, 7), date(2026, 3, 13)) == [town]
    with pytest.raises(FloorcallError, match=f"{lake} or {town}"):
        sessions.find("house")
    with pytest.raises(FloorcallError, match="no session"):
        sessions.find("beach")


@pytest.mark.parametrize(("cents", "net"), [(False, "30"), (True, "0.30"), (2, "0.30")])
def test_a_ledger_takes_its_logs_unit_and_is_not_added_to_it(club, cents, net):
    club.keep(ledger=LEDGER, log=poker_now_log(*LOG, cents=cents))
    assert club.results() == {"Bo": net, "Ana": f"-{net}"}
    assert club.remarks() == []


def test_a_ledger_is_not_paired_with_the_same_peoples_other_night(club):
    club.keep(ledger=LEDGER, log=poker_now_log(*LOG, start=EVENING + timedelta(days=1)))
    assert hands_by_session(club) == [0, 3]


def test_two_tables_at_once_each_keep_their_own_ledger(club):
    other = poker_now_ledger(
        ("Ana", 500, 700, 0, 40), ("Bo", 500, 300, 0, 40), start=EVENING + timedelta(minutes=2)
    )
    club.keep(other=other, ledger=LEDGER, log=poker_now_log(*LOG))
    assert hands_by_session(club) == [3, 0]
    assert club.payments() == ["Bo > Ana 170 chips"]


def test_a_rematch_is_a_new_session_but_a_later_download_is_not(club):
    club.keep(first=poker_now_log(*LOG), rest=poker_now_log(*LOG, first=3))
    club.keep(rematch=poker_now_log(*LOG, start=EVENING + timedelta(hours=1)))
    assert hands_by_session(club) == [5, 3]


def test_a_log_that_begins_late_says_what_it_leaves_out(club):
    [note] = club.keep(log=poker_now_log(*LOG, first=613)).remarks()
    assert "#613" in note.message


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_download_of_a_ledger_counts(club, order):
    early = poker_now_ledger(*seated(Ana=490, Bo=510))
    late = poker_now_ledger(("Ana", 500, 470, 0, 25), *seated(Bo=530))
    club.keep(**dict([("early", early), ("late", late)][::order]))
    assert club.results() == {"Bo": "30", "Ana": "-30"}


@pytest.mark.parametrize(
    ("stacks", "cause"),
    [
        ({"Ana": 490, "Bo": 510}, "taken after hand #1, and the log goes on for 2 more hands"),
        ({"Ana": 460, "Bo": 510}, "taken during the hand after #3"),
        ({"Ana": 400, "Bo": 600}, "gone on after the last hand, #3"),
    ],
)
def test_a_ledger_taken_at_another_moment_is_explained(club, stacks, cause):
    club.keep(ledger=poker_now_ledger(*seated(**stacks)), log=poker_now_log(*LOG))
    assert club.results() == {name: str(stack - 500) for name, stack in stacks.items()}
    assert cause in club.warnings()[-1]


def test_a_log_that_begins_late_is_paired_and_explained(club):
    ledger = poker_now_ledger(("Ana", 500, 470, 0, 25), *seated(Bo=530))
    club.keep(ledger=ledger, log=poker_now_log("Ana Bo", first=3))
    [warning] = club.warnings()
    assert "the hands begin at #3" in warning


def test_a_sheet_and_the_typed_hands_of_its_night_are_one_session(club):
    sheet = "Date,Player,Net\n2026-03-06,Ana,$20\n2026-03-06,Bo,-$5\n2026-03-06,Cy,-$15\n"
    club.keep(hands=night(ANA_WINS), sheet=sheet)
    assert club.results() == {"Ana": "20", "Bo": "-5", "Cy": "-15"}
    assert len(club.warnings()) == 1


def test_two_games_on_one_day_stay_two(club):
    club.keep(noon="Session: Noon\n" + results_night(Ana=90, Bo=110))
    club.keep(late="Session: Late\n" + results_night(Ana=70, Bo=130))
    assert club.payments() == ["Ana > Bo 40 USD"]


def test_a_chip_value_turns_results_and_hands_into_money(club):
    club.keep(log=poker_now_log(*LOG))
    value_chips(club.store, ["latest"], parse_chip_value("€0.05"))
    assert club.payments() == ["Ana > Bo 1.50 EUR"]
    stacks = hand_by_hand(club.sessions(), club.night().session.name).filter(player="Bo")
    assert stacks.select("number", "stack", "total").rows() == [
        (str(n + 1), 25 * UNIT + n * UNIT // 2, (n + 1) * UNIT // 2) for n in range(3)
    ]
    value_chips(club.store, ["latest"], None)
    assert club.payments() == ["Ana > Bo 30 chips"]


def add_ledger_in_cents(club):
    club.add("ledger.txt", LEDGER, chip_value=parse_chip_value("$0.01"))


def test_a_ledgers_chip_value_stays_right_when_its_log_arrives(club):
    add_ledger_in_cents(club)
    assert club.payments() == ["Ana > Bo 0.30 USD"]
    assert club.keep(log=poker_now_log(*LOG, cents=True)).payments() == ["Ana > Bo 0.30 USD"]


def test_a_chip_value_given_with_a_ledger_is_of_the_ledgers_unit(club):
    club.keep(log=poker_now_log(*LOG, cents=True))
    add_ledger_in_cents(club)
    assert club.payments() == ["Ana > Bo 0.30 USD"]


def test_money_takes_no_chip_value(club):
    with pytest.raises(FloorcallError, match="played in USD"):
        value_chips(club.keep(night=night(ANA_WINS)).store, ["latest"], parse_chip_value("$1"))


def test_the_league_has_everyone_once_however_their_night_was_kept(club):
    club.keep(ledger=LEDGER, log=poker_now_log(*LOG), room=room_hands([1]))
    club.keep(typed=results_night("2026-03-13", Ana=75, Dee=125))
    league = standings(Dataset(club.store.snapshot()), EVERYTHING)
    assert sorted(league.select("player", "currency", "hands", "net").rows()) == [
        ("Ana", "USD", 1, -22 * UNIT),
        ("Ana", "chips", 3, -30 * UNIT),
        ("Bo", "USD", 1, -1 * UNIT),
        ("Bo", "chips", 3, 30 * UNIT),
        ("Dee", "USD", 0, 25 * UNIT),
        ("Zoë", "USD", 1, -2 * UNIT),
    ]


def test_a_chip_value_that_would_overflow_is_refused(club):
    club.keep(night=results_night(sign="", Ana=2_000_000, Bo=0))
    with pytest.raises(FloorcallError, match="at most 12 digits"):
        value_chips(club.store, ["latest"], parse_chip_value("$999999999"))
    assert club.night().currency == "chips"
