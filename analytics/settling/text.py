"""A settlement as text for a group chat: short lines, no columns and no markup."""

from collections.abc import Iterator
from datetime import timedelta

from floorcall.analytics.sessions.catalog import Session
from floorcall.analytics.sessions.chips import amount_text, chip_value_text
from floorcall.analytics.settling.payments import EXACT_UP_TO
from floorcall.analytics.settling.settlement import Pool, Settlement
from floorcall.model.money import money_text
from floorcall.model.text import counted, printable


def chat_text(settlement: Settlement) -> str:
    sessions = [night.session for night in settlement.nights]
    paragraphs = [_heading(sessions)]
    for pool in settlement.pools:
        paragraphs += [
            _results(pool, len(settlement.pools) > 1),
            _payments(pool, settlement.banker),
            _left_over(pool),
        ]
    days = {
        session.name: f"{session.date or session.name}: " if len(sessions) > 1 else "" for session in sessions
    }
    paragraphs.append(days[remark.session] + remark.message for remark in settlement.remarks)
    texts = ("\n".join(line.replace("\n", " ") for line in lines) for lines in paragraphs)
    return printable("\n\n".join(filter(None, texts)))


def session_heading(session: Session) -> str:
    """``Friday at the lake house, Fri 6 Mar 2026``."""
    day = f"{session.date:%a} {session.date.day} {session.date:%b %Y}" if session.date else ""
    repeats_day = session.date and session.title in (
        str(session.date),
        f"Game of {session.date.day} {session.date:%B %Y}",
    )
    title = "" if repeats_day else session.title
    return ", ".join(filter(None, (title, day))) or session.name


def length_text(length: timedelta | None) -> str:
    if not length:
        return ""
    hours, minutes = divmod(max(1, round(length / timedelta(minutes=1))), 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m"


def _heading(sessions: list[Session]) -> Iterator[str]:
    if len(sessions) == 1:
        yield session_heading(sessions[0])
        if value := sessions[0].chip_value:
            yield chip_value_text(value)
    else:
        days = sorted({str(session.date) for session in sessions if session.date})
        span = f", {days[0]} to {days[-1]}" if len(days) > 1 else f", {days[0]}" if days else ""
        yield counted(len(sessions), "session") + span


def _results(pool: Pool, name_currency: bool) -> Iterator[str]:
    bare_numbers = money_text(0, pool.currency) == "0"
    yield f"Results in {pool.currency}" if name_currency or bare_numbers else "Results"
    for name, amount in pool.balances.items():
        share = pool.spread.get(name)
        aside = f" (with {money_text(share, pool.currency, signed=True)} spread)" if share else ""
        yield f"{name} {money_text(amount, pool.currency, signed=True)}{aside}"


def _payments(pool: Pool, banker: str | None) -> Iterator[str]:
    if not pool.payments:
        yield "Nobody has anything to pay."
        return
    yield f"Payments, through {banker}" if banker else "Payments"
    for payment in pool.payments:
        yield f"{payment.payer} pays {payment.payee} {amount_text(payment.amount, pool.currency)}"
    if not banker and not pool.fewest:
        yield f"With over {EXACT_UP_TO} people to settle, a slightly shorter list may exist."


def _left_over(pool: Pool) -> Iterator[str]:
    for name, amount in pool.unsettled.items():
        size = amount_text(abs(amount), pool.currency)
        yield (
            f"Not settled: {name} is left {size} short."
            if amount > 0
            else f"Not settled: {name} holds {size} that nobody has claimed."
        )
