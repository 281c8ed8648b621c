"""Records what users enter. Names may be given in any way that ``find`` accepts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

import polars as pl
from msgspec.structs import replace

from floorcall.model.errors import FloorcallError
from floorcall.model.money import MAX_DIGITS, UNIT
from floorcall.store import Store
from floorcall.store.chips import worth_of
from floorcall.store.people import merging
from floorcall.store.people.identities import Identities
from floorcall.store.sessions import Session, Sessions, chip_entries, per_chip_in_hands
from floorcall.store.user_data import ChipValue, Decision, UserData


def merge_players(store: Store, players: Sequence[str], new_name: str | None = None) -> str:
    """Makes them one person, and returns that person's name. Refused for two who sat in one hand."""
    identities = Identities(store.snapshot())
    names = [identities.find(player) for player in players]
    _change_people(store, lambda now: merging.merged(now, list(map(now.find, names)), new_name))
    return Identities(store.snapshot()).find(new_name or names[0])


def rename_player(store: Store, player: str, new_name: str) -> None:
    _change_people(store, lambda now: merging.renamed(now, now.find(player), new_name))


def split_player(
    store: Store, player: str, nicknames_or_ids: Sequence[str] = (), new_name: str | None = None
) -> list[str]:
    """Makes those nicknames or ids someone else or, with none, undoes the player's merges.

    Returns the names of the people who result.
    """
    if new_name is not None and not nicknames_or_ids:
        raise FloorcallError("say which nickname or id is to take the new name")
    before = Identities(store.snapshot())
    person = before.people[before.find(player)]
    if nicknames_or_ids:
        _change_people(
            store, lambda now: merging.split_off(now, now.find(player), nicknames_or_ids, new_name)
        )
    else:
        _change_people(store, lambda now: merging.unmerged(now, now.find(player)))
    keys = {alias.key for alias in person.aliases}
    after = Identities(store.snapshot()).people.values()
    return [other.name for other in after if any(alias.key in keys for alias in other.aliases)]


def value_chips(store: Store, sessions: Iterable[str], value: ChipValue | None) -> list[str]:
    """Says what a chip was worth in these sessions, or with None forgets it. Returns their names."""
    known = Sessions(store.snapshot())
    chosen = [known.by_name[known.find(text)] for text in sessions]
    for session in chosen:
        if not session.takes_chip_value:
            raise FloorcallError(
                f"{session.name} was played in {session.currency}, so it takes no chip value"
            )
    return _set_chip_values(store, known, [(session, value) for session in chosen])


def value_chips_of_records(store: Store, ids: pl.LazyFrame, value: ChipValue) -> list[str]:
    """Values the chips that these hands and movements count, in whichever of their sessions take a value."""
    sessions = Sessions(store.snapshot())
    tables = (sessions.rows(name).join(ids, on="id", how="semi") for name in ("hands", "movements"))
    numbers = set(pl.concat(rows.select("part") for rows in tables).unique().collect()["part"])
    values = []
    for session in sessions.by_name.values():
        parts = [part for part in session.parts if part.number in numbers]
        if parts and session.takes_chip_value:
            of_ledger = all(part.is_ledger for part in parts)
            values.append((session, per_chip_in_hands(session.parts, value) if of_ledger else value))
    return _set_chip_values(store, sessions, values)


def decide(store: Store, hand_id: str, decision: Decision | None) -> None:
    """Accepts or dismisses a hand's ruling, or with None reopens it."""

    def change(data: UserData) -> UserData:
        others = {key: entry for key, entry in data.decisions.items() if key != hand_id}
        return replace(data, decisions=others if decision is None else others | {hand_id: decision})

    store.change_user_data(change)


def _change_people(store: Store, change: Callable[[Identities], dict[str, str]]) -> None:
    # Worked out under the store's lock, so that two changes at once do not undo each other.
    store.change_user_data(lambda data: replace(data, people=change(Identities(store.snapshot()))))


def _refuse_absurd(sessions: Sessions, worths: Mapping[str, Fraction]) -> None:
    """Beyond the amounts that a record may hold, sums would overflow in every report."""
    amounts = (
        sessions.rows(table, worths).select("session", amount=pl.col(column).abs())
        for table, column in (("hands", "pot"), ("players", "stack"), ("movements", "amount"))
    )
    for name, largest in pl.concat(amounts).group_by("session").max().collect().iter_rows():
        if (largest or 0) * worths[name] >= 10**MAX_DIGITS * UNIT:
            raise FloorcallError(
                f"that chip value is too large for {name}: an amount may have at most {MAX_DIGITS} digits"
            )


def _set_chip_values(
    store: Store, sessions: Sessions, values: Sequence[tuple[Session, ChipValue | None]]
) -> list[str]:
    _refuse_absurd(sessions, {session.name: worth_of(value) for session, value in values if value})

    def change(data: UserData) -> UserData:
        entries = dict(data.chip_values)
        for session, value in values:
            for part in session.parts:
                entries.pop(part.chip_key, None)
            entries |= chip_entries(session, value) if value else {}
        return replace(data, chip_values=entries)

    if values:
        store.change_user_data(change)
    return [session.name for session, _ in values]
