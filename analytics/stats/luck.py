"""What players would have won had every all-in paid exactly its odds."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

import numpy as np
import polars as pl

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.expressions import PLAYER
from floorcall.analytics.filters import EVERYTHING, Filters
from floorcall.analytics.stats.equity import can_price, equities
from floorcall.model.cards import Cards
from floorcall.model.games import GAMES
from floorcall.model.money import Amount, apportion

LARGEST_ALL_INS = 300
"""Choosing by the size of the pot takes in most of the money, and has no bearing on who was lucky."""

_ALL_IN_COLUMNS = pl.Schema(
    {"id": pl.String, "player": pl.String, "currency": pl.String, "won": pl.Int64, "expected": pl.Int64}
)


def all_ins(
    dataset: Dataset, filters: Filters = EVERYTHING, *, largest: int | None = LARGEST_ALL_INS
) -> pl.DataFrame:
    """A row for each player in each all-in that can be priced: ``won``, ``expected`` and ``luck``.

    Only the ``largest`` pots of each currency are priced. None prices them all, at a few hundred a second.
    """
    hands = dataset.hands(filters).filter(pl.col("all_in_street").is_not_null(), ~pl.col("flagged"))
    chosen = hands.select("id", "currency", "game", "board", "all_in_street", "pot", "rake").collect()
    if largest is not None:
        chosen = chosen.sort("pot", "id", descending=True).group_by("currency").head(largest)
    contenders = (
        dataset.players(filters, opponents=True)
        .filter(pl.col("claim") > 0, pl.col("id").is_in(chosen["id"].to_list()))
        .sort("turn")
        .group_by("id")
        .agg("player", "cards", "claim", "won")
        .collect()
    )
    rows = []
    for hand in chosen.join(contenders, on="id").iter_rows(named=True):
        # After a cash-out the house holds a player's share, and the cards no longer decide their result.
        if sum(hand["won"]) == hand["pot"] - hand["rake"] and all(hand["cards"]):
            deal = hand["game"], hand["board"] or "", hand["all_in_street"], tuple(hand["cards"])
            expected = _expected(*deal, tuple(hand["claim"]), sum(hand["won"]))
            rows += [
                (hand["id"], player, hand["currency"], won, share)
                for player, won, share in zip(hand["player"], hand["won"], expected, strict=False)
            ]
    priced = pl.DataFrame(rows, _ALL_IN_COLUMNS, orient="row")
    if filters.players:
        priced = priced.filter(pl.col("player").is_in(filters.players))
    return priced.with_columns(luck=pl.col("won") - pl.col("expected")).sort("id", "player")


def luck(
    dataset: Dataset, filters: Filters = EVERYTHING, *, largest: int | None = LARGEST_ALL_INS
) -> pl.DataFrame:
    """A row for each player and currency: ``net_in_hands``, ``all_ins`` priced, ``luck``, ``adjusted``."""
    priced = all_ins(dataset, filters, largest=largest).lazy()
    return (
        dataset.players(filters)
        .group_by(PLAYER)
        .agg(hands=pl.len(), net_in_hands=pl.sum("net"))
        .join(priced.group_by(PLAYER).agg(all_ins=pl.len(), luck=pl.col("luck").sum()), on=PLAYER, how="left")
        .fill_null(0)
        .with_columns(adjusted=pl.col("net_in_hands") - pl.col("luck"))
        .sort(dataset.currency_order, "luck", "player", descending=[False, True, False])
        .collect()
    )


@lru_cache(maxsize=4096)
def _expected(
    game_key: str,
    board_text: str,
    street: int,
    held: tuple[str, ...],
    claims: tuple[Amount, ...],
    paid: Amount,
) -> list[Amount]:
    """Each contender's expected part of what was paid out; nothing if a card is unknown."""
    game = GAMES[game_key]
    hands = [tuple(cards.split()) for cards in held]
    dealt = list(accumulate(game.board))[street]
    # Boards that are still alike at the all-in are runs of one board, with the same odds.
    boards = sorted({tuple(board.split()[:dealt]) for board in board_text.split("/")})
    complete = all(len(hand) == game.hand_size for hand in hands) and all(len(b) == dealt for b in boards)
    if not complete or not all(can_price(game, [*board, *_flat(hands)]) for board in boards):
        return []
    levels = sorted(set(claims))
    pots = [[place for place, claim in enumerate(claims) if claim >= level] for level in levels]
    odds = sum(equities(game, hands, board, pots, dead=tuple(_flat(boards))) for board in boards)
    values = np.diff([0, *levels]) / levels[-1] @ odds
    return apportion(paid, [round(value * 1e12) for value in values])


def _flat(groups: list[Cards]) -> Iterator[str]:
    return (card for group in groups for card in group)
