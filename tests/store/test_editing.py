"""Whatever the host can see, the host can correct, and take back."""

import json
import sys

import pytest
from typer.testing import CliRunner

from floorcall.cli import app
from floorcall.export.stored import text_to_correct
from floorcall.model.errors import FloorcallError
from floorcall.store.corrections import correct_money, night_text
from floorcall.store.history import redo, undo
from floorcall.store.removing import remove_files
from floorcall.store.sessions import Sessions
from floorcall.store.single_hands import add_hand, correct_hand, hand_text, remove_hand
from support.nights import poker_now_ledger, poker_now_log, results_night, seated
from support.stores import ANA_WINS, BO_WINS, CHECK_RAISE, CY_WINS, night, room_hands

SEASON = "Date,Player,Net\n2026-03-06,Ana,$56\n2026-03-06,Bo,-$56\n2026-03-13,Ana,-$56\n2026-03-13,Bo,$56\n"
WIDE = "Player,2026-03-06,2026-03-13\nAna,$56,-$56\nBo,-$56,$56\n"
TYPED = "Date: 2026-03-06\nAna is up $56\nBo is down $56\n\nDate: 2026-03-13\nAna is down $56\nBo is up $56\n"
A_HAND = "Game: anything opens\nLimit: 5-10\nAnte: 1\nPlayers: Ana, Bo\nAna bets 5\nBo folds\n"


@pytest.fixture
def floorcall(desk, monkeypatch):
    monkeypatch.setenv("FLOORCALL_STORE", str(desk.store.path))

    def run(*arguments, typing=("", "")):
        script = desk.save(".editor.py", "import pathlib, sys\npath = pathlib.Path(sys.argv[1])\n"
                           f"path.write_text(path.read_text().replace(*{typing!r}))")  # fmt: skip
        monkeypatch.setenv("EDITOR", f'"{sys.executable}" "{script}"')
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    return run


@pytest.mark.parametrize("text", [SEASON, WIDE, TYPED], ids=["sheet", "wide sheet", "typed"])
@pytest.mark.parametrize(("day", "ana"), [("2026-03-06", 9), ("2026-03-13", -9)])
def test_an_edit_changes_its_night_alone_and_outlasts_the_files_next_version(desk, floorcall, text, day, ana):
    desk.add("season.txt", text)
    assert "$56 to" in floorcall("edit", day, typing=("56", "65"))
    assert desk.totals()["Ana"] == ana
    report = desk.add("season.txt", "\n" + text)
    assert (desk.totals()["Ana"], len(desk.names()), report.questions) == (ana, 2, [])
    assert "(edited) has it" in report.notices[0].message


def test_a_sheets_night_is_edited_under_its_titles(desk):
    desk.add("season.csv", SEASON)
    snapshot = desk.store.snapshot()
    assert night_text(snapshot, Sessions(snapshot).called("latest")) == (
        "Date,Player,Net\n2026-03-13,Ana,-$56\n2026-03-13,Bo,$56\n"
    )


def test_two_games_under_one_heading_can_be_split_and_joined_again(desk, floorcall):
    desk.add("a.txt", night(ANA_WINS, BO_WINS))
    desk.add("b.txt", night(CY_WINS, ANA_WINS, BO_WINS))
    names = json.loads(floorcall("sessions", "split", "latest", "--json"))["sessions"]
    assert (sorted(desk.names()), len(desk.numbers()), desk.questions()) == (sorted(names), 5, [])
    floorcall("sessions", "join", *names)
    assert (len(desk.names()), desk.numbers()) == (1, [1, 2, 3])


def test_history_says_what_an_edit_did_and_undo_takes_it_back(desk, floorcall):
    desk.add("friday.txt", "Session: Friday at Ana's\n" + results_night(Ana=144, Cy=56))
    floorcall("edit", "friday", typing=("56", "65"))
    latest, first = json.loads(floorcall("history", "--json"))["history"]
    assert (latest["details"], first["message"]) == (
        ["Friday at Ana's: Cy's cash-out $56 to $65"],
        "Imported friday.txt",
    )
    floorcall("undo")
    assert desk.totals()["Cy"] == -44
    floorcall("redo")
    assert desk.totals()["Cy"] == -35
    for _ in range(2):
        floorcall("undo")
    assert desk.names() == []
    with pytest.raises(FloorcallError, match="nothing to undo"):
        floorcall("undo")


def test_nothing_can_be_redone_after_a_new_change(desk):
    desk.add("a.txt", room_hands([1]))
    undo(desk.store)
    desk.add("b.txt", room_hands([2]))
    with pytest.raises(FloorcallError, match="nothing to redo"):
        redo(desk.store)


def test_an_edit_can_move_a_night_to_another_date(desk, floorcall):
    desk.add("a.txt", night(ANA_WINS))
    floorcall("edit", "latest", typing=("2026-03-06", "2026-05-01"))
    assert ([name[:10] for name in desk.names()], desk.numbers(), desk.questions()) == (
        ["2026-05-01"],
        [1],
        [],
    )


def test_an_unreadable_edit_changes_nothing_and_keeps_what_was_typed(desk, floorcall, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(desk.folder))
    desk.add("a.txt", results_night(Ana=144, Cy=56))
    version = desk.store.version()
    with pytest.raises(FloorcallError, match=r"line 5: .*still in that file"):
        floorcall("edit", "latest", typing=("$56", "$5x6"))
    [scratch] = desk.folder.glob("floorcall-*")
    assert ("$5x6" in scratch.read_text(), desk.store.version()) == (True, version)


def test_a_rooms_night_is_corrected_by_its_money_and_keeps_its_hands_and_name(desk, floorcall):
    desk.add("log.csv", poker_now_log("Ana Bo", "Ana Bo", "Ana Bo"))
    desk.add("ledger.csv", poker_now_ledger(*seated(Ana=470, Bo=530)))
    names = desk.names()
    floorcall("edit", "latest", typing=("530", "520"))
    assert (desk.names(), desk.numbers(), desk.totals()) == (names, [1, 2, 3], {"Ana": -30, "Bo": 20})


def test_corrected_money_outlasts_a_corrected_hand(desk):
    desk.add("a.txt", night(ANA_WINS, BO_WINS) + "\nAna is up $1\nBo is up $1\nCy is down $2\n")
    correct_money(desk.store, "latest", "Ana is up $7\nBo is down $7\n")
    first = desk.store.snapshot().table("hands").sort("line").collect()["id"][0]
    report = correct_hand(desk.store, first, f"Hand 1\nDealer: Cy\n{CY_WINS}")
    assert report.changes == ["Friday: hand 1 corrected"]
    assert (desk.nets(), desk.totals()["Ana"]) == ({"Ana": -2, "Bo": 1, "Cy": 1}, 7)
    remove_hand(desk.store, *report.hand_ids)
    assert desk.numbers() == [2]


def test_removing_a_file_takes_its_edits_along(desk, floorcall):
    desk.add("a.txt", results_night(Ana=144, Cy=56))
    floorcall("edit", "latest", typing=("56", "65"))
    floorcall("edit", "latest", typing=("65", "66"))
    remove_files(desk.store, [1])
    assert desk.names() == []


def test_a_saved_hand_takes_its_nights_currency_and_is_replaced_by_its_correction(desk):
    desk.add("a.txt", night(ANA_WINS))
    names = desk.names()
    [saved] = add_hand(desk.store, A_HAND, {}, session="latest").hand_ids
    assert (desk.names(), desk.totals()["Ana"], hand_text(desk.store.snapshot(), saved)) == (names, 3, A_HAND)
    [saved] = correct_hand(desk.store, saved, A_HAND.replace("Ante: 1", "Ante: 2")).hand_ids
    assert (desk.names(), desk.totals()["Ana"], desk.questions()) == (names, 4, [])
    remove_hand(desk.store, saved)
    assert desk.totals()["Ana"] == 2


def test_a_saved_hand_gets_a_new_verdict_under_other_house_rules(desk):
    text = night(CHECK_RAISE, date=None, title=None)
    [saved] = add_hand(desk.store, text, {"check_raise": False}, title="Friday").hand_ids
    correct_hand(desk.store, saved, text, {})
    assert desk.column("hands", "verdict") == ["legal"]


def test_a_hand_told_as_a_story_is_saved_to_its_night_and_corrected(desk):
    story = "$1/$2 NL. Ana raises to $6 on the button, Bo folds the small blind, Cy folds the big blind.\n"
    desk.add("a.txt", night(ANA_WINS))
    names = desk.names()
    [saved] = add_hand(desk.store, story, {}, session="latest").hand_ids
    assert (desk.names(), desk.totals()["Ana"], hand_text(desk.store.snapshot(), saved)) == (names, 5, story)
    correct_hand(desk.store, saved, story.replace("$1/$2", "$2/$3"))
    assert (desk.names(), desk.totals()["Ana"]) == (names, 7)


def test_a_hand_can_be_saved_to_a_rooms_night(desk):
    desk.add("log.csv", poker_now_log("Ana Bo"))
    names = desk.names()
    add_hand(desk.store, A_HAND, {}, session="latest")
    assert (desk.names(), desk.totals()["Ana"]) == (names, -9)
    with pytest.raises(FloorcallError, match="in USD, and that night in chips"):
        add_hand(desk.store, A_HAND.replace("Ante: 1", "Ante: $1"), {}, session="latest")


def test_a_rooms_hand_is_corrected_as_notation(desk):
    desk.add("a.txt", room_hands([1, 2]))
    hand = desk.column("hands", "id")[0]
    correct_hand(
        desk.store, hand, text_to_correct(desk.store.snapshot(), hand).replace("Ana wins", "Bo wins")
    )
    assert (len(desk.names()), desk.column("hands", "verdict")) == (1, ["illegal", "legal"])


def test_questions_are_carried_by_the_reports_and_answered_by_id(desk, floorcall):
    desk.add("a.txt", results_night(Ana=130, Bo=70))
    path = desk.save("b.txt", results_night(Ana=120, Bo=80))
    commands = [("import", str(path)), ("questions",), ("settle",), ("sessions",), ("stats",)]
    [[question], *others] = (json.loads(floorcall(*words, "--json"))["questions"] for words in commands)
    assert (others, question["sessions"]) == ([[question]] * 4, desk.names())
    assert all(text in floorcall("questions") for text in ("a.txt", "b.txt", "+$30", "+$20"))
    floorcall("questions", "answer", question["id"], "same")
    assert desk.totals()["Ana"] == 20
    with pytest.raises(FloorcallError, match="no open question"):
        floorcall("questions", "answer", question["id"], "different")
