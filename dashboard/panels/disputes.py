"""Hands that broke a rule, as a list that leads to each of them."""

from collections.abc import Sequence

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.settling.disputes import FlaggedHand, flagged_hands
from floorcall.dashboard import ui, url
from floorcall.dashboard.state import View
from floorcall.model.findings import Rule
from floorcall.reports import markup
from floorcall.reports.markup import Column
from floorcall.reports.rulebook import page

_TONES = {"open": "warning", "accepted": "legal", "dismissed": "note"}


def flagged_in(dataset: Dataset, sessions: tuple[str, ...]) -> list[FlaggedHand]:
    """Latest first."""
    return flagged_hands(dataset.sessions, sessions)[::-1]


def rule_badge(rule: str) -> str:
    return markup.badge(markup.explained(rule, page(Rule(rule)).summary), Rule(rule).severity)


def dispute_table(view: View, hands: Sequence[FlaggedHand], *, with_status: bool) -> None:
    def where(hand: FlaggedHand) -> str:
        link = markup.link(f"Hand {hand.number}", url.address("hand", id=hand.id))
        return markup.with_detail(link, ui.session_title(view, hand.session))

    def owed(hand: FlaggedHand) -> str:
        moves = sorted(hand.owed.items(), key=lambda move: -move[1])
        return markup.joined(
            (markup.joined([name, markup.result(amount, hand.currency)], " ") for name, amount in moves), ", "
        )

    columns = [
        Column("Hand", where, kind="words"),
        Column("Rule", lambda hand: markup.joined(map(rule_badge, hand.rules), " "), kind="words"),
        Column("To put it right", owed, "What accepting the ruling moves.", "words wide"),
        Column("Ruling", lambda hand: markup.badge(hand.status, _TONES[hand.status]) if with_status else ""),
    ]
    ui.paged_table("disputes_page", hands, columns, size=5)
