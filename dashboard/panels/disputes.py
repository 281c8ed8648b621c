"""Hands that broke a rule, as a list that leads to each of them."""

from collections.abc import Sequence

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.settling.disputes import FlaggedHand, flagged_hands
from floorcall.dashboard.labels import hand_link, session_title
from floorcall.dashboard.paging import paged_table
from floorcall.dashboard.state import View
from floorcall.model.findings import Rule
from floorcall.reports import markup, session_tables
from floorcall.reports.markup import Column
from floorcall.reports.rulebook import page


def flagged_in(dataset: Dataset, sessions: tuple[str, ...]) -> list[FlaggedHand]:
    """Latest first."""
    return flagged_hands(dataset.sessions, sessions)[::-1]


def rule_badge(rule: str) -> str:
    return markup.badge(markup.explained(rule, page(Rule(rule)).summary), Rule(rule).severity)


def dispute_table(view: View, hands: Sequence[FlaggedHand]) -> None:
    def where(hand: FlaggedHand) -> str:
        return markup.with_detail(
            markup.toned(hand_link(hand.number, hand.id), "strong"), session_title(view, hand.session)
        )

    def owed(hand: FlaggedHand) -> str:
        moves = sorted(hand.owed.items(), key=lambda move: -move[1])
        return markup.joined(
            (markup.joined([name, markup.result(amount, hand.currency)], " ") for name, amount in moves), ", "
        )

    columns = [
        Column("Hand", where, kind="words"),
        Column("Rule", lambda hand: markup.joined(map(rule_badge, hand.rules), " "), kind="words"),
        Column("To put it right", owed, "What accepting the ruling moves.", "words wide"),
        Column("Ruling", session_tables.status_badge),
    ]
    paged_table("disputes_page", hands, columns, size=5)
