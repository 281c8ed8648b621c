"""Finding hands. Every row has the ``id``, ``file`` and ``line`` that lead to the text."""

from typing import Literal

import polars as pl
from msgspec import Struct

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.filters import EVERYTHING, Filters
from floorcall.model.findings import Severity
from floorcall.model.money import Amount

PAGE_SIZE = 50

_COLUMNS = (
    *("id", "number", "file", "line", "session", "time", "game", "stakes", "currency"),
    *("pot", "rake", "verdict", "dealt_in", "board"),
)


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
    findings = dataset.tables.table("findings")
    if rule:
        hands = hands.join(findings.filter(pl.col("rule") == rule), on="id", how="semi")
    if verdict:
        hands = hands.filter(pl.col("verdict") == verdict)
    if number:
        hands = hands.filter(pl.col("number") == number)
    keys = ["pot", "order", "id"] if order == "biggest" else ["order", "id"]
    hands = hands.select(*_COLUMNS, order=dataset.play_order)
    page = _page(hands, keys, offset, limit).drop("order")

    on_page = pl.col("id").is_in(page["id"].to_list())
    winners = dataset.players(only=on_page & (pl.col("won") > 0)).group_by("id")
    rules = findings.filter(on_page, pl.col("severity") != Severity.NOTE).group_by("id")
    rows = (
        page.lazy()
        .join(winners.agg(winners=pl.col("player").sort()), on="id", how="left", maintain_order="left")
        .join(rules.agg(rules=pl.col("rule").unique().sort()), on="id", how="left", maintain_order="left")
        .with_columns(pl.col("winners", "rules").fill_null([]))
    )
    return Page(rows.collect(), hands.select(pl.len()).collect().item())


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


def _page(rows: pl.LazyFrame, keys: list[str], offset: int, limit: int | None) -> pl.DataFrame:
    """The rows with the greatest keys come first."""
    end = None if limit is None else offset + limit
    return rows.sort(keys, descending=True).slice(0, end).collect()[offset:]
