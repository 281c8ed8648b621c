"""The nights in a store: which records belong to each, what it is called and what its chips are worth."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import cached_property, partial
from hashlib import sha256
from itertools import permutations

import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from floorcall.model.errors import FloorcallError
from floorcall.model.money import CHIPS, PLAY_MONEY, UNIT, Amount, Currency
from floorcall.model.text import listed
from floorcall.store import Snapshot
from floorcall.store.chips import chip_value, round_together, smallest_coin, worth_of
from floorcall.store.nights.matching import Pairing, pair_up
from floorcall.store.nights.strands import SLOT_COLUMNS, Strand, ledger_unit, read_parts, with_slot
from floorcall.store.people.identities import Identities, Tables, folded
from floorcall.store.user_data import ChipValue

_TAG_LENGTH = 3
_TABLE_SCHEMA: dict[str, type[pl.DataType]] = {
    "session": pl.String,
    "title": pl.String,
    "date": pl.Date,
    "start": pl.Datetime,
    "end": pl.Datetime,
    "currency": pl.String,
    "format": pl.String,
    "hands": pl.Int32,
}


class Lookalike(Struct, frozen=True, order=True):
    """Another session whose results suggest that it is the same night."""

    session: str
    same_names: bool


class Session(Struct, frozen=True):
    name: str
    """The date and a short tag, such as ``2026-03-06-3fa``. Importing other nights never changes it."""
    parts: tuple[Strand, ...]
    """One with hands comes first, if any has them."""
    chip_value: ChipValue | None
    """Of a chip as the hands count them, or else as the ledger does."""
    lookalikes: tuple[Lookalike, ...] = ()

    @property
    def title(self) -> str:
        return next((part.title for part in self.parts if part.title), "")

    @property
    def start(self) -> datetime | None:
        return min((part.start for part in self.timed_parts if part.start), default=None)

    @property
    def end(self) -> datetime | None:
        return max((part.end for part in self.timed_parts if part.end), default=None)

    @property
    def date(self) -> date | None:
        return _day_of(self.parts)

    @property
    def length(self) -> timedelta | None:
        """None if unknown. A start on the stroke of midnight is a date that was given without a time."""
        if not (self.start and self.end) or self.start == self.end or self.start.time() == time.min:
            return None
        return self.end - self.start

    @property
    def hands(self) -> int:
        """Those that count in results."""
        return sum(part.decided_hands for part in self.parts)

    @property
    def is_handwritten(self) -> bool:
        return self.parts[0].is_handwritten

    @property
    def begins_at(self) -> int | None:
        """The number of the first hand, if earlier ones are missing."""
        with_hands = [part for part in self.parts if part.hands]
        late = all(part.begins_late for part in with_hands)
        return min((part.first_number or 0 for part in with_hands), default=None) if late else None

    @property
    def is_sum_of_hands(self) -> bool:
        """With no books, time charge or chip value, adding up the hands gives the results."""
        return not (self.chip_value or self.time_charge or any(part.movements for part in self.parts))

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(file for part in self.parts for file in part.files))

    @property
    def currency(self) -> Currency:
        return self.chip_value.currency if self.chip_value else self.parts[0].currency

    @property
    def chip_worth(self) -> Fraction:
        """What turns the amounts in its hands into its currency."""
        return worth_of(self.chip_value) if self.chip_value else Fraction(1)

    def in_money(self, chips: Iterable[Amount]) -> list[Amount]:
        """At its chip value, if it has one, and rounded to coins without making or losing one."""
        if not self.chip_value:
            return list(chips)
        return round_together([amount * self.chip_worth for amount in chips], smallest_coin(self.currency))

    @property
    def time_charge(self) -> Amount:
        """What each player pays the house per half hour."""
        return max(part.time_charge for part in self.parts)

    @property
    def takes_chip_value(self) -> bool:
        return self.parts[0].currency in (CHIPS, PLAY_MONEY)

    @property
    def is_in_chips(self) -> bool:
        """It could be settled in money, once a chip has a value."""
        return self.takes_chip_value and not self.chip_value

    @property
    def ledger_unit(self) -> Amount:
        return ledger_unit(self.parts)

    @property
    def timed_parts(self) -> list[Strand]:
        """A sheet's date stands for midnight, which is not when the hands began."""
        return [part for part in self.parts if part.start != part.end] or list(self.parts)


class Sessions:
    """Groups a store's hands and movements into sessions."""

    def __init__(self, tables: Tables, identities: Identities | None = None) -> None:
        self.tables = tables
        self.identities = identities or Identities(tables)

    @cached_property
    def by_name(self) -> dict[str, Session]:
        """Oldest first."""
        parts, slots = self._parts_and_slots

        def rows_of(table: str, wanted: list[Strand]) -> pl.LazyFrame:
            kept = pl.col("session_key").is_not_null()
            if files := {file for part in wanted if not part.marked_out for file in part.files}:
                kept |= pl.col("file").is_in(files)
            return _join_slots(self.identities.named(self.tables.table(table).filter(kept)), slots)

        value_of = partial(_chip_value, entered=self.tables.user_data.chip_values)
        sessions: dict[str, Session] = {}
        pairing = pair_up(parts, rows_of, value_of)
        for group in pairing.groups:
            name = next(name for name in _names_for(group[0], _day_of(group)) if name not in sessions)
            sessions[name] = Session(name, tuple(group), value_of(group))
        for name, others in _lookalikes(sessions, pairing).items():
            sessions[name] = replace(sessions[name], lookalikes=tuple(sorted(others)))
        files = self.tables.manifest.files if isinstance(self.tables, Snapshot) else ()
        imported = {part.file: file.imported_at for file in files for part in file.parts}
        return {session.name: session for session in _in_order(list(sessions.values()), imported)}

    @cached_property
    def table(self) -> pl.DataFrame:
        """A row per session, oldest first. Times are by the record's own clock."""
        rows = [
            (s.name, s.title, s.date, s.start, s.end, s.currency, s.parts[0].format, s.hands)
            for s in self.by_name.values()
        ]
        return pl.DataFrame(rows, schema=_TABLE_SCHEMA, orient="row")

    def find(self, text: str) -> str:
        """The session a user means by its name, date or tag, by words of its title, or by ``latest``."""
        if text in self.by_name:
            return text
        wanted, sessions = folded(text), list(self.by_name.values())
        if wanted == "latest" and sessions:
            return sessions[-1].name
        found = (
            [s for s in sessions if wanted in _other_names(s)]
            or [s for s in sessions if wanted == folded(s.title)]
            or [s for s in sessions if wanted and wanted in folded(s.title)]
        )
        if len(found) == 1:
            return found[0].name
        if not found:
            raise FloorcallError(f"no session is called “{text}”. {self._hint_for(wanted)}")
        names = listed((session.name for session in found[-5:]), "or")
        raise FloorcallError(f"“{text}” fits {len(found):,} sessions: give a full name, such as {names}")

    def between(self, since: date | None, until: date | None) -> list[str]:
        """The sessions that began on these days, both included."""
        return [
            session.name
            for session in self.by_name.values()
            if session.date and (since or date.min) <= session.date <= (until or date.max)
        ]

    def labelled(self, frame: pl.LazyFrame) -> pl.LazyFrame:
        """Adds ``session`` to the hands, players or movements table. Call it before ``valued``."""
        return _join_slots(frame, self._labels.drop("part"))

    def rows(self, table: str, names: Iterable[str] | None = None) -> pl.LazyFrame:
        """A table's rows for these sessions as they are stored, with ``session`` and ``part``."""
        frame, labels = self.tables.table(table), self._labels
        if names is not None:
            labels = labels.filter(pl.col("session").is_in(list(names)))
            files = {file for name in labels["session"].unique() for file in self.by_name[name].files}
            frame = frame.filter(pl.col("file").is_in(files))
        return _join_slots(frame, labels).filter(pl.col("session").is_not_null())

    def record_ids(self, name: str) -> list[str]:
        """The ids of a session's hands and movements."""
        ids = pl.concat(self.rows(table, [name]).select("id") for table in ("hands", "movements"))
        return ids.collect()["id"].to_list()

    def in_one_unit(self, frame: pl.LazyFrame, money_columns: Iterable[str]) -> pl.LazyFrame:
        """Where a log turned its whole chips into cents midway, gives the earlier hands in cents too."""
        if self._recounted.is_empty():
            return frame
        return (
            frame.join(self._recounted.lazy(), on="id", how="left")
            .with_columns(pl.col(list(money_columns)) // pl.col("divisor").fill_null(1))
            .drop("divisor")
        )

    def valued(self, frame: pl.LazyFrame, money_columns: Iterable[str]) -> pl.LazyFrame:
        """The hands or players table with chips turned into money wherever their value is known."""
        columns = list(money_columns)
        frame = self.in_one_unit(frame, columns)
        values = [
            (session.name, value.amount, value.chips * UNIT, value.currency)
            for session in self.by_name.values()
            if (value := session.chip_value)
        ]
        if not values:
            return frame
        rates = pl.DataFrame(values, schema=["session", "worth", "per", "valued_in"], orient="row")
        worth, per = pl.col("worth").fill_null(1), pl.col("per").fill_null(1)
        return (
            _join_slots(frame, self._labels.join(rates, on="session").drop("session", "part"))
            .with_columns(
                ((pl.col(columns).cast(pl.Int128) * worth + per // 2) // per).cast(pl.Int64),
                currency=pl.coalesce("valued_in", "currency"),
            )
            .drop("worth", "per", "valued_in")
        )

    def _hint_for(self, wanted: str) -> str:
        """A night that ran past midnight is easily asked for by the wrong day."""
        try:
            day = date.fromisoformat(wanted)
        except ValueError:
            return "Give a date such as 2026-03-06, or a name from `floorcall sessions`."
        apart = {name: abs(session.date - day) for name, session in self.by_name.items() if session.date}
        if not apart:
            return "`floorcall sessions` lists them."
        return f"The nearest is {min(apart, key=apart.__getitem__)}."

    @cached_property
    def _parts_and_slots(self) -> tuple[list[Strand], pl.DataFrame]:
        return read_parts(self.tables)

    @cached_property
    def _labels(self) -> pl.DataFrame:
        slots = self._parts_and_slots[1]
        rows = [(part.number, session.name) for session in self.by_name.values() for part in session.parts]
        names = pl.DataFrame(rows, schema={"part": slots.schema["part"], "session": pl.String}, orient="row")
        return slots.join(names, on="part")

    @cached_property
    def _recounted(self) -> pl.DataFrame:
        mixed = {
            session.name: session.ledger_unit
            for session in self.by_name.values()
            if any(
                part.has_partial_books and part.largest_chip != session.ledger_unit
                for part in session.parts
                if part.hands
            )
        }
        if not mixed:
            return pl.DataFrame()
        divisor = pl.col("chip") // pl.col("session").replace_strict(mixed, default=None)
        return self.rows("hands", mixed).select("id", divisor=divisor).collect()


def chip_entries(session: Session, value: ChipValue) -> dict[str, ChipValue]:
    """What to keep in ``UserData.chip_values``, so that a log and its ledger each stay right alone."""
    of_ledger = chip_value(worth_of(value) * Fraction(session.ledger_unit, UNIT), value.currency)
    return {part.chip_key: of_ledger if part.is_ledger else value for part in session.parts}


def per_chip_in_hands(parts: Iterable[Strand], of_ledger: ChipValue) -> ChipValue:
    return chip_value(worth_of(of_ledger) * Fraction(UNIT, ledger_unit(parts)), of_ledger.currency)


def _lookalikes(sessions: Mapping[str, Session], pairing: Pairing) -> Mapping[str, set[Lookalike]]:
    name_of = {part.number: name for name, session in sessions.items() for part in session.parts}
    found = defaultdict(set)
    for written, other in pairing.lookalikes:
        for name, twin in permutations({name_of[written.lead.number], name_of[other.lead.number]}, 2):
            found[name].add(Lookalike(twin, written.has_names_of(other)))
    return found


def _in_order(sessions: list[Session], imported: Mapping[str, str]) -> list[Session]:
    """A night with no date is taken to follow those that were already stored when it arrived."""
    arrival = {session.name: max(imported.get(file, "") for file in session.files) for session in sessions}
    latest_by_arrival = {
        arrival[s.name]: s.start for s in sorted(sessions, key=lambda s: s.start or datetime.min) if s.start
    }

    def place(session: Session) -> tuple[datetime, str, str, int]:
        arrived = arrival[session.name]
        start = session.start or max(
            (start for when, start in latest_by_arrival.items() if when < arrived), default=datetime.min
        )
        return start, arrived, session.files[0], session.parts[0].line

    return sorted(sessions, key=place)


def _chip_value(parts: list[Strand], entered: Mapping[str, ChipValue]) -> ChipValue | None:
    part = next((part for part in parts if part.chip_key in entered), None)
    if part is None or parts[0].currency not in (CHIPS, PLAY_MONEY):
        return None
    value = entered[part.chip_key]
    return per_chip_in_hands(parts, value) if part.is_ledger else value


def _join_slots(frame: pl.LazyFrame, lookup: pl.DataFrame) -> pl.LazyFrame:
    return with_slot(frame).join(lookup.lazy(), on=SLOT_COLUMNS, how="left").drop("place", "hour")


def _day_of(parts: Iterable[Strand]) -> date | None:
    """The host's own word for the day outranks a room's clock."""
    days = [(not part.is_handwritten, part.date) for part in parts if part.date]
    return min(days)[1] if days else None


def _names_for(part: Strand, day: date | None) -> Iterable[str]:
    """Ever longer names. A tag drawn from the part's key, unlike a running number, never shifts."""
    tag = sha256(part.key.encode(errors="replace")).hexdigest()
    return (f"{day or 'undated'}-{tag[:length]}" for length in range(_TAG_LENGTH, len(tag)))


def _other_names(session: Session) -> set[str]:
    """Besides the date and the tag, what each part was called before the others arrived."""
    day, _, tag = session.name.rpartition("-")
    return {session.name, day, tag, *(next(iter(_names_for(part, part.date))) for part in session.parts)}
