"""How people play. Each figure is a percentage, kept beside its count and its chances."""

from collections.abc import Iterable, Sequence

import polars as pl

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.expressions import PLAYER, percent, ratio
from floorcall.analytics.filters import EVERYTHING, Filters

HABITS: dict[str, tuple[str, str]] = {
    "vpip": ("VPIP", "Hands in which they chose to put money in during the first round."),
    "pfr": ("PFR", "Hands in which they raised in the first round, of those in which they could."),
    "three_bet": ("3-bet", "Re-raises of the first raise, of the times they could."),
    "fold_to_three_bet": ("Fold to 3-bet", "Folds after making the first raise and being re-raised."),
    "steal": ("Steal", "Raises when folded to in the cutoff, on the button or in the small blind."),
    "fold_to_steal": ("Fold to steal", "Folds in a blind to a steal that nobody else had called."),
    "c_bet": ("C-bet", "Bets on the flop as the first round's last raiser, when nobody had bet yet."),
    "fold_to_c_bet": ("Fold to c-bet", "Folds to a c-bet that nobody had raised."),
    "wtsd": ("WTSD", "Showdowns reached, of the flops they saw."),
    "won_at_showdown": ("W$SD", "Showdowns at which they won any money."),
    "wwsf": ("WWSF", "Hands in which they won any money, of the flops they saw."),
}
FIGURES = HABITS | {
    "aggression_frequency": ("AFq", "Bets and raises after the first round, of all moves but checks."),
    "aggression_factor": ("AF", "Bets and raises for each call, after the first round."),
}
"""Each figure's column, with its usual label and what it means."""


def style(dataset: Dataset, filters: Filters = EVERYTHING, by: Sequence[str] = PLAYER) -> pl.DataFrame:
    """A row for each player and currency: ``hands``, each of FIGURES, and ``…_count`` and ``…_chances``.

    With ``by=["currency"]`` it is the whole group's style, to hold a player against.
    """
    bets, calls = pl.col("later_bets"), pl.col("later_calls")
    folds = pl.col("folded") & (pl.col("last_street") > 0)
    return (
        dataset.players(filters)
        .group_by(by)
        .agg(*tallies(HABITS), bets.sum(), calls.sum(), later_folds=folds.sum(), hands=pl.len())
        .select(
            *by,
            "hands",
            *rates(HABITS),
            aggression_frequency=percent(bets, bets + calls + pl.col("later_folds")),
            aggression_factor=ratio(bets, calls),
            later_bets=bets,
            later_calls=calls,
            later_folds="later_folds",
        )
        .sort("hands", *by, descending=[True, *(False for _ in by)])
        .collect()
    )


def tallies(habits: Iterable[str]) -> list[pl.Expr]:
    """Aggregates each habit into its count and its chances."""
    names = list(habits)
    return [pl.col(names).sum().name.suffix("_count"), pl.col(names).count().name.suffix("_chances")]


def rates(habits: Iterable[str]) -> list[pl.Expr]:
    """Selects each tallied habit as its percentage, count and chances."""
    columns = []
    for habit in habits:
        count, chances = pl.col(f"{habit}_count"), pl.col(f"{habit}_chances")
        columns += [percent(count, chances).alias(habit), count, chances]
    return columns
