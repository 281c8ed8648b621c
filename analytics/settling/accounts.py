"""A session's books: what its buy-ins, cash-outs and written results say about each player."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from fractions import Fraction
from typing import Self

import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from floorcall.analytics.people.identities import folded
from floorcall.analytics.sessions.catalog import Session, Sessions
from floorcall.analytics.sessions.chips import worth_of
from floorcall.analytics.sessions.parts import LEDGER_FORMATS, Part, local_time
from floorcall.analytics.store.copies import are_different_games
from floorcall.model.money import UNIT, Amount
from floorcall.model.records import MovementKind


class _Entry(Struct, frozen=True):
    part: int
    file: str
    line: int
    time: datetime | None
    kind: MovementKind
    player: str
    nickname: str
    amount: Amount


class Account(Struct, frozen=True):
    buy_in: Amount | None
    net: Amount
    """With no cash-out, the loss of every buy-in."""
    closed: bool
    """The player's last line is a cash-out, a final stack or a result."""
    first: datetime | None
    last: datetime | None
    lacks_buy_in: bool
    """There is a cash-out, but nothing to take from it."""


class Books(Struct, frozen=True, kw_only=True):
    accounts: dict[str, Account]
    """By person, in the unit of the session's hands."""
    file: str = ""
    line: int = 0
    is_ledger: bool = False
    stand_alone: bool = False
    """They come from a file of results, rather than from lines among the hands."""
    start: datetime | None = None
    end: datetime | None = None
    still_seated: bool = False
    """They were written down while the game could still go on."""
    rake: Amount | None = None
    added_up: tuple[str, ...] = ()
    """The files whose results count, if there are several."""
    superseded: tuple[str, ...] = ()
    """Other files with results for this night, which do not count."""
    unopened: tuple[str, ...] = ()
    """Players whose accounts were set aside for want of a buy-in."""

    @property
    def has_results(self) -> bool:
        return any(account.closed for account in self.accounts.values())

    def without_unopened(self, seated: Collection[str]) -> Self:
        """With no starting stack on record, a cash-out is not a win. If few have one, the rest are rebuys."""
        lacking = [name for name, account in self.accounts.items() if account.lacks_buy_in and name in seated]
        if not lacking or self.stand_alone:
            return self
        if 2 * len(lacking) >= len(self.accounts):
            lacking = [name for name in self.accounts if name in seated]
        kept = {name: account for name, account in self.accounts.items() if name not in lacking}
        return replace(self, accounts=kept, unopened=tuple(lacking))


def read_books(sessions: Sessions, names: Sequence[str]) -> dict[str, Books]:
    rows = (
        sessions.identities.named(sessions.rows("movements", names))
        .with_columns(time=local_time())
        .select("session", *_Entry.__struct_fields__)
        .sort("file", "line", pl.col("kind") != MovementKind.BUY_IN)
        .collect()
        .rows_by_key("session")
    )
    return {name: _books(sessions.by_name[name], [_Entry(*row) for row in rows[name]]) for name in names}


def _books(session: Session, entries: list[_Entry]) -> Books:
    parts = {part.number: part for part in session.parts}
    # A ledger or a sheet is complete by itself, whereas a log or a typed night may run over several files.
    versions: defaultdict[tuple[int, str], list[_Entry]] = defaultdict(list)
    for entry in entries:
        part = parts[entry.part]
        if part.has_partial_books and any(other.begins_late for other in session.parts):
            continue  # Some of the buy-ins would pass for all of them.
        versions[entry.part, entry.file if part.is_ledger or part.format == "sheet" else ""].append(entry)
    if not versions:
        return Books(accounts={})
    *others, chosen = sorted(versions.values(), key=lambda version: _trust(parts[version[0].part], version))
    part = parts[chosen[0].part]
    games = [chosen]
    for other in others[::-1] if part.format == "sheet" else ():
        nets = _nets(other)
        if other[0].part == part.number and all(_differ(nets, _nets(game)) for game in games):
            games.append(other)
            others.remove(other)
    chosen = [entry for game in games for entry in game]

    by_player = defaultdict(list)
    for entry in chosen:
        if entry.kind != MovementKind.RAKE:
            by_player[entry.player].append(entry)
    rakes = [entry.amount for entry in chosen if entry.kind == MovementKind.RAKE]
    times = [entry.time for entry in chosen if entry.time]
    with_results = dict.fromkeys(entry.file for entry in chosen if entry.kind != MovementKind.BUY_IN)
    return Books(
        added_up=tuple(with_results) if part.is_handwritten and len(with_results) > 1 else (),
        accounts={player: _account(session, part, own) for player, own in by_player.items()},
        file=chosen[0].file,
        line=chosen[0].line,
        is_ledger=part.is_ledger,
        stand_alone=not part.hands,
        start=min(times, default=None),
        end=max(times, default=None),
        still_seated=any(entry.kind == MovementKind.STILL_ON_TABLE for entry in chosen),
        rake=round(sum(rakes) * _scale(session, part)) if rakes else None,
        superseded=tuple(other[0].file for other in others if _has_results(parts[other[0].part], other)),
    )


def _nets(entries: list[_Entry]) -> dict[str, Amount]:
    players = {entry.player for entry in entries if entry.kind != MovementKind.RAKE}
    return {player: _net([entry for entry in entries if entry.player == player]) for player in players}


def _differ(one: dict[str, Amount], other: dict[str, Amount]) -> bool:
    """Whether two sheets for one day are of two games."""
    if sorted(one.values()) == sorted(other.values()) and not one.keys() & other.keys():
        return False  # The same results under other names.
    return not one.keys() & other.keys() or are_different_games(set(one.items()), set(other.items()))


def _net(entries: list[_Entry]) -> Amount:
    """A written result restates the money beside it, but not another nickname's or another file's."""
    stays: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for entry in entries:
        stays[entry.file, folded(entry.nickname)][entry.kind] += entry.amount
    any_written = any(MovementKind.NET in stay for stay in stays.values())
    net = 0
    for stay in stays.values():
        if MovementKind.NET in stay:
            net += stay[MovementKind.NET]
        elif MovementKind.CASH_OUT in stay or not any_written:
            net += stay[MovementKind.CASH_OUT] + stay[MovementKind.STILL_ON_TABLE] - stay[MovementKind.BUY_IN]
    return net


def _has_results(part: Part, entries: list[_Entry]) -> bool:
    return not part.has_partial_books and any(entry.kind != MovementKind.BUY_IN for entry in entries)


def _trust(part: Part, entries: list[_Entry]) -> tuple[bool, bool, datetime, Amount, int]:
    """Of two downloads of a ledger, the later has the later time, more money in or more cash-outs."""
    return (
        _has_results(part, entries),
        part.format == LEDGER_FORMATS[0],
        max((entry.time for entry in entries if entry.time), default=datetime.min),
        sum(entry.amount for entry in entries if entry.kind == MovementKind.BUY_IN),
        sum(entry.kind == MovementKind.CASH_OUT for entry in entries),
    )


def _scale(session: Session, part: Part) -> Fraction:
    """What turns a part's amounts into the unit of the session's hands."""
    if part.is_ledger:
        return Fraction(session.ledger_unit, UNIT)
    if part.has_partial_books:
        return Fraction(session.ledger_unit, part.first_chip or session.ledger_unit)
    if session.chip_value and part.currency == session.chip_value.currency:
        return 1 / worth_of(session.chip_value)
    return Fraction(1)


def _account(session: Session, part: Part, entries: list[_Entry]) -> Account:
    def total(kind: MovementKind) -> Amount | None:
        amounts = [entry.amount for entry in entries if entry.kind == kind]
        return round(sum(amounts) * scale) if amounts else None

    scale = _scale(session, part)
    buy_in = total(MovementKind.BUY_IN)
    net = round(_net(entries) * scale)
    closed = part.is_ledger or (not part.has_partial_books and entries[-1].kind != MovementKind.BUY_IN)
    times = [entry.time for entry in entries if entry.time]
    lacks_buy_in = buy_in is None and total(MovementKind.NET) is None and not part.has_partial_books
    return Account(buy_in, net, closed, min(times, default=None), max(times, default=None), lacks_buy_in)
