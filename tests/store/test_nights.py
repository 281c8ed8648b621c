"""Ordinary sequences of files, none of which may lose or double a night."""

import re
from pathlib import Path

import pytest

from floorcall import sample_histories
from floorcall.analytics.dataset import Dataset
from floorcall.export.stored import export
from floorcall.grammar.source import ReadOptions
from floorcall.store.chips import parse_chip_value
from floorcall.store.corrections import add_night, correct_money
from floorcall.store.edits import join_sessions, set_heading, set_usual_value
from floorcall.store.history import undo
from floorcall.store.importing.importer import import_files, pasted
from floorcall.store.nights import grouping
from floorcall.store.rebuilding import rebuild
from floorcall.store.removing import remove_files, remove_session
from floorcall.store.sessions import Sessions
from support.nights import poker_now_ledger, poker_now_log, results_night, seated
from support.stores import ANA_WINS, night, room_hands

FILES = Path(__file__).parents[1] / "fixtures" / "nights"
POKER_NOW = Path(sample_histories.__file__).parent / "simulated-poker-now"


def bring(desk, *names, saved_as=None):
    return [desk.add(saved_as or Path(name).name, (FILES / name).read_bytes()) for name in names][-1]


def paste(desk, text):
    return import_files(desk.store, [pasted(text)])


def season(nights):
    days = (f"{2016 + number // 48}-{number // 4 % 12 + 1:02}-{number % 4 * 7 + 1:02}" for number in nights)
    rows = (f"{day},Ana,${n + 1}\n{day},Bo,-${n + 1}\n" for n, day in zip(nights, days, strict=True))
    return "Date,Player,Net\n" + "".join(rows)


def test_next_weeks_file_under_the_same_name_is_another_night(desk):
    bring(desk, "week-erased/w1.csv", "week-erased/w2.csv", saved_as="tonight.csv")
    assert (len(desk.names()), desk.totals()["Ana"], desk.questions()) == (2, 60, [])


@pytest.mark.parametrize("saved_as", [None, "tonight.csv"])
def test_two_groups_games_on_one_day_both_count(desk, saved_as):
    bring(desk, "two-games-one-dropped/lunch.csv", "two-games-one-dropped/evening.csv", saved_as=saved_as)
    assert (len(desk.names()), desk.totals()["Ana"], desk.questions()) == (2, -40, [])


def test_equal_losses_do_not_make_two_games_one(desk):
    report = bring(desk, "two-games-one-dropped/game1.csv", "two-games-one-dropped/game2.csv")
    assert (desk.totals()["Ana"], report.questions[0].sessions) == (60, tuple(desk.names()))
    desk.answer(same=False)
    assert (len(desk.names()), desk.totals()["Ana"]) == (2, 60)


@pytest.mark.parametrize(
    "files",
    [
        ("near-copy-counts-twice/sheet.csv", "near-copy-counts-twice/typed.txt"),
        ("older-file-wins/a.csv", "older-file-wins/b.csv"),
    ],
)
def test_of_a_near_copy_the_newer_counts_once_the_host_says_so(desk, files):
    bring(desk, *files)
    desk.answer(same=True)
    assert (len(desk.names()), desk.totals()["Ana"]) == (1, 30)
    remove_files(desk.store, [2])
    assert desk.totals()["Ana"] == 35


@pytest.mark.parametrize("currency", [None, "USD"])
def test_a_near_copy_of_an_online_game_is_that_night(desk, currency):
    import_files(desk.store, [POKER_NOW], ReadOptions(currency=currency))
    bring(desk, "near-copy-counts-twice/online.txt")
    assert (len(desk.names()), desk.totals()["Eli"]) == (1, 45.5)
    desk.answer(same=True)
    [session] = Sessions(desk.store.snapshot()).by_name.values()
    assert (session.currency, session.hands, desk.totals()["Eli"]) == ("USD", 122, 45.5)


@pytest.mark.parametrize(("name", "ana"), [("friday fixed.txt", 65), ("notes.txt", 70)])
def test_a_night_typed_again_counts_once(desk, name, ana):
    bring(desk, "hand-inserted-counts-twice/friday.txt", f"hand-inserted-counts-twice/{name}")
    assert (len(desk.names()), desk.totals()["Ana"]) == (1, ana)


@pytest.mark.parametrize("dated", [True, False])
def test_a_seasons_nights_of_one_limit_game_are_not_taken_for_each_other(desk, dated):
    for path in (POKER_NOW.parent / "simulated-season").glob("*.txt"):
        text = path.read_text(encoding="utf-8")
        desk.save(path.name, text if dated else re.sub(r"(?m)^(Date|Time):.*\n", "", text))
    import_files(desk.store, [desk.folder])
    assert (len(desk.names()), desk.questions()) == (12, [])


def test_results_that_have_their_hands_do_not_swallow_another_game_of_that_day(desk):
    desk.add("hands.txt", night(ANA_WINS))
    desk.add("sheet.csv", "Date,Player,Net\n2026-03-06,Ana,$2\n2026-03-06,Bo,-$1\n2026-03-06,Cy,-$1\n")
    desk.add("online.txt", room_hands([1, 2]))
    assert (desk.totals()["Ana"], len(desk.questions())) == (8, 1)


def test_a_second_game_that_opens_with_the_same_buy_ins_leaves_the_first_alone(desk):
    opening = results_night(Ana=None, Bo=None)
    add_night(desk.store, opening)
    correct_money(desk.store, "latest", results_night(Ana=130, Bo=70))
    add_night(desk.store, opening)
    assert (len(desk.names()), desk.totals()["Ana"], len(desk.questions())) == (2, 30, 1)


def test_stacks_above_a_nights_hands_are_not_added_to_its_buy_ins(desk):
    desk.add("money.txt", "Session: Friday\n" + results_night(Ana=130, Bo=80, Cy=90))
    desk.add("hands.txt", night(ANA_WINS).replace("Ana, Bo, Cy", "Ana $100, Bo $100, Cy $100"))
    assert (len(desk.names()), desk.totals()) == (1, {"Ana": 30, "Bo": -20, "Cy": -10})


def test_it_is_a_question_too_when_a_night_left_out_falls_back_on_an_older_record(desk):
    desk.add("old.txt", "Date: 2016-01-08\nAna is up $9\nBo is down $9\n")
    desk.add("season.csv", season(range(2)))
    desk.answer(same=True)
    assert desk.add("season.csv", season(range(1))).dropped == ["the night of 8 Jan 2016"]
    desk.answer(same=False)
    assert desk.totals()["Ana"] == 3


def test_a_removed_night_stays_removed_as_its_sheet_grows(desk):
    bring(desk, "removed-night-returns/w2.csv", saved_as="season.csv")
    remove_session(desk.store, "2026-03-06")
    report = bring(desk, "removed-night-returns/w3.csv", saved_as="season.csv")
    assert ([name[:10] for name in desk.names()], desk.totals()["Ana"]) == (["2026-03-13", "2026-03-20"], 65)
    assert "6 Mar 2026 was removed" in report.notices[0].message


def test_a_night_that_has_only_become_unreadable_stays(desk):
    names = "unreadable-drops-stored/good.csv", "unreadable-drops-stored/typo.csv"
    report = bring(desk, *names, saved_as="season.csv")
    assert (len(desk.names()), desk.totals()["Ana"], report.dropped) == (3, 100, [])
    assert report.unreadable
    bring(desk, names[0], saved_as="season.csv")
    assert (desk.totals()["Ana"], desk.store.snapshot().unreadable) == (100, [])


@pytest.mark.parametrize("format_name", ["notation", "pokerstars", "ohh", "phh"])
def test_a_game_and_its_own_export_stay_with_the_ledger(desk, format_name):
    import_files(desk.store, [POKER_NOW])
    before = desk.names(), desk.totals()
    desk.add("export.txt", export(Dataset(desk.store.snapshot()), format_name).data)
    assert (desk.names(), desk.totals(), desk.questions()) == (*before, [])
    assert desk.totals()["Eli"] == 65.5


def test_a_copy_of_a_long_sheet_is_matched_without_comparing_nights(desk, monkeypatch):
    desk.add("season.csv", season(range(500)))
    monkeypatch.setattr(grouping, "likeness", None)
    report = desk.add("copy.csv", season(range(500)))
    assert (report.movements, len(desk.names()), report.questions) == (0, 500, [])


def test_an_older_copy_of_a_sheet_is_a_question_and_can_be_removed(desk):
    desk.add("season.csv", season(range(10)))
    report = desk.add("season.csv", season(range(4)))
    assert (len(report.dropped), len(desk.names())) == (6, 4)
    desk.answer(same=False)
    assert len(desk.names()) == 10
    undo(desk.store)
    desk.answer(same=True)
    assert len(desk.names()) == 4
    remove_files(desk.store, [2])
    assert (len(desk.names()), desk.totals()["Ana"]) == (10, 55)


def test_a_date_put_right_in_a_sheet_moves_its_night(desk):
    desk.add("season.csv", season(range(3)))
    desk.add("season.csv", season(range(3)).replace("2016-01-08", "2016-02-08"))
    assert desk.totals()["Ana"] == 6
    desk.answer(same=True)
    assert (desk.names()[-1][:10], desk.totals()["Ana"]) == ("2016-02-08", 6)


@pytest.mark.parametrize("heading", ["Date: 3/6/2026", "Session: Fryday\nDate: 2026-03-06"])
def test_a_night_pasted_again_with_its_heading_put_right_counts_once(desk, heading):
    text = results_night(Ana=130, Bo=80, Cy=90)
    paste(desk, text.replace("Date: 2026-03-06", heading))
    paste(desk, text)
    assert ([name[:10] for name in desk.names()], desk.totals()["Ana"]) == (["2026-03-06"], 30)
    assert desk.store.snapshot().unreadable == []


def test_a_text_pasted_again_counts_over_its_correction(desk):
    first, correction = results_night(Ana=130, Bo=80, Cy=90), results_night(Ana=135, Bo=75, Cy=90)
    paste(desk, first)
    paste(desk, correction)
    desk.answer(same=True)
    paste(desk, first)
    assert (desk.totals()["Ana"], desk.questions()) == (30, [])
    assert "pasted text no. 1" in [file.name for file in desk.store.snapshot().imports]


def test_the_host_can_say_outright_that_two_records_are_one_night(desk):
    desk.add("a.txt", results_night(Ana=130, Bo=70))
    desk.add("b.txt", results_night("2026-04-01", Ana=110, Bo=90))
    name = join_sessions(desk.store, "2026-03-06", "2026-04-01")
    assert (desk.names(), desk.totals()["Ana"]) == ([name], 10)
    desk.add("a.txt", results_night(Ana=130, Bo=70), replaces=name)
    rebuild(desk.store)
    assert (len(desk.names()), desk.totals()["Ana"]) == (1, 30)


def test_a_title_and_a_date_given_by_the_host_outlast_the_next_version(desk):
    desk.add("season.csv", season(range(2)))
    name = set_heading(
        desk.store,
        "2016-01-01",
        "New Year",
        Sessions(desk.store.snapshot()).called("latest").date.replace(day=2),
    )
    desk.add("season.csv", season(range(3)))
    assert (desk.names()[0], Sessions(desk.store.snapshot()).find("new year")) == (name, name)
    assert (name[:10], desk.totals()["Ana"]) == ("2016-01-02", 6)


def test_new_nights_take_the_usual_value(desk):
    set_usual_value(desk.store, parse_chip_value("€1"))
    desk.add("sheet.csv", "Date,Player,Net\n2026-01-02,Ana,5\n2026-01-02,Bo,-5\n")
    report = desk.add("ledger.csv", poker_now_ledger(*seated(Ana=470, Bo=530)))
    assert "does not say whether it counts cents" in report.notices[0].message
    desk.add("log.csv", poker_now_log("Ana Bo", "Ana Bo", "Ana Bo", cents=True))
    assert {session.currency for session in Sessions(desk.store.snapshot()).by_name.values()} == {"EUR"}
    assert desk.totals()["Ana"] == 4.7
