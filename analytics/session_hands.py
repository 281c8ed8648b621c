"""A session's hands in the order of play."""

import polars as pl

from floorcall.store.nights.strands import hand_number, local_time
from floorcall.store.sessions import Sessions


def in_play_order(hands: pl.LazyFrame) -> pl.LazyFrame:
    return hands.sort("time", hand_number(), "file", "line")


def seats_in_chips(sessions: Sessions, names: list[str]) -> pl.LazyFrame:
    """These sessions' rows of ``players``, with people named and before any chip value."""
    rows = sessions.identities.named(sessions.rows("players", names))
    return sessions.in_one_unit(rows, ("stack", "put_in", "net", "outside_pot", "owed"))


def hand_by_hand(sessions: Sessions, name: str) -> pl.DataFrame:
    """A row for each player and hand, in the session's currency.

    Columns: ``hand`` (from 1), id, number, time, player, ``stack`` (before the hand; null if unknown),
    net, and ``total``, the player's net so far.
    """
    seats = sessions.identities.named(sessions.rows("players", [name]))
    return _numbered(sessions, name, sessions.valued(seats, ("stack", "net")))


def hand_by_hand_in_chips(sessions: Sessions, name: str) -> pl.DataFrame:
    """As ``hand_by_hand``, before any chip value."""
    return _numbered(sessions, name, seats_in_chips(sessions, [name]))


def _numbered(sessions: Sessions, name: str, seats: pl.LazyFrame) -> pl.DataFrame:
    hands = in_play_order(sessions.rows("hands", [name])).select("id", "number").with_row_index("hand", 1)
    return (
        seats.join(hands, on="id")
        .sort("hand", "turn")
        .select("hand", "id", "number", local_time(), "player", "stack", "net")
        .with_columns(total=pl.col("net").cum_sum().over("player"))
        .collect()
    )
