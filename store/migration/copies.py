"""How format version 1 picked among the copies of a hand or of a night's money. None of this may change.

Its tables had only the winners, so this is needed only where they are damaged.
"""

from collections import defaultdict
from collections.abc import Iterable

import polars as pl
from msgspec import Struct

from floorcall.model.records import MovementKind
from floorcall.store.migration.version_1 import Manifest, OldFile
from floorcall.store.tables.copies import IS_HAND, lesser_hands
from floorcall.store.tables.counting import ROW_KEY


def uncounted(copies: pl.LazyFrame, manifest: Manifest) -> pl.DataFrame:
    """``copies`` have the columns of ``with_files``."""
    files = {file.number: file for file in manifest.files}
    withdrawn = pl.LazyFrame(
        [(name, number) for number, file in files.items() for name in file.withdrawn],
        schema={"id": pl.String, "file": pl.Int32},
        orient="row",
    )
    standing = copies.join(withdrawn, on=["id", "file"], how="anti")
    if corrector := {name: number for number in sorted(files) for name in files[number].corrects}:
        standing = standing.filter(pl.col("id").replace_strict(corrector, default=0) <= pl.col("file"))
    hands = standing.filter(IS_HAND).join(lesser_hands(standing).lazy(), on=ROW_KEY, how="anti")
    movements = _current_movements(standing.filter(~IS_HAND).collect(), files).lazy()
    counted = pl.concat([hands.select(ROW_KEY), movements.select(ROW_KEY)])
    return copies.select(ROW_KEY).join(counted, on=ROW_KEY, how="anti").collect()


def share_few_results(one: Iterable[tuple[str, int]], other: Iterable[tuple[str, int]]) -> bool:
    """A correction leaves most results as they were, except between two players."""
    ours, theirs = set(one), set(other)
    telling = [{result for result in results if result[1]} for results in (ours, theirs)]
    return min(len(ours), len(theirs)) >= 3 and 3 * len(telling[0] & telling[1]) < min(map(len, telling))


class _Account(Struct):
    """What one file says of one session's money."""

    name: str
    is_written: bool
    is_log: bool
    recency: tuple[str, int, int]
    entries: set[tuple[str, str]]
    results: set[tuple[str, int]]

    def gives_way_to(self, other: "_Account") -> bool:
        restated = not self.is_written or 2 * len(self.entries & other.entries) >= len(self.entries)
        return restated and other.recency > self.recency and not self.is_another_game(other)

    def is_another_game(self, other: "_Account") -> bool:
        ours, theirs = ({player for player, _ in account.results} for account in (self, other))
        same_people = 2 * len(ours & theirs) > min(len(ours), len(theirs))
        return self.is_written and same_people and share_few_results(self.results, other.results)


def _current_movements(copies: pl.DataFrame, files: dict[int, OldFile]) -> pl.DataFrame:
    outdated, outdated_stacks, games_apart = [], [], []
    copies = copies.with_columns(account=pl.format("{} {} {}", "file", "format", "session_key"))
    for rivals in _rival_accounts(copies, files):
        games_apart += [it.name for it in rivals if any(map(it.is_another_game, rivals))]
        losers = [it for it in rivals if any(map(it.gives_way_to, rivals))]
        outdated += [it.name for it in losers if not it.is_log]
        outdated_stacks += [it.name for it in losers if it.is_log]
    is_in, is_stack = pl.col("account").is_in, pl.col("kind") == MovementKind.STILL_ON_TABLE.value
    return (
        copies.filter(~is_in(outdated), ~(is_in(outdated_stacks) & is_stack))
        .sort(pl.when("handwritten").then(-pl.col("file")).otherwise("file"), "line", "part")
        .filter(pl.col("id").is_first_distinct() | is_in(games_apart))
    )


def _rival_accounts(copies: pl.DataFrame, files: dict[int, OldFile]) -> Iterable[list[_Account]]:
    contested = copies.filter(pl.col("file").n_unique().over("session_key", "format") > 1)
    summaries = contested.group_by("session_key", "format", "file", "account").agg(
        "kind",
        "player",
        "amount",
        latest=pl.col("moment").max().fill_null(""),
        bought=pl.col("amount").filter(pl.col("kind") == MovementKind.BUY_IN.value).sum(),
    )
    accounts = defaultdict(list)
    for key, format_name, number, name, kinds, players, amounts, latest, bought in summaries.iter_rows():
        parts, rows = files[number].parts, zip(kinds, players, amounts, strict=True)
        is_written = any(part.handwritten for part in parts)
        account = _Account(
            name,
            is_written,
            is_log=not is_written and any(part.hands for part in parts),
            recency=("", 0, number) if is_written else (latest, bought, number),
            entries=set(zip(kinds, players, strict=True)),
            results={(player, amount) for kind, player, amount in rows if kind != MovementKind.BUY_IN},
        )
        accounts[key, format_name].append(account)
    return accounts.values()
