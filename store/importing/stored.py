"""Reads kept text again, as it was read at its import: for a hand's full ruling, an export or a rebuild."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from msgspec import Struct

from floorcall.grammar.source import ReadOptions, Source
from floorcall.inputs.sources import Part, format_named
from floorcall.model.errors import FloorcallError
from floorcall.model.house_rules import HouseRules, RuleChanges
from floorcall.model.records import Hand
from floorcall.model.ruling import Ruling
from floorcall.pipeline import read_records, referee_records
from floorcall.store import Snapshot, Store
from floorcall.store.folder import Folder
from floorcall.store.importing.workers import Job
from floorcall.store.manifest import KeptFile, KeptPart, Manifest
from floorcall.store.texts import kept_text

if TYPE_CHECKING:
    import polars as pl

    from floorcall.store.transaction import Transaction

_Settings = TypeVar("_Settings", ReadOptions, HouseRules)
_MOST_CHOICES_SHOWN = 10


class StoredHand(Struct, frozen=True):
    ruling: Ruling
    source: Source
    """Text that holds the hand, and that the ruling's line numbers point into."""


def find_hand(store: Store | Snapshot, wanted: str) -> StoredHand:
    """The explained ruling on the hand with this id or, failing that, this printed number."""
    import polars as pl

    snapshot = store.snapshot() if isinstance(store, Store) else store
    hands = snapshot.table_with_parts("hands").select("id", "number", "file", "line", "part")
    wanted = wanted.strip()
    matches = hands.filter(pl.col("id") == wanted).collect()
    if matches.is_empty():
        matches = hands.filter(pl.col("number") == wanted.removeprefix("#")).collect()
    if matches.is_empty():
        raise FloorcallError(f"no stored hand has the id or number “{wanted}”")
    if matches.height > 1:
        choices = matches.sort("part", "line").tail(_MOST_CHOICES_SHOWN).select("id", "file", "line").rows()
        raise FloorcallError(
            f"{matches.height:,} stored hands have the number {wanted}; give an id, such as:"
            + "".join(f"\n  {hand_id}  ({file}:{line})" for hand_id, file, line in choices)
        )
    return next(_read_again(snapshot, matches, explain=True))


def rulings_of(snapshot: Snapshot, ids: Iterable[str], *, explain: bool = False) -> Iterator[Ruling]:
    """File by file, in each file's own order. Ids that are not stored are left out."""
    import polars as pl

    wanted = pl.LazyFrame({"id": list(ids)}, schema={"id": pl.String})
    hands = snapshot.table_with_parts("hands").select("id", "line", "part")
    for found in _read_again(snapshot, hands.join(wanted, on="id", how="semi").collect(), explain=explain):
        yield found.ruling


def kept_part(folder: Folder, part: KeptPart) -> Part:
    return Part(Source(part.file, kept_text(folder, part), part.first_line), format_named(part.format))


def job_for(folder: Folder, file: KeptFile, part: KeptPart) -> Job:
    return Job(kept_part(folder, part).source, part.format, options_of(file), rules_of(file))


def begin_change(folder: Folder, manifest: Manifest) -> "Transaction":
    from floorcall.store.transaction import Transaction

    return Transaction(folder, manifest, lambda file, part: job_for(folder, file, part).run())


def options_of(file: KeptFile) -> ReadOptions:
    return _converted(file, file.options, ReadOptions)


def rules_of(file: KeptFile) -> RuleChanges:
    rules = _converted(file, file.rules, HouseRules)
    return {name: getattr(rules, name) for name in file.rules}


def _converted(file: KeptFile, fields: dict[str, Any], kind: type[_Settings]) -> _Settings:
    """To pass over a setting that a later release stored would change the rulings in silence."""
    with suppress(msgspec.ValidationError):
        if fields.keys() <= set(kind.__struct_fields__):
            return msgspec.convert(fields, kind)
    raise FloorcallError(
        f"{file.name} was imported with a rule or option that this Floorcall does not know; upgrade Floorcall"
    )


def storable_options(options: ReadOptions) -> dict[str, Any]:
    return {name: value for name, value in msgspec.structs.asdict(options).items() if value is not None}


def storable_rules(changes: RuleChanges) -> dict[str, Any]:
    """As JSON gives them back, so that they compare equal with those kept."""
    return msgspec.json.decode(msgspec.json.encode(dict(changes), order="deterministic"), type=dict[str, Any])


def _read_again(snapshot: Snapshot, hands: "pl.DataFrame", *, explain: bool) -> Iterator[StoredHand]:
    places = {
        part: set(zip(ids, lines, strict=True))
        for part, ids, lines in hands.group_by("part").agg("id", "line").iter_rows()
    }
    for file in snapshot.manifest.files:
        for kept in file.parts:
            if wanted := places.get(kept.number):
                part = kept_part(snapshot.folder, kept)
                yield from _hands_in(part, file, wanted, explain=explain)


def _hands_in(
    part: Part, file: KeptFile, wanted: set[tuple[str, int]], *, explain: bool
) -> Iterator[StoredHand]:
    records = read_records(part, options_of(file))
    if part.format.hand_start:
        records = [
            record for record in records if isinstance(record, Hand) and (record.id, record.line) in wanted
        ]
    for result in referee_records(records, rules_of(file), explain=explain):
        if isinstance(result, Ruling) and (place := (result.hand.id, result.hand.line)) in wanted:
            wanted.remove(place)
            yield StoredHand(result, part.source)
    if wanted:
        raise FloorcallError(
            f"this version of Floorcall reads {part.source.file} differently; run “floorcall rebuild” first"
        )
