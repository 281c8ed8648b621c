"""``floorcall import``."""

import json
import os
import shlex
import subprocess
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import to_builtins

from floorcall.cli import reading
from floorcall.cli.options import JsonOption, StoreOption
from floorcall.cli.status import EXIT_BAD_INPUT
from floorcall.grammar.source import ReadOptions
from floorcall.model.errors import FloorcallError
from floorcall.model.records import Notice
from floorcall.model.text import counted, first_listed, listed
from floorcall.reports.terminal.output import (
    messages,
    plain,
    print_json,
    print_notices,
    print_unreadable,
    results,
)
from floorcall.reports.terminal.questions import questions_json, warn_of_questions

if TYPE_CHECKING:
    from floorcall.store.importing.importer import ImportReport

commands = typer.Typer()

WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers", metavar="N", min=1, max=64, help="The most processes to use. Default: one per core."
    ),
]


@commands.command("import")
@reading.takes_read_options
def import_command(
    options: ReadOptions,
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Files, folders or zips.")],
    chip_value: Annotated[
        str | None,
        typer.Option(metavar="VALUE", help="What the chips in these files are worth: '$0.01', '1500 = $20'."),
    ] = None,
    replaces: Annotated[
        str | None,
        typer.Option(metavar="SESSION", help="The stored night that these files are a new version of."),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Keep importing as the files change.")] = False,
    workers: WorkersOption = None,
    rules: reading.RulesOption = None,
    folder: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """Read, referee and store histories, ledgers and sheets."""
    from floorcall.cli.chips import chip_value_argument
    from floorcall.cli.progress import ProgressBar
    from floorcall.store import Store
    from floorcall.store.importing.importer import import_files

    if watch and replaces:
        raise FloorcallError("--replaces is for one import: leave out --watch")
    changes = reading.rule_changes(rules)
    value = chip_value_argument(chip_value) if chip_value else None
    store = Store(folder)

    def import_once() -> "ImportReport":
        with ProgressBar("Importing") as bar:
            report = import_files(
                store,
                paths,
                options,
                changes,
                chip_value=value,
                replaces=replaces,
                workers=workers,
                progress=bar,
            )
        if value and report.kept:
            said = (
                f"Set the chip value of {listed(report.valued)}."
                if report.valued
                else "No session here is in chips."
            )
            messages.print(plain(said), soft_wrap=True)
        return report

    if watch:
        _watch([Path(path) for path in paths], store.path, import_once, as_json=as_json)
        return
    report = import_once()
    print_problems(report)
    if as_json:
        print_json(_document(report))
    else:
        results.print(plain(import_summary(report)), soft_wrap=True)
        warn_of_questions(report.questions)
        _print_next_steps(report, paths, folder)
    if report.unreadable:
        raise typer.Exit(EXIT_BAD_INPUT)


def _watch(
    paths: list[Path], store: Path, import_once: Callable[[], "ImportReport"], *, as_json: bool
) -> None:
    from floorcall.inputs.sources import NO_HISTORIES
    from floorcall.store.importing.watching import changes_to

    if missing := [str(path) for path in paths if not path.exists()]:
        raise FloorcallError(f"cannot watch {listed(missing)}: there is no such file or folder")
    messages.print(plain(f"Watching {listed(map(str, paths))}. Press Ctrl-C to stop.", "dim"), soft_wrap=True)
    said: set[object] = set()
    with suppress(KeyboardInterrupt):
        for _ in changes_to(paths, leave_out=store):
            report = import_once()
            # A folder is often empty until the game starts.
            report.unreadable = [place for place in report.unreadable if place.message != NO_HISTORIES]
            asked = report.questions
            print_notices(notice for notice in report.notices if notice not in said)
            print_unreadable([place for place in report.unreadable if place not in said])
            warn_of_questions([question for question in asked if question.id not in said])
            if as_json:
                print(json.dumps(_document(report)), flush=True)
            elif report.kept:
                results.print(plain(f"{datetime.now():%H:%M:%S}  {import_summary(report)}"), soft_wrap=True)
            said = {*report.notices, *report.unreadable, *(question.id for question in asked)}


def _document(report: "ImportReport") -> dict[str, object]:
    return {
        "imported": report.imported,
        "duplicates": report.duplicates,
        "illegal": report.illegal,
        "movements": report.movements,
        "unreadable": to_builtins(report.unreadable),
        "passed_over": notices_json(notice for notice in report.notices if notice.passed_over),
        "notes": notices_json(notice for notice in report.notices if not notice.passed_over),
        "dropped": report.dropped,
        "questions": questions_json(report.questions),
    }


def notices_json(notices: Iterable[Notice]) -> list[dict[str, str]]:
    return [{"file": notice.file, "message": notice.message} for notice in notices]


def contents(hands: int, movements: int) -> str:
    """``40 hands and 12 money lines``, or nothing."""
    counts = {"hand": hands, "money line": movements}
    return listed(counted(count, noun) for noun, count in counts.items() if count)


def print_problems(report: "ImportReport") -> None:
    print_notices(report.notices)
    print_unreadable(report.unreadable)


def import_summary(report: "ImportReport") -> str:
    new = contents(report.imported, report.movements)
    sentences = [f"Imported {new}."] if new else [f"{change}." for change in report.changes[:3]]
    if report.dropped:
        stops = "counts" if len(report.dropped) == 1 else "count"
        sentences.insert(
            0,
            f"{counted(len(report.dropped), 'night')} no longer {stops}: {first_listed(report.dropped, 3)}.",
        )
    sentences = sentences or ["Nothing new was imported."]
    if report.illegal:
        sentences.append(f"{counted(report.illegal, 'hand')} broke a rule.")
    if report.duplicates:
        verb = "was" if report.duplicates == 1 else "were"
        sentences.append(f"{counted(report.duplicates, 'hand')} {verb} already stored.")
    if report.unreadable:
        sentences.append(f"{counted(len(report.unreadable), 'place')} could not be read.")
    return " ".join(sentences)


def _print_next_steps(report: "ImportReport", paths: list[str], folder: Path | None) -> None:
    if not report.imported and not report.movements:
        return
    by_option = folder and folder != Path(os.environ.get("FLOORCALL_STORE", ""))
    store = f" --store {_quoted(str(folder))}" if by_option else ""
    steps = {f"floorcall settle{store}": "Who pays whom", f"floorcall dashboard{store}": "Charts and hands"}
    if report.illegal:
        given = _quoted(paths[0]) if len(paths) == 1 else "PATH..."
        steps = {f"floorcall audit {given}": "What went wrong", **steps}
    messages.print()
    for command, purpose in steps.items():
        messages.print(plain(f"  {purpose + ':':<18}", "dim") + plain(command, "bold"), soft_wrap=True)


def _quoted(word: str) -> str:
    """For the shell that the user is likely to paste it into."""
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)
