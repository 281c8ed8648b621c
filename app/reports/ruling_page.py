"""Rulings as one self-contained HTML page, to send to the table."""

from collections.abc import Iterable

from floorcall.model.money import money_text
from floorcall.model.ruling import Ruling
from floorcall.reports import narration
from floorcall.reports.excerpts import SourceLines
from floorcall.reports.rendering import render
from floorcall.reports.rulebook import page


def ruling_page(hands: Iterable[tuple[Ruling, SourceLines]], summary: str = "") -> str:
    return render(
        "ruling.html", hands=list(hands), summary=summary, narration=narration, page=page, money=money_text
    )
