"""The journal: each change as the entries that it set or deleted. Undoing one leaves it out of the replay."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from floorcall.store.book.entries import Entries
from floorcall.store.book.files import KeptFile

Patch: TypeAlias = dict[str, dict[str, Any]]
"""For each field of ``Entries``, the new value of each key as JSON holds it, or None for one deleted."""


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    at: str
    summary: str
    details: tuple[str, ...] = ()
    patch: Patch = {}
    undone_after: int | None = None
    """The number of the latest step at the time when this one was undone."""
    final: bool = False
    """Neither it nor any step before it can be undone."""

    @property
    def undone(self) -> bool:
        return self.undone_after is not None


def replayed(steps: Iterable[Step]) -> Entries:
    fields: Patch = defaultdict(dict)
    for step in steps:
        for name, changes in {} if step.undone else step.patch.items():
            for key, value in changes.items():
                fields[name].pop(key, None)  # So that what was set last comes last.
                if value is not None:
                    fields[name][key] = value
    return msgspec.convert(fields, Entries, str_keys=True)


def patch_between(before: Entries, after: Entries) -> Patch:
    patch = {}
    for name, new in asdict(after).items():
        old = getattr(before, name)
        changes = dict.fromkeys(old.keys() - new.keys()) | {
            key: value for key, value in new.items() if old.get(key) != value
        }
        if changes:
            patch[name] = changes
    return msgspec.json.decode(msgspec.json.encode(patch), type=Patch)


def copy_of(entries: Entries) -> Entries:
    return Entries(**{name: dict(values) for name, values in asdict(entries).items()})


def files_named(steps: Iterable[Step]) -> list[KeptFile]:
    """Every file that the steps brought, including those since removed or undone."""
    files = [file for step in steps for file in step.patch.get("files", {}).values() if file]
    return msgspec.convert(files, list[KeptFile])


def texts_named(steps: Iterable[Step]) -> set[str]:
    return {part.text for file in files_named(steps) for part in file.parts}
