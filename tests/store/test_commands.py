import json

import pytest
from typer.testing import CliRunner

from floorcall.cli import app
from floorcall.model.errors import FloorcallError
from support.stores import ANA_WINS, BO_WINS, CHECK_RAISE, night, room_hands


@pytest.fixture
def floorcall(desk, monkeypatch):
    monkeypatch.chdir(desk.folder)
    monkeypatch.setenv("FLOORCALL_STORE", str(desk.store.path))
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_import_prints_json_alone_and_stores_the_readable_part(desk, floorcall):
    desk.save("in/a.txt", night(CHECK_RAISE, "Ana juggles"))
    stray = desk.save("in/notes.txt", "Bring chairs")
    result = floorcall("import", "in", "--json", "--rules", "no check-raise")
    report = json.loads(result.stdout)
    assert result.exit_code == 2
    assert (report["imported"], report["duplicates"], report["illegal"]) == (1, 0, 1)
    assert [set(place) for place in report["unreadable"]] == [{"file", "line", "message"}]
    assert [entry["file"] for entry in report["passed_over"]] == [str(stray.relative_to(desk.folder))]


def test_an_illegal_hand_is_no_failure_of_the_import(desk, floorcall):
    desk.save("a.txt", night(CHECK_RAISE))
    desk.save("rules.toml", "check_raise = false")
    result = floorcall("import", "a.txt", "--rules", "rules.toml")
    assert (result.exit_code, result.stdout) == (0, "Imported 1 hand. 1 hand broke a rule.\n")
    assert "floorcall audit" in result.stderr


@pytest.mark.parametrize(
    "option",
    [
        ("--date", "6/3/26"),
        ("--currency", "dollars"),
        ("--encoding", "x"),
        ("--rules", "no.toml"),
        ("--chip-value", "x"),
    ],
    ids=str,
)
def test_a_wrong_option_stops_the_import_before_it_starts(desk, floorcall, option):
    desk.save("a.txt", night(ANA_WINS))
    with pytest.raises(FloorcallError, match=option[1]):
        floorcall("import", "a.txt", *option)
    assert not desk.store.path.exists()


def test_a_chip_value_given_at_import_is_kept(desk, floorcall):
    desk.save("a.txt", night(ANA_WINS).replace("$", ""))
    floorcall("import", "a.txt", "--chip-value", "$0.25")
    assert [
        (value.amount, value.currency) for value in desk.store.snapshot().entries.chip_values.values()
    ] == [(2500, "USD")]


def test_a_chip_value_leaves_last_weeks_file_of_the_same_name_alone(desk, floorcall):
    for play, date, value in [(ANA_WINS, "2026-03-06", "$0.25"), (BO_WINS, "2026-03-13", "$1")]:
        desk.save("a.txt", night(play, date=date).replace("$", ""))
        floorcall("import", "a.txt", "--chip-value", value)
    assert {value.amount for value in desk.store.snapshot().entries.chip_values.values()} == {2_500, 10_000}


def test_a_file_can_be_removed_after_it_is_deleted(desk, floorcall):
    desk.add("in/a.txt", room_hands([1]))
    desk.add("in/b.txt", room_hands([2]))
    (desk.folder / "in/a.txt").unlink()
    assert json.loads(floorcall("remove", "in/a.txt", "--json").stdout)["hands"] == 1
    assert desk.numbers() == [2]
    floorcall("remove", "in")
    assert desk.numbers() == []


def test_one_session_can_be_removed_from_a_file_of_several(desk, floorcall):
    desk.add("a.txt", night(ANA_WINS) + night(BO_WINS, title="Saturday", date="2026-03-07"))
    floorcall("remove", "Friday")
    assert desk.nets() == {"Ana": -1, "Bo": 2, "Cy": -1}


def test_a_name_that_two_nights_had_removes_neither(desk, floorcall):
    desk.add("a.txt", night(ANA_WINS))
    desk.add("a.txt", night(BO_WINS, date="2026-03-13"))
    with pytest.raises(FloorcallError, match="--number 1"):
        floorcall("remove", "a.txt")
    floorcall("remove", "--number", "1")
    assert [
        entry["number"] for entry in json.loads(floorcall("remove", "--list", "--json").stdout)["imports"]
    ] == [2]


@pytest.mark.parametrize(
    "arguments", [(), ("",), ("b.txt",), ("--number", "9"), ("a.txt", "--list")], ids=str
)
def test_a_doubtful_removal_removes_nothing(desk, floorcall, arguments):
    desk.add("a.txt", night(ANA_WINS))
    with pytest.raises(FloorcallError):
        floorcall("remove", *arguments)
    assert desk.numbers() == [1]


def test_check_fails_on_damage_until_a_rebuild(desk, floorcall):
    desk.add("a.txt", night(CHECK_RAISE))
    [table] = desk.stored_files("*.hands.parquet")
    table.unlink()
    result = floorcall("check")
    assert (result.exit_code, str(table) in result.stdout) == (2, True)
    assert json.loads(floorcall("rebuild", "--rules", "no check-raise", "--json").stdout)["illegal"] == 1
    assert floorcall("check").exit_code == 0
