"""Finding hands and findings. Every row has the ``id``, ``file`` and ``line`` that lead to the text."""

from typing import Literal

import polars as pl
from msgspec import Struct

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.filters import EVERYTHING, Filters
from floorcall.model.findings import Severity
from floorcall.model.money import Amount

PAGE_SIZE = 50

_ABOUT_HAND = ("number", "file", "session", "time", "game", "stakes", "currency", "pot", "verdict")


class Page(Struct, frozen=True):
    rows: pl.DataFrame
    total: int
    """Rows on all pages."""


def search_hands(
    dataset: Dataset,
    filters: Filters = EVERYTHING,
    *,
    least_pot: Amount = 0,
    rule: str | None = None,
    verdict: str | None = None,
    number: str | None = None,
    order: Literal["latest", "biggest"] = "latest",
    offset: int = 0,
    limit: int | None = PAGE_SIZE,
) -> Page:
    """Hands in which any of the filters' players was dealt in, incomplete ones included.

    Beside the hand's own columns come two lists: ``winners``, and the ``rules`` of its findings.
    """
    hands = dataset.hands(filters, with_session=True, undecided=True).filter(pl.col("pot") >= least_pot)
    if rule:
        hands = hands.join(dataset.findings().filter(pl.col("rule") == rule), on="id", how="semi")
    if verdict:
        hands = hands.filter(pl.col("verdict") == verdict)
    if number:
        hands = hands.filter(pl.col("number") == number)
    keys = [pl.col("pot")] if order == "biggest" else []
    hands = hands.select("id", *_ABOUT_HAND, "line", "rake", "dealt_in", "board", order=dataset.play_order)
    page = _page(hands, [*keys, pl.col("order"), pl.col("id")], offset, limit)

    on_page = pl.col("id").is_in(page.rows["id"].to_list())
    winners = dataset.players(only=on_page & (pl.col("won") > 0)).group_by("id")
    rules = dataset.findings().filter(on_page, pl.col("severity") != Severity.NOTE).group_by("id")
    rows = (
        page.rows.lazy()
        .join(winners.agg(winners=pl.col("player").sort()), on="id", how="left", maintain_order="left")
        .join(rules.agg(rules=pl.col("rule").unique().sort()), on="id", how="left", maintain_order="left")
        .with_columns(pl.col("winners", "rules").fill_null([]))
    )
    return Page(rows.collect(), page.total)


def biggest_pots(
    dataset: Dataset, filters: Filters = EVERYTHING, *, limit: int | None = None
) -> pl.DataFrame:
    """Rows as from ``search_hands``, up to ``limit`` of them for each currency."""
    currencies = [filters.currency] if filters.currency or dataset.is_empty else dataset.currencies
    pages = [
        search_hands(dataset, filters.but(currency=currency), order="biggest", limit=limit).rows
        for currency in currencies
    ]
    return pl.concat(pages)


def search_findings(
    dataset: Dataset,
    filters: Filters = EVERYTHING,
    *,
    severity: Severity | None = None,
    open_only: bool = False,
    offset: int = 0,
    limit: int | None = PAGE_SIZE,
) -> Page:
    """Findings with their hands' details, latest first. ``player`` is the name in the hand's text.

    ``decision`` is accepted, dismissed or null. The open disputes are the violations with ``open_only``.
    """
    findings = dataset.findings()
    if severity:
        findings = findings.filter(pl.col("severity") == severity)
    decisions = {
        hand: "accepted" if decision.accepted else "dismissed"
        for hand, decision in dataset.user_data.decisions.items()
    }
    findings = findings.with_columns(
        decision=pl.col("id").replace_strict(decisions, default=None, return_dtype=pl.String)
    )
    if open_only:
        findings = findings.filter(pl.col("decision").is_null())
    hands = dataset.hands(filters, with_session=True, undecided=True)
    found = findings.join(hands.select("id", *_ABOUT_HAND, order=dataset.play_order), on="id")
    found = found.collect().lazy()  # Findings are few, and the page and the total each need all of them.
    return _page(found, [pl.col("order"), pl.col("id"), -pl.col("line"), pl.col("rule")], offset, limit)


def _page(rows: pl.LazyFrame, keys: list[pl.Expr], offset: int, limit: int | None) -> Page:
    """The rows with the greatest keys come first."""
    page = (
        rows.sort(keys, descending=True)
        .slice(0, None if limit is None else offset + limit)
        .collect()[offset:]
        .drop("order")
    )
    return Page(page, rows.select(pl.len()).collect().item())
