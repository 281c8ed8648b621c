"""Flagged hands, and what the table has made of each ruling."""

from collections import Counter
from collections.abc import Iterable

import polars as pl
from msgspec import Struct

from floorcall.analytics.sessions.catalog import Sessions
from floorcall.analytics.store.user_data import Decision
from floorcall.model.errors import FloorcallError
from floorcall.model.findings import Severity
from floorcall.model.money import Amount, Currency
from floorcall.model.text import listed


class FlaggedHand(Struct, frozen=True):
    id: str
    number: str
    session: str
    currency: Currency
    rules: list[str]
    """Those it violates."""
    owed: dict[str, Amount]
    decision: Decision | None

    @property
    def status(self) -> str:
        return "open" if self.decision is None else "accepted" if self.decision.accepted else "dismissed"


def flagged_hands(sessions: Sessions, names: Iterable[str] | None = None) -> list[FlaggedHand]:
    """The illegal hands of these sessions, or of all, oldest first."""
    names = None if names is None else list(names)
    hands = sessions.valued(sessions.rows("hands", names).filter("flagged"), ["pot"]).sort(
        "time", "file", "line"
    )
    seats = sessions.identities.named(sessions.rows("players", names).filter("flagged", pl.col("owed") != 0))
    moves = sessions.valued(seats, ["owed"]).sort("turn").select("id", "player", "owed").collect()
    findings = sessions.tables.table("findings").filter(severity=Severity.VIOLATION).sort("line")
    rules = findings.select("id", "rule").unique(maintain_order=True).collect().rows_by_key("id")

    owed: dict[str, Counter[str]] = {}
    for hand_id, player, amount in moves.iter_rows():
        owed.setdefault(hand_id, Counter())[player] += amount
    decisions = sessions.tables.user_data.decisions
    return [
        FlaggedHand(
            hand_id,
            number,
            session,
            currency,
            [rule for (rule,) in rules[hand_id]],
            dict(owed.get(hand_id, {})),
            decisions.get(hand_id),
        )
        for hand_id, number, session, currency in hands.select("id", "number", "session", "currency")
        .collect()
        .iter_rows()
    ]


def find_flagged(sessions: Sessions, hand: str, session: str | None = None) -> FlaggedHand:
    """The flagged hand that a user means by its id or number."""
    flagged = flagged_hands(sessions, None if session is None else [sessions.find(session)])
    found = [one for one in flagged if one.id == hand] or [
        one for one in flagged if one.number == hand.lstrip("#")
    ]
    if not found:
        raise FloorcallError(
            f"no flagged hand has the number or id “{hand}”. `floorcall disputes` lists them."
        )
    if len(found) > 1:
        names = list(dict.fromkeys(one.session for one in found))
        choice = (
            f"--session {listed(names[-5:], 'or')}"
            if len(names) > 1
            else f"its id, {listed((one.id for one in found), 'or')}"
        )
        raise FloorcallError(f"{len(found)} flagged hands have the number {hand}: give {choice}")
    return found[0]
