"""Sessions as a list, one in detail, and their JSON."""

from datetime import timedelta

from rich.text import Text

from floorcall.analytics.settling.remarks import Remark
from floorcall.analytics.settling.results import Night
from floorcall.analytics.settling.text import length_text, session_heading
from floorcall.model.games import GAMES
from floorcall.model.money import Amount, Currency, decimal_text, money_text
from floorcall.model.text import counted
from floorcall.reports.terminal.output import filled_table, gain_or_loss, messages, plain, results
from floorcall.store.chips import amount_text, chip_value_text


def print_list(shown: list[Night], total: int) -> None:
    numbers = ["Length", "Hands", "Players", "Top result"]
    grid = filled_table(counted(total, "session"), ["Session", "Title"], numbers, list(map(_list_row, shown)))
    grid.columns[0].no_wrap = True
    results.print(grid)
    if len(shown) < total:
        messages.print(f"These are the latest {len(shown)}; --top 0 shows them all.")
    if any(night.is_in_doubt for night in shown):
        messages.print(
            "! The money does not add up, the records disagree, or a question about the night is open."
        )
        messages.print("  To see why: floorcall sessions SESSION")


def _list_row(night: Night) -> list[Text]:
    session, top = night.session, night.results[:1]
    return [
        plain(session.name) + plain(" !" if night.is_in_doubt else "", "bold yellow"),
        plain(session.title),
        plain(length_text(session.length)),
        plain(f"{session.hands:,}" if session.hands else ""),
        plain(f"{len(night.results):,}"),
        plain(f"{top[0].player} ") + gain_or_loss(top[0].net, night.currency) if top else Text(),
    ]


def print_night(night: Night, remarks: list[Remark]) -> None:
    session, currency = night.session, night.currency
    facts = [
        session.name,
        length_text(session.length),
        counted(session.hands, "hand") if session.hands else "",
        ", ".join(GAMES[key].title for key in night.hand_totals.games),
        chip_value_text(session.chip_value) if session.chip_value else f"in {currency}",
    ]
    results.print(plain(session_heading(session), "bold"), soft_wrap=True)
    results.print(plain(" · ".join(filter(None, facts))), soft_wrap=True)

    rows = [
        [
            plain(result.player),
            plain(f"{result.hands:,}" if session.hands else ""),
            _money(result.buy_in, currency),
            _money(result.cash_out, currency),
            gain_or_loss(result.net, currency),
            _money(result.time_charge or None, currency),
            gain_or_loss(result.owed, currency) if result.owed else Text(),
        ]
        for result in night.results
    ]
    numbers = ["Hands", "Buy-ins", "Cash-out", "Net", "Time charge", "Rulings"]
    results.print(filled_table("", ["Player"], numbers, rows))

    if night.house:
        results.print(plain(f"The house is due {amount_text(night.house, currency)}."))
    results.print(f"Results are from {_source(night)}.")
    for file in session.files:
        results.print(plain(f"  {file}", "dim"), soft_wrap=True)
    for remark in remarks:
        label = plain(f"warning[{remark.rule}]", "bold yellow") if remark.rule else plain("note", "bold")
        results.print(label + plain(f": {remark.message}"))


def _source(night: Night) -> str:
    if not night.books.has_results:
        return "the hands"
    if night.books.is_ledger:
        books = "the ledger"
    elif any(result.buy_in for result in night.results):
        books = "the buy-ins and cash-outs"
    else:
        books = "the written nets"
    return f"{books}, which the hands confirm" if night.session.hands and not night.differences else books


def night_json(night: Night, remarks: list[Remark]) -> dict[str, object]:
    session, value = night.session, night.session.chip_value
    return {
        "session": session.name,
        "title": session.title,
        "date": session.date and session.date.isoformat(),
        "hours": round(session.length / timedelta(hours=1), 4) if session.length else None,
        "games": night.hand_totals.games,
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


def remark_json(remark: Remark) -> dict[str, object]:
    severity = remark.rule.severity if remark.rule else "note"
    return {"session": remark.session, "rule": remark.rule, "severity": severity, "message": remark.message}


def _money(amount: Amount | None, currency: Currency) -> Text:
    return plain("" if amount is None else money_text(amount, currency))
