"""``floorcall sessions``: the nights, or one of them in detail."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from floorcall.cli.options import JsonOption, StoreOption
from floorcall.cli.output import gain_or_loss, messages, plain, print_json, results, table
from floorcall.model.errors import FloorcallError
from floorcall.model.games import GAMES
from floorcall.model.money import Amount, Currency, decimal_text, money_text
from floorcall.model.text import counted

if TYPE_CHECKING:
    from floorcall.analytics.dataset import Dataset
    from floorcall.analytics.sessions.catalog import Sessions
    from floorcall.analytics.settling.remarks import Remark
    from floorcall.analytics.settling.results import Night

_MOST_LISTED = 30

commands = typer.Typer()

SinceOption = Annotated[
    datetime | None,
    typer.Option("--since", formats=["%Y-%m-%d"], metavar="DATE", help="From this day on, as 2026-03-06."),
]
UntilOption = Annotated[
    datetime | None,
    typer.Option("--until", formats=["%Y-%m-%d"], metavar="DATE", help="Up to and including this day."),
]


@commands.command("sessions")
def show_sessions(
    name: Annotated[
        str | None,
        typer.Argument(metavar="SESSION", help="A name, date or title, or latest: shows it in detail."),
    ] = None,
    since: SinceOption = None,
    until: UntilOption = None,
    every: Annotated[bool, typer.Option("--all", help="List every session, however many.")] = False,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.html", help="Write the session, or all those chosen, as one page to share."
        ),
    ] = None,
    store: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the nights, or show one with each player's buy-ins, cash-out and net."""
    from floorcall.analytics.dataset import Dataset
    from floorcall.analytics.settling.remarks import remarks
    from floorcall.analytics.settling.results import nights

    if name is not None and (since or until):
        raise FloorcallError("name a session or give --since and --until, but not both")
    dataset = Dataset.open(store)
    sessions = dataset.sessions
    names = in_range(sessions, since, until) if name is None else [sessions.find(name)]
    if report:
        _write_report(dataset, names, report)
        if not as_json:
            return
    shown = nights(sessions, names if every or as_json else names[-_MOST_LISTED:])
    if as_json:
        print_json({"sessions": [_night_json(night, remarks(sessions, night)) for night in shown]})
    elif name is not None:
        _print_night(shown[0], remarks(sessions, shown[0]))
    elif shown:
        _print_list(shown, len(names))
    else:
        messages.print(
            "No session began on those days."
            if sessions.by_name
            else "No sessions yet: `floorcall import` a night first."
        )


def in_range(sessions: "Sessions", since: datetime | None, until: datetime | None) -> list[str]:
    if not since and not until:
        return list(sessions.by_name)
    if undated := sum(session.date is None for session in sessions.by_name.values()):
        messages.print(f"Left out for having no date: {counted(undated, 'session')}.")
    return sessions.between(since.date() if since else None, until.date() if until else None)


def remark_json(remark: "Remark") -> dict[str, object]:
    severity = remark.rule.severity if remark.rule else "note"
    return {"session": remark.session, "rule": remark.rule, "severity": severity, "message": remark.message}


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


def _print_list(shown: list["Night"], total: int) -> None:
    from floorcall.analytics.settling.remarks import differences
    from floorcall.analytics.settling.text import length_text

    grid = table(
        counted(total, "session"), ["Session", "Title"], ["Length", "Hands", "Players", "Top result"]
    )
    grid.columns[0].no_wrap = True
    mismatched = False
    for night in shown:
        session, top = night.session, night.results[:1]
        mark = plain(" !" if night.gap or differences(night) else "", "bold yellow")
        mismatched |= bool(mark)
        grid.add_row(
            plain(session.name) + mark,
            plain(session.title),
            length_text(session.length),
            f"{session.hands:,}",
            f"{len(night.results):,}",
            plain(f"{top[0].player} ") + gain_or_loss(top[0].net, night.currency) if top else "",
        )
    results.print(grid)
    if len(shown) < total:
        messages.print(f"These are the latest {len(shown)}; --all lists every one.")
    if mismatched:
        messages.print(
            "! The money does not add up, or the records disagree. To see why: floorcall sessions SESSION"
        )


def _print_night(night: "Night", remarks: list["Remark"]) -> None:
    from floorcall.analytics.sessions.chips import chip_value_text
    from floorcall.analytics.settling.text import length_text, session_heading

    session, currency = night.session, night.currency
    facts = [
        session.name,
        length_text(session.length),
        counted(session.hands, "hand") if session.hands else "",
        ", ".join(GAMES[key].title if key in GAMES else key for key in night.play.games),
        chip_value_text(session.chip_value) if session.chip_value else f"in {currency}",
    ]
    results.print(plain(session_heading(session), "bold"), soft_wrap=True)
    results.print(plain(" · ".join(filter(None, facts))), soft_wrap=True)

    columns: dict[str, list[Text]] = {
        "Hands": [plain(f"{r.hands:,}" if session.hands else "") for r in night.results],
        "Buy-ins": [_money(r.buy_in, currency) for r in night.results],
        "Cash-out": [_money(r.cash_out, currency) for r in night.results],
        "Net": [gain_or_loss(r.net, currency) for r in night.results],
        "Time charge": [_money(r.time_charge or None, currency) for r in night.results],
        "Rulings": [gain_or_loss(r.owed, currency) if r.owed else Text() for r in night.results],
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    grid = table("", ["Player"], columns)
    for result, *cells in zip(night.results, *columns.values(), strict=True):
        grid.add_row(plain(result.player), *cells)
    results.print(grid)

    if night.house:
        results.print(plain(f"The house took {money_text(night.house, currency)}."))
    results.print(f"Results are from {_source(night)}.")
    for file in session.files:
        results.print(plain(f"  {file}", "dim"), soft_wrap=True)
    for remark in remarks:
        label = plain(f"warning[{remark.rule}]", "bold yellow") if remark.rule else plain("note", "bold")
        results.print(label + plain(f": {remark.message}"), soft_wrap=True)


def _source(night: "Night") -> str:
    from floorcall.analytics.settling.remarks import differences

    if not night.books.has_results:
        return "the hands"
    books = "the buy-ins and cash-outs" if any(r.buy_in for r in night.results) else "the written nets"
    books = "the ledger" if night.books.is_ledger else books
    return f"{books}, which the hands confirm" if night.session.hands and not differences(night) else books


def _night_json(night: "Night", remarks: list["Remark"]) -> dict[str, object]:
    session, value = night.session, night.session.chip_value
    return {
        "session": session.name,
        "title": session.title,
        "date": session.date and session.date.isoformat(),
        "minutes": session.length // timedelta(minutes=1) if session.length else None,
        "games": night.play.games,
        "hands": session.hands,
        "files": session.files,
        "currency": night.currency,
        "chip_value": value and {"chips": value.chips, "amount": decimal_text(value.amount)},
        "players": [
            {
                "player": result.player,
                "hands": result.hands,
                "buy_in": None if result.buy_in is None else decimal_text(result.buy_in),
                "cash_out": None if result.cash_out is None else decimal_text(result.cash_out),
                "net": decimal_text(result.net),
                "net_from": "books" if result.from_books else "hands",
                "time_charge": decimal_text(result.time_charge),
                "owed": decimal_text(result.owed),
                "balance": decimal_text(result.balance),
            }
            for result in night.results
        ],
        "house": decimal_text(night.house),
        "carried": decimal_text(night.carried),
        "gap": decimal_text(night.gap),
        "findings": [remark_json(remark) for remark in remarks],
    }


def _money(amount: Amount | None, currency: Currency) -> Text:
    return plain("" if amount is None else money_text(amount, currency))
