"""A session's results, payments and warnings as HTML, alike in the dashboard and on the session page."""

from collections.abc import Callable

from markupsafe import Markup

from floorcall.analytics.settling.results import Night
from floorcall.analytics.settling.settlement import Pool, Settlement
from floorcall.analytics.settling.text import session_heading
from floorcall.reports import markup
from floorcall.reports.markup import Column

Namer = Callable[[str], str]
"""Draws a player's name."""


def result_columns(night: Night, named: Namer) -> list[Column]:
    """For rows of ``night.results``."""
    currency = night.currency
    adjusted = any(result.balance != result.net for result in night.results)
    return [
        Column("Player", lambda r: named(r.player), kind="words"),
        Column("Hands", lambda r: markup.number(r.hands or None), kind="number wide"),
        Column("Bought in", lambda r: markup.money(r.buy_in, currency), "All buy-ins and rebuys."),
        Column(
            "Cashed out",
            lambda r: markup.money(r.cash_out, currency),
            "Chips still on the table included. With no cash-out on record, it is what the hands leave.",
            "number wide" if adjusted else "number",
        ),
        Column("Net", lambda r: markup.result(r.net, currency), "Won or lost, as it was paid at the table."),
        Column(
            "Time charge",
            lambda r: markup.money(r.time_charge or None, currency),
            "What the house charges by the half hour.",
            "number wide",
        ),
        Column(
            "Rulings",
            lambda r: markup.result(r.owed or None, currency),
            "What accepted rulings move.",
            "number wide",
        ),
        Column(
            "To settle",
            lambda r: markup.result(r.balance if adjusted else None, currency),
            "The net, with accepted rulings and any time charge still to pay.",
        ),
    ]


def payments_table(pool: Pool, named: Namer, most: int | None = None) -> Markup:
    columns = [
        Column("Who pays", lambda payment: named(payment.payer), kind="words"),
        Column("Whom", lambda payment: named(payment.payee), kind="words"),
        Column("Amount", lambda payment: markup.toned(markup.money(payment.amount, pool.currency), "strong")),
    ]
    shown = pool.payments[:most]
    drawn = [markup.table(shown, columns) if shown else markup.notice("Nobody has anything to pay.")]
    if rest := len(pool.payments) - len(shown):
        drawn.append(markup.notice(f"And {rest:,} more, too many to list here."))
    for name, amount in pool.unsettled.items():
        text = (
            "Not settled: {} is left {} short."
            if amount > 0
            else "Not settled: {} holds {} that nobody has claimed."
        )
        drawn.append(
            markup.notice(Markup(text).format(name, markup.money(abs(amount), pool.currency)), "warning")
        )
    return markup.joined(drawn)


def remark_notices(settlement: Settlement, *, warnings_only: bool = False) -> list[Markup]:
    sessions = {night.session.name: night.session for night in settlement.nights}
    return [
        markup.notice(
            f"{session_heading(sessions[remark.session])}: {remark.message}"
            if len(sessions) > 1
            else remark.message,
            "warning" if remark.rule else "note",
        )
        for remark in sorted(settlement.remarks, key=lambda remark: not remark.rule)
        if remark.rule or not warnings_only
    ]
