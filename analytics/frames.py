"""Turns workers' plain columns into the stored tables, adding what Polars works out faster than they can."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from floorcall.analytics.habits import Habit
from floorcall.analytics.tables import GATHERED, REPEATED_FOR_PLAYERS, TABLES, Columns, Kind, TableBuilder
from floorcall.model.records import Movement
from floorcall.model.ruling import Ruling

_DTYPES: dict[Kind, pl.DataType] = {
    Kind.TEXT: pl.String(),
    Kind.FLAG: pl.Boolean(),
    Kind.COUNT: pl.Int32(),
    Kind.MONEY: pl.Int64(),
    Kind.TIME: pl.Datetime("us"),
}

SCHEMAS: dict[str, pl.Schema] = {
    table: pl.Schema({name: _DTYPES[kind] for name, kind in schema.items()})
    for table, schema in TABLES.items()
}


def to_frames(columns: Columns) -> dict[str, pl.DataFrame]:
    """Every stored table, empty or not, with the schema in ``SCHEMAS``."""
    frames = {
        table: pl.DataFrame([_series(name, columns[table][name], kind) for name, kind in schema.items()])
        for table, schema in GATHERED.items()
    }
    hands = frames["hands"]
    frames["players"] = _complete_players(frames["players"], hands)
    action_counts = pl.Series(columns["hands"]["actions"], dtype=pl.Int32)
    frames["actions"] = frames["actions"].with_columns(hands["id"].gather(_row_numbers(action_counts)))
    return {table: frame.select(SCHEMAS[table].names()) for table, frame in frames.items()}


def frames_of(records: Iterable[Ruling | Movement]) -> dict[str, pl.DataFrame]:
    """The tables for records held in memory. Of those that share an id, the first counts."""
    builder = TableBuilder()
    seen = set()
    for record in records:
        record_id = record.id if isinstance(record, Movement) else record.hand.id
        if record_id not in seen:
            seen.add(record_id)
            builder.add(record)
    return to_frames(builder.columns())


def share_of(amount: pl.Expr, weight: pl.Expr, *, within: str) -> pl.Expr:
    """Each row's share of its group's amount. Rounding the running total makes the shares add up exactly."""
    weight = weight.cast(pl.Int128)
    so_far, total = weight.cum_sum().over(within), weight.sum().over(within).clip(lower_bound=1)
    return (amount * so_far // total - amount * (so_far - weight) // total).cast(pl.Int64)


def winners_weight(*, within: str) -> pl.Expr:
    """What each player collected. Where the house kept it all, as after a cash-out, what each staked."""
    staked = pl.when("folded").then(0).otherwise(pl.col("put_in").clip(lower_bound=1))
    return pl.when(pl.col("won").max().over(within) > 0).then("won").otherwise(staked)


def _series(name: str, values: list[Any], kind: Kind) -> pl.Series:
    if kind is Kind.TIME:
        return pl.Series(name, values, pl.Int64).cast(_DTYPES[kind])
    return pl.Series(name, values, _DTYPES[kind])


def _row_numbers(repeats: pl.Series) -> pl.Series:
    """0, 0, 2 for repeats of 2, 0, 1."""
    return pl.select(pl.int_range(len(repeats)).repeat_by(repeats).explode().drop_nulls()).to_series()


def _complete_players(players: pl.DataFrame, hands: pl.DataFrame) -> pl.DataFrame:
    of_hand = hands.select(*REPEATED_FOR_PLAYERS, "rake", "jackpot").with_row_index("hand")
    rake, jackpot = pl.col("rake") - pl.col("jackpot"), pl.col("jackpot")
    net = pl.col("won") + pl.col("outside_pot") - pl.col("put_in")
    return (
        players.hstack(of_hand[_row_numbers(hands["dealt_in"])])
        .with_columns(collected=winners_weight(within="hand"))
        .with_columns(
            *(_habit(habit) for habit in Habit),
            net=pl.when("decided").then(net).otherwise(0),
            rake_paid=share_of(rake, pl.col("collected"), within="hand"),
            jackpot_paid=share_of(jackpot, pl.col("collected"), within="hand"),
            rake_dealt=share_of(rake, pl.col("turn") > 0, within="hand"),
            rake_contributed=share_of(rake, pl.col("put_in") > 0, within="hand"),
            rake_weighted=share_of(rake, pl.col("put_in"), within="hand"),
        )
        .with_columns(pl.col("rake_paid") + pl.col("jackpot_paid"))
    )


def _habit(habit: Habit) -> pl.Expr:
    had_chance = (pl.col("chances") & habit.value) > 0
    return pl.when(had_chance).then((pl.col("taken") & habit.value) > 0).alias(habit.name.lower())
