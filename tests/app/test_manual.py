"""The manual's terminal sessions run as written, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from floorcall.cli import app

PROJECT = Path(__file__).parents[2]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|text file=(\S+))\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if "```console" in text_of(p)], ids=lambda page: page.stem)
def test_terminal_sessions_print_what_the_page_says(page, tmp_path, monkeypatch):
    shutil.copytree(PROJECT / "sample_histories", tmp_path / "sample_histories")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FLOORCALL_STORE", str(tmp_path / "store"))
    for _, file, body in BLOCK.findall(text_of(page)):
        if file:
            Path(file).write_text(body, encoding="utf-8")
            continue
        for command, expected in re.findall(r"^\$ floorcall (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
            result = CliRunner().invoke(app, shlex.split(command, comments=True))
            assert result.exit_code < 2, result.output
            assert result.exception is None or isinstance(result.exception, SystemExit)
            wanted = ".*".join(re.escape(" ".join(part.split())) for part in expected.split("...\n"))
            assert re.fullmatch(wanted, " ".join(result.stdout.split())), result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]
