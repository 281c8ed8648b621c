import csv
import json
import tomllib
from decimal import Decimal

import polars as pl
import pytest
from typer.testing import CliRunner

from floorcall.cli import app
from floorcall.model.errors import FloorcallError
from support import standards
from support.standards import nets
from support.stores import ANA_WINS, BO_WINS, Desk, night, room_hands

IN_CHIPS = """\
Session: Garage
Date: 2026-04-03
Game: hold'em
Limit: no limit
Blinds: 10/20
Players: Ana 1500, Bobby 1500, Cy 1500

Hand 1
Cy raises to 60, Ana folds, Bobby folds
"""


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.add("room.txt", room_hands([11, 12]))
    desk.add("night.txt", night(ANA_WINS, BO_WINS, date="2026-02-27"))
    return desk


def run(desk, *arguments):
    arguments = [*map(str, arguments), "--store", str(desk.store.path)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_it_reports_what_was_written_and_why_the_rest_was_not(desk):
    path = desk.folder / "out.ohh"
    result = run(desk, "export", "--output", path)
    assert result.stderr == f"Wrote 2 hands to {path}.\nLeft out 2 hands:\n  2  OHH has no Five-card draw\n"
    assert [nets(ruling)["Ana"] for ruling in standards.rulings(path.read_text("utf-8"))] == ["3", "3"]
    assert json.loads(run(desk, "export", "--output", path, "--json").stdout) == {
        "written": 2,
        "left_out": [{"reason": "OHH has no Five-card draw", "hands": 2}],
        "notes": [],
    }


def test_filters_and_hand_pick_the_hands(desk):
    def numbers(*arguments):
        return [hand.number for hand in standards.read(run(desk, "export", *arguments).stdout)]

    assert numbers("--game", "five-card draw") == ["1", "2"]
    assert numbers("--hand", "12", "--format", "pokerstars") == ["12"]


def test_a_phh_file_holds_one_hand_with_no_heading(desk):
    path = desk.folder / "one.phh"
    run(desk, "export", "--hand", "11", "--output", path)
    assert tomllib.loads(path.read_text("utf-8"))["players"] == ["Bo", "Zoë", "Ana"]
    with pytest.raises(FloorcallError, match="holds one hand, not 2"):
        run(desk, "export", "--output", path)


@pytest.mark.parametrize(
    ("value", "won", "note"), [("$0.01", "0.30", ""), ("1500 = $20", "30", "stays in chips")]
)
def test_merges_and_exact_chip_values_are_applied(desk, value, won, note):
    run(desk, "import", desk.save("garage.txt", IN_CHIPS), "--chip-value", value)
    run(desk, "players", "merge", "Bo", "Bobby")
    result = run(desk, "export", "--format", "ohh", "--since", "2026-04-01", "--hero", "bobby")
    [ruling] = standards.rulings(result.stdout)
    assert nets(ruling)["Cy"] == won
    assert ruling.hand.hero == ruling.hand.seats[1].player == "Bo"
    assert note in result.stderr


def test_a_corrected_hand_takes_the_place_of_the_original_in_its_session(desk):
    def sessions():
        report = json.loads(run(desk, "sessions", "--json").stdout)["sessions"]
        return [(session["date"], session["hands"]) for session in report]

    before = sessions()
    text = run(desk, "export", "--hand", "12", "--hand", "2").stdout
    text = text.replace("Ana wins $5", "Ana wins $4\nHouse takes $1")
    assert desk.nets()["Ana"] == 7
    desk.add("corrected.txt", text)
    assert (desk.nets()["Ana"], desk.numbers(), sessions()) == (6, [1, 2, 11, 12], before)


@pytest.mark.parametrize("format_name", ["pokerstars", "ohh", "phh"])
def test_an_export_adds_nothing_to_the_store_that_it_came_from(desk, format_name):
    desk.add("garage.txt", IN_CHIPS)
    before = run(desk, "stats", "--json").stdout
    path = desk.save("out.txt", run(desk, "export", "--format", format_name, "--game", "hold'em").stdout)
    report = json.loads(run(desk, "import", path, "--json").stdout)
    assert (report["imported"], report["duplicates"]) == (0, 3)
    assert run(desk, "stats", "--json").stdout == before


def test_tables_hold_money_as_decimals_and_no_formula(desk):
    desk.add("odd.txt", room_hands([13]).replace("Zoë", "=1+1"))
    rows = list(csv.DictReader(run(desk, "export", "--format", "csv", "--hand", "13").stdout.splitlines()))
    assert {row["player"]: Decimal(row["net"]) for row in rows} == {"Ana": 3, "Bo": -1, "'=1+1": -2}
    run(desk, "export", "--table", "hands", "--output", desk.folder / "hands.parquet")
    assert sorted(pl.read_parquet(desk.folder / "hands.parquet")["pot"]) == [3, 3, 5, 5, 5]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "hands.txt"], "names no format"),
        (["--format", "parquet"], "add --output"),
        (["--json"], "add --output"),
        (["--table", "hands"], "goes with --format csv"),
        (["--format", "csv", "--anonymous"], "are for hands"),
        (["--hero", "Anna"], "Did you mean Ana"),
        (["--hand", "99"], "no stored hand has"),
        (["--hand", "1", "--output", "none.ohh"], "can express none"),
        (["--output", "no/such/folder.ohh"], "cannot write"),
    ],
)
def test_wrong_usage_is_explained_and_writes_nothing(desk, monkeypatch, arguments, message):
    monkeypatch.chdir(desk.folder)
    with pytest.raises(FloorcallError, match=message):
        run(desk, "export", *arguments)
    assert sorted(path.name for path in desk.folder.iterdir()) == ["night.txt", "room.txt"]
