"""Sessions' results, rake, payments and warnings as HTML, alike in the dashboard and on the session page."""

from collections.abc import Callable

from markupsafe import Markup

from floorcall.analytics.settling.disputes import FlaggedHand
from floorcall.analytics.settling.remarks import Remark
from floorcall.analytics.settling.results import Night
from floorcall.analytics.settling.settlement import Pool, Settlement
from floorcall.analytics.settling.text import session_heading
from floorcall.reports import markup, tips
from floorcall.reports.markup import Column

_STATUS_TONES = {"open": "warning", "accepted": "legal", "dismissed": "note"}
_MOST_REMARKS = 100
_REMARKS_IN_VIEW = 3

Namer = Callable[[str], str]
"""Draws a player's name."""


def result_columns(night: Night, named: Namer) -> list[Column]:
    """For rows of ``night.results``."""
    currency = night.currency
    adjusted = any(result.balance != result.net for result in night.results)
    return [
        Column("Player", lambda r: named(r.player), kind="words"),
        Column("Hands", lambda r: markup.count(r.hands), kind="number wide"),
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
            tips.RULINGS,
            "number wide",
        ),
        Column(
            "To settle",
            lambda r: markup.result(r.balance if adjusted else None, currency),
            "The net, with accepted rulings and any time charge still to pay.",
        ),
    ]


def rake_columns() -> list[Column]:
    """For rows of ``rake_by_player``."""
    return [
        markup.result_column("Before", "net_before_rake", "The result had the house taken nothing."),
        markup.money_column("Rake paid", "rake_paid", tips.RAKE_PAID),
        markup.money_column("Time", "time_charge", "What the house charged by the half hour."),
        markup.result_column("After", "net_after_rake", "The real result."),
    ]


def status_badge(hand: FlaggedHand) -> Markup:
    return markup.badge(hand.status, _STATUS_TONES[hand.status])


def payments_table(pool: Pool, named: Namer, most: int) -> Markup:
    columns = [
        Column("Who pays", lambda payment: named(payment.payer), kind="words"),
        Column("Whom", lambda payment: named(payment.payee), kind="words"),
        Column("Amount", lambda payment: markup.toned(markup.money(payment.amount, pool.currency), "strong")),
    ]
    drawn = [
        markup.table_of_first(most, pool.payments, columns) or markup.notice("Nobody has anything to pay.")
    ]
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


def is_warning(remark: Remark) -> bool:
    return bool(remark.rule or remark.question) or remark.incomplete


def remark_notices(settlement: Settlement, *, with_questions: bool = True) -> Markup:
    """Warnings first. After the first few, the rest are folded away."""
    sessions = {night.session.name: night.session for night in settlement.nights}
    wanted = (remark for remark in settlement.remarks if with_questions or not remark.question)
    remarks = sorted(wanted, key=lambda remark: (not remark.question, not is_warning(remark)))
    notices = []
    for remark in remarks[:_MOST_REMARKS]:
        where = f"{session_heading(sessions[remark.session])}: " if len(sessions) > 1 else ""
        notices.append(markup.notice(where + remark.message, "warning" if is_warning(remark) else "note"))
    notices.append(markup.and_more(len(remarks) - _MOST_REMARKS))
    if len(remarks) <= _REMARKS_IN_VIEW:
        return markup.joined(notices)
    folded = Markup("<details><summary>{:,} more to know</summary>{}</details>").format(
        len(remarks) - _REMARKS_IN_VIEW, markup.joined(notices[_REMARKS_IN_VIEW:])
    )
    return markup.joined([*notices[:_REMARKS_IN_VIEW], folded])
