"""Merging, renaming and splitting people. Each returns what ``Entries.people`` should become."""

from collections.abc import Iterable, Sequence

import polars as pl

from floorcall.model.errors import FloorcallError
from floorcall.model.records import MovementKind
from floorcall.model.text import counted, printable
from floorcall.store.people.identities import HOUSE, Alias, Identities, default_name, folded, unused_name
from floorcall.store.sessions import Sessions

_LONGEST_NAME = 80


def merged(identities: Identities, names: Sequence[str], new_name: str | None = None) -> dict[str, str]:
    """The people become one, under the first name unless a new one is given."""
    if len(set(names)) < 2:
        raise FloorcallError(f"those are all {names[0]} already: a merge takes two different players")
    together = identities.hands_together(names)
    if not together.is_empty():
        one, other, file, line, hands = together.row(0)
        raise FloorcallError(
            f"{one} and {other} cannot be one person: they sat in {counted(hands, 'hand')} together, "
            f"such as {file}:{line}"
        )
    name = names[0] if new_name is None else _checked(identities, new_name, replacing=names)
    return _under_one_name(identities, names, name)


def nights_together(sessions: Sessions, names: Sequence[str]) -> int:
    """The number of nights on which one record has money for two or more of these people.

    They are then likely to be different people, whose results a merge would add together.
    """
    movements = sessions.rows("movements")
    theirs = sessions.identities.named(movements.filter(pl.col("kind") != MovementKind.RAKE)).filter(
        pl.col("player").is_in(list(names))
    )
    shared = theirs.group_by("session", "strand").agg(pl.n_unique("player")).filter(pl.col("player") > 1)
    return shared.collect()["session"].n_unique()


def renamed(identities: Identities, name: str, new_name: str) -> dict[str, str]:
    return _under_one_name(identities, [name], _checked(identities, new_name, replacing=[name]))


def unmerged(identities: Identities, name: str) -> dict[str, str]:
    """Forgets every merge, rename and split that made this person."""
    entered = identities.tables.entries.people
    if name not in entered.values():
        person = identities.people[name]
        if len(person.aliases) == 1:
            raise FloorcallError(f"{name} has only ever had one name, so there is nothing to split")
        choices = ", ".join(dict.fromkeys([*person.nicknames, *person.ids]))
        raise FloorcallError(f"{name} was never merged. Say which nickname or id is someone else: {choices}")
    return {key: person for key, person in entered.items() if person != name}


def split_off(
    identities: Identities, name: str, nicknames_or_ids: Iterable[str], new_name: str | None = None
) -> dict[str, str]:
    """The person's aliases with these nicknames or ids become someone else."""
    person = identities.people[name]
    leaving = []
    for text in nicknames_or_ids:
        found = [alias for alias in person.aliases if text in (alias.nickname, alias.player_id)] or [
            alias for alias in person.aliases if folded(text) == folded(alias.nickname)
        ]
        if not found:
            known = ", ".join([*person.nicknames, *person.ids])
            raise FloorcallError(f"{name} has no nickname or id “{text}”, only {known}")
        leaving += found
    staying = [alias for alias in person.aliases if alias not in leaving]
    if not staying:
        raise FloorcallError(f"that would leave nothing of {name}: name only what is someone else")

    taken = set(map(folded, identities.people))
    if new_name is None:
        usual = default_name(leaving[0])
        new_name = unused_name(usual, taken) if folded(usual) in taken else usual
    else:
        new_name = _checked(identities, new_name, replacing=[])
    entered = _entries(identities, staying, name, identities.tables.entries.people)
    return _entries(identities, leaving, new_name, entered)


def _under_one_name(identities: Identities, names: Sequence[str], name: str) -> dict[str, str]:
    # Entries for files that were removed follow too, in case those files come back.
    entered = {key: name if old in names else old for key, old in identities.tables.entries.people.items()}
    aliases = [alias for old in names for alias in identities.people[old].aliases]
    return _entries(identities, aliases, name, entered)


def _entries(
    identities: Identities, aliases: list[Alias], name: str, entered: dict[str, str]
) -> dict[str, str]:
    """Names whole accounts where it can, so that an id's future nicknames follow."""
    chosen = set(aliases)
    shared = {a.account for person in identities.people.values() for a in person.aliases if a not in chosen}
    replaced = {alias.key for alias in aliases}
    kept = {key: person for key, person in entered.items() if key not in replaced}
    return kept | {alias.key if alias.account in shared else alias.account: name for alias in aliases}


def _checked(identities: Identities, text: str, replacing: Sequence[str]) -> str:
    name = " ".join(text.split())
    if not name or len(name) > _LONGEST_NAME or printable(name) != name:
        raise FloorcallError(f"a name needs 1 to {_LONGEST_NAME} printable characters")
    if folded(name) == folded(HOUSE):
        raise FloorcallError(f"“{HOUSE}” is kept for whoever is owed the rake: choose another name")
    for other in identities.people:
        if folded(other) == folded(name) and other not in replacing:
            raise FloorcallError(
                f"there is already a player called {other}. If they are one person, merge them"
            )
    return name
