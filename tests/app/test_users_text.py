"""Names, titles and file names made to drive a terminal, a browser or a spreadsheet stay plain text."""

import csv
import json
import os
import re

import pytest
from typer.testing import CliRunner

from floorcall.cli import app
from floorcall.store.importing.importer import import_files
from support.formats import SAMPLES
from support.stores import Desk

NAME = "=1[b]<i>\x1b]0;t\x07\x9b\u202eZ"
BROKEN = f"{NAME}\nForged\ud800"
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|^Forged", re.MULTILINE)
IN_JSON = json.dumps(BROKEN)[1:-1]
FILES = {
    "pokerstars": SAMPLES["pokerstars"].replace("Ana", NAME).replace("Bo: folds", "Bo: folds\nZed: calls $6"),
    "winamax": SAMPLES["winamax"].replace("Ana", NAME).replace("Inventée", NAME),
    "phh": SAMPLES["phh"].replace("'Ana'", json.dumps(BROKEN[:-1])),
    "ohh": SAMPLES["ohh"].replace("Ana", IN_JSON).replace('"17"', f'"{IN_JSON}"'),
    "typed": SAMPLES["typed"].replace("Ana", f'"{NAME}"').replace("Kitchen", NAME).replace("$14", "$15"),
    "log": SAMPLES["poker-now-log"].replace("Ana", NAME),
    "totals": SAMPLES["poker-now-totals"].replace("Ana", IN_JSON),
    "sheet": SAMPLES["sheet"].replace("Ana", f'"A{BROKEN[:-1]}"').replace("03-06", "05-01"),
}
REPORTS = ["sessions", "settle", "stats", "rake", "players", "disputes"]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("text"))
    for name, text in FILES.items():
        desk.save(name + (BROKEN[:-1] if os.name == "posix" else "=[b]\u202e"), text)
    report = import_files(desk.store, [desk.folder])
    assert (report.imported, report.illegal, report.unreadable) == (6, 2, [])
    return desk


def output(desk, *arguments):
    arguments = [*map(str, arguments), "--store", str(desk.store.path)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


@pytest.mark.parametrize("command", [*REPORTS, "audit FOLDER --explain", "export", "export --format csv"])
def test_no_control_character_reaches_the_terminal(desk, command):
    shown = output(desk, *(desk.folder if word == "FOLDER" else word for word in command.split()))
    assert "Bo" in shown or "=1[b]" in shown
    assert not CONTROL.search(shown.replace("\r\n", "\n"))


def test_markup_is_shown_as_typed(desk):
    assert "=1[b]<i>" in output(desk, "players")


@pytest.mark.parametrize("command", REPORTS)
def test_json_is_ascii(desk, command):
    shown = output(desk, command, "--json")
    assert json.loads(shown)
    assert shown.replace("\n", "").isprintable()
    assert shown.isascii()


def test_no_cell_is_a_formula(desk):
    cells = {
        cell for row in csv.reader(output(desk, "export", "--format", "csv").splitlines()) for cell in row
    }
    assert any(cell.startswith("'=1") for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)


def test_pages_escape_names(desk, tmp_path):
    output(desk, "audit", desk.folder, "--report", tmp_path / "ruling.html")
    output(desk, "sessions", "2026-05-01", "--report", tmp_path / "session.html")
    for page in ("ruling.html", "session.html"):
        html = (tmp_path / page).read_text(encoding="utf-8")
        assert "[b]&lt;i&gt;" in html
        assert "[b]<i>" not in html
        assert not CONTROL.search(html)
