"""Each player's part in each session, where figures from hands meet results from buy-ins and cash-outs."""

from datetime import timedelta
from fractions import Fraction

import polars as pl

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.expressions import PLAYER, hours_spanned
from floorcall.analytics.filters import Filters
from floorcall.analytics.sessions.chips import worth_of
from floorcall.analytics.settling.results import Night
from floorcall.model.money import Amount

HANDS_AN_HOUR = 30
"""A live table's pace, assumed for a time charge where the record gives no times."""

_OUTSIDE_HANDS = ("owed", "time_charge", "to_pay_house")
_KEYS = ("session", *PLAYER)
_RECONCILED = pl.Schema(
    dict.fromkeys(_KEYS, pl.String)
    | dict.fromkeys(("net", *_OUTSIDE_HANDS), pl.Int64)
    | {"half_hours": pl.Int32, "hours_by_books": pl.Float64}
)


def attendance(dataset: Dataset, filters: Filters) -> pl.LazyFrame:
    """A row for each session and player: the columns of ``player_totals``, ``hours`` and ``half_hours``.

    Online players share sessions by the million, so ask this only about the players who will be shown.
    """
    sums = _sums({})
    played = dataset.players(filters, with_session=True).group_by(_KEYS).agg(**sums, hours=hours_spanned())
    hours = pl.col("hours").fill_null(pl.col("hands") / HANDS_AN_HOUR)
    return _with_nets(
        played.join(_reconciled(dataset, filters), on=_KEYS, how="full", coalesce=True)
        .with_columns(
            pl.col(*sums, *_OUTSIDE_HANDS).fill_null(0), hours=pl.coalesce("hours", "hours_by_books")
        )
        .with_columns(
            net=pl.coalesce("net", "net_in_hands"),
            half_hours=pl.coalesce("half_hours", (hours * 2).ceil().cast(pl.Int32)),
        )
    )


def player_totals(dataset: Dataset, filters: Filters, **sums: pl.Expr) -> pl.DataFrame:
    """A row for each player and currency, with any further ``sums`` over their rows of ``players``.

    ``net`` is as paid at the table: ``net_in_hands``, but from buy-ins and cash-outs where a session has
    them. ``net_after_rake`` also takes off a ``time_charge`` that was paid apart. ``net_before_rake`` adds
    back all that the house took. What accepted rulings move is kept apart, in ``owed``.
    """
    sums = _sums(sums)
    totals = dataset.players(filters).group_by(PLAYER).agg(**sums)
    corrections = ("off_hands", *_OUTSIDE_HANDS)
    if names := tuple(night.session.name for night in dataset.nights(filters)):
        nights = attendance(dataset, filters.but(sessions=names))
        nights = nights.with_columns(off_hands=pl.col("net") - pl.col("net_in_hands"))
        by_player = nights.group_by(PLAYER).agg(pl.col(corrections).sum())
        totals = totals.join(by_player, on=PLAYER, how="full", coalesce=True)
    else:
        totals = totals.with_columns(pl.lit(0, pl.Int64).alias(name) for name in corrections)
    totals = totals.with_columns(pl.col(*sums, *corrections).fill_null(0))
    return _with_nets(totals.with_columns(net=pl.col("net_in_hands") + pl.col("off_hands"))).collect()


def chip_worth(night: Night) -> Fraction:
    return worth_of(night.session.chip_value) if night.session.chip_value else Fraction(1)


def half_hourly_charge(night: Night) -> Amount:
    return round(night.session.time_charge * chip_worth(night))


def _sums(further: dict[str, pl.Expr]) -> dict[str, pl.Expr]:
    return {"hands": pl.len(), "net_in_hands": pl.sum("net"), "rake_paid": pl.sum("rake_paid"), **further}


def _with_nets(rows: pl.LazyFrame) -> pl.LazyFrame:
    after = pl.col("net") - pl.col("to_pay_house")
    return rows.with_columns(
        net_after_rake=after, net_before_rake=after + pl.col("rake_paid") + pl.col("time_charge")
    )


def _reconciled(dataset: Dataset, filters: Filters) -> pl.LazyFrame:
    rows = []
    for night in dataset.nights(filters):
        rate = half_hourly_charge(night)
        for result in night.results:
            wanted = not filters.players or result.player in filters.players
            # Someone seen only in a hand that was never finished has no result.
            if wanted and (result.hands or result.from_books or result.buy_in is not None):
                money = result.net, result.owed, result.time_charge, result.to_pay_house
                half_hours = round(result.time_charge / rate) if rate else None
                spent = night.time_spent(result.player)
                hours = spent / timedelta(hours=1) if spent else None
                rows.append((night.session.name, result.player, night.currency, *money, half_hours, hours))
    return pl.LazyFrame(rows, _RECONCILED, orient="row")
