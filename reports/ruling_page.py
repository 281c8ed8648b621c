"""Rulings as one self-contained HTML page, to send to the table."""

from collections.abc import Iterable

from floorcall.model.ruling import Ruling
from floorcall.reports.excerpts import SourceLines
from floorcall.reports.rendering import render


def ruling_page(hands: Iterable[tuple[Ruling, SourceLines]], summary: str = "") -> str:
    return render("ruling.html", hands=list(hands), summary=summary)
