"""Where several files hold one hand, or one night's money, decides which copy counts.

The choice depends on the kept files alone, so an import, a removal and a rebuild all arrive at the same one.
"""

from collections import defaultdict
from collections.abc import Iterable

import polars as pl
from msgspec import Struct

from floorcall.model.records import MovementKind
from floorcall.store.manifest import KeptFile

IS_HAND = pl.col("events").is_not_null()
# Sorts first the latest of what people wrote, and then the earliest of what programs wrote.
_ARRIVAL = pl.when("handwritten").then(-pl.col("file")).otherwise("file")
# Between two players, a correction changes every result.
_FEWEST_RESULTS_TO_TELL = 3


class Overruling(Struct, frozen=True, order=True):
    """Two files, by number, that disagree."""

    loser: int
    winner: int


class _Account(Struct):
    """What one file says of one session's money."""

    file: KeptFile
    session_key: str
    format: str
    entries: set[tuple[str, str]]
    """Kinds and players."""
    latest: str
    bought: int
    results: set[tuple[str, int]]

    @property
    def recency(self) -> tuple[str, int, int]:
        """A ledger shows how late it was taken. What a person wrote is as new as its import."""
        if self.file.handwritten:
            return "", 0, self.file.number
        return self.latest, self.bought, self.file.number

    def gives_way_to(self, other: "_Account") -> bool:
        # People also write one night down in two halves, such as the buy-ins and the cash-outs.
        restated = not self.file.handwritten or 2 * len(self.entries & other.entries) >= len(self.entries)
        return restated and other.recency > self.recency and not self.is_another_game(other)

    def is_another_game(self, other: "_Account") -> bool:
        """Rather than the rest of the same night, in which other people would cash out."""
        ours, theirs = ({player for player, _ in account.results} for account in (self, other))
        same_people = 2 * len(ours & theirs) > min(len(ours), len(theirs))
        return self.file.handwritten and same_people and are_different_games(self.results, other.results)


def are_different_games(one: set[tuple[str, int]], other: set[tuple[str, int]]) -> bool:
    """Of two sets of players and results for one day. A correction leaves most of them as they were."""
    if min(len(one), len(other)) < _FEWEST_RESULTS_TO_TELL:
        return False
    telling = [{result for result in results if result[1]} for results in (one, other)]
    return 3 * len(telling[0] & telling[1]) < min(map(len, telling))


def standing(copies: pl.LazyFrame, files: Iterable[KeptFile]) -> pl.LazyFrame:
    """The copies that the files still hold, with the columns ``file`` and ``handwritten``."""
    files = list(files)
    parts = pl.LazyFrame(
        [(part.number, file.number, part.handwritten) for file in files for part in file.parts],
        schema={"part": pl.Int32, "file": pl.Int32, "handwritten": pl.Boolean},
        orient="row",
    )
    withdrawn = pl.LazyFrame(
        [(record_id, file.number) for file in files for record_id in file.withdrawn],
        schema={"id": pl.String, "file": pl.Int32},
        orient="row",
    )
    return copies.join(parts, on="part").join(withdrawn, on=["id", "file"], how="anti")


def uncorrected(copies: pl.LazyFrame, files: Iterable[KeptFile]) -> pl.LazyFrame:
    """Of the standing copies, those that no later file corrects."""
    corrector = {
        record_id: file.number
        for file in sorted(files, key=lambda file: file.number)
        for record_id in file.corrects
    }
    if not corrector:
        return copies
    return copies.filter(pl.col("id").replace_strict(corrector, default=0) <= pl.col("file"))


def best_hands(copies: pl.DataFrame) -> pl.DataFrame:
    """A decided copy; then the latest correction; then the format that came first, and its fullest copy."""
    repeated = copies["id"].is_duplicated()
    arrival_of_format = _ARRIVAL.min().over("id", "format", "handwritten")
    best = (
        copies.filter(repeated)
        .sort(
            ~pl.col("decided"),
            pl.when("handwritten").then(_ARRIVAL).otherwise(arrival_of_format),
            -pl.col("events"),
            "file",
            "line",
            "part",
        )
        .filter(pl.col("id").is_first_distinct())
    )
    return pl.concat([copies.filter(~repeated), best])


def current_movements(
    copies: pl.DataFrame, files: dict[int, KeptFile]
) -> tuple[pl.DataFrame, set[Overruling]]:
    """The movements that count, and the files that gave way to others."""
    outdated, outdated_stacks, games_apart = [], [], []
    overrulings = set()
    for rivals in _rival_accounts(copies, files):
        for account in rivals:
            if any(map(account.is_another_game, rivals)):
                games_apart.append(account)
            newer = [rival for rival in rivals if account.gives_way_to(rival)]
            if newer and account.file.hands and not account.file.handwritten:
                # A game log may lack its early rows, so only its closing stacks go out of date.
                outdated_stacks.append(account)
            elif newer:
                outdated.append(account)
                newest = max(newer, key=lambda rival: rival.recency)
                overrulings.add(Overruling(account.file.number, newest.file.number))
    is_closing_stack = pl.col("kind") == MovementKind.STILL_ON_TABLE.value
    current = (
        copies.filter(~_is_in(outdated), ~(_is_in(outdated_stacks) & is_closing_stack))
        .sort(_ARRIVAL, "line", "part")
        # Like buy-ins in two games of one day have one id, and both count.
        .filter(pl.col("id").is_first_distinct() | _is_in(games_apart))
    )
    return current, overrulings


def _rival_accounts(copies: pl.DataFrame, files: dict[int, KeptFile]) -> Iterable[list[_Account]]:
    """For each session whose money several files of one format give."""
    contested = copies.filter(pl.col("file").n_unique().over("session_key", "format") > 1)
    summaries = contested.group_by("session_key", "format", "file").agg(
        "kind",
        "player",
        "amount",
        latest=pl.col("moment").max().fill_null(""),
        bought=pl.col("amount").filter(pl.col("kind") == MovementKind.BUY_IN.value).sum(),
    )
    accounts = defaultdict(list)
    for key, format, number, kinds, players, amounts, latest, bought in summaries.iter_rows():
        entries = set(zip(kinds, players, strict=True))
        rows = zip(kinds, players, amounts, strict=True)
        results = {(player, amount) for kind, player, amount in rows if kind != MovementKind.BUY_IN}
        accounts[key, format].append(_Account(files[number], key, format, entries, latest, bought, results))
    return accounts.values()


def _is_in(accounts: list[_Account]) -> pl.Expr:
    names = [f"{account.file.number} {account.format} {account.session_key}" for account in accounts]
    return pl.format("{} {} {}", "file", "format", "session_key").is_in(names)
