"""What the Hand and Referee pages both show of a ruling."""

from markupsafe import Markup

from floorcall.dashboard import ui
from floorcall.grammar.notation import house_rule_phrases
from floorcall.grammar.notation.night import FORMAT_NAME
from floorcall.model.ruling import Ruling
from floorcall.reports import markup
from floorcall.reports.excerpts import SourceLines
from floorcall.reports.ruling_page import ruling_page


def verdict_badge(ruling: Ruling) -> Markup:
    return markup.badge(ruling.verdict.capitalize(), ruling.verdict)


def setting(ruling: Ruling) -> Markup:
    """The game and stakes, with the house rules where people chose them."""
    hand = ruling.hand
    rules = house_rule_phrases(hand.rules, hand.currency) if hand.format == FORMAT_NAME else []
    parts = [
        hand.game.title,
        hand.stakes.text(hand.currency),
        ", ".join(rules).replace("rake none", "no rake"),
    ]
    return markup.joined(parts, " · ")


def report_button(ruling: Ruling, lines: SourceLines) -> None:
    ui.download(
        "Download the report",
        lambda: ruling_page([(ruling, lines)]),
        "floorcall-ruling.html",
        "The ruling as one page, to send to the table.",
    )
