"""``floorcall sessions``: the nights, or one of them in detail."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from floorcall.cli.filters import SinceOption, UntilOption, say_store_is_empty, sessions_between
from floorcall.cli.options import JsonOption, StoreOption
from floorcall.cli.report_options import TopOption
from floorcall.model.errors import FloorcallError
from floorcall.model.text import counted
from floorcall.reports.terminal.output import messages, plain, print_json

if TYPE_CHECKING:
    from floorcall.analytics.dataset import Dataset

commands = typer.Typer()


@commands.command("sessions")
def show_sessions(
    name: Annotated[
        str | None,
        typer.Argument(metavar="SESSION", help="A name, date or title, or latest: shows it in detail."),
    ] = None,
    since: SinceOption = None,
    until: UntilOption = None,
    top: TopOption = 30,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.html", help="Write the session, or all those chosen, as one page to share."
        ),
    ] = None,
    store: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the nights, or show one. Each player has buy-ins, a cash-out and a net."""
    from floorcall.analytics.dataset import Dataset
    from floorcall.analytics.settling.reconciling import nights
    from floorcall.analytics.settling.remarks import remarks
    from floorcall.reports.terminal.sessions import night_json, print_list, print_night

    if name is not None and (since or until):
        raise FloorcallError("name a session or give --since and --until, but not both")
    dataset = Dataset.open(store)
    sessions = dataset.sessions
    if not sessions.by_name:
        say_store_is_empty(store)
    names = sessions_between(sessions, since, until) if name is None else [sessions.find(name)]
    if report:
        _write_report(dataset, names, report)
    if as_json:
        shown = nights(sessions, names)
        print_json({"sessions": [night_json(night, remarks(sessions, night)) for night in shown]})
    elif names and not report:
        shown = nights(sessions, names[-top:])
        if name is None:
            print_list(shown, len(names))
        else:
            print_night(shown[0], remarks(sessions, shown[0]))


def _write_report(dataset: "Dataset", names: list[str], path: Path) -> None:
    from floorcall.reports.session_page import session_page

    if path.suffix.lower() not in (".html", ".htm"):
        raise FloorcallError(f"--report writes a web page: end “{path}” in .html")
    if not names:
        raise FloorcallError("there is no session to report on")
    try:
        path.write_text(session_page(dataset, names), encoding="utf-8")
    except OSError as error:
        raise FloorcallError(f"cannot write {path}: {error.strerror or error}") from None
    messages.print(plain(f"Wrote {counted(len(names), 'session')} to {path}."), soft_wrap=True)
