"""Reads a game's ledger, or its totals: what each player brought and took, at the moment of the download.

Their amounts count the smallest chip, and nothing in them says whether that is a cent. They are left as
whole chips, for the game's log or the user to value.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from floorcall.grammar.delimited import Row, column_key, separators_in, split_rows
from floorcall.grammar.errors import LineError, quoted
from floorcall.grammar.keys import digest
from floorcall.grammar.pokernow.clock import Clock, minute_of
from floorcall.grammar.pokernow.json_text import JsonText
from floorcall.grammar.pokernow.table import session_from
from floorcall.grammar.sheets.amounts import read_number
from floorcall.grammar.sheets.tables import tidy
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.money import CHIPS, MAX_DIGITS, UNIT, Amount, AmountError, decimal_text
from floorcall.model.records import Movement, MovementKind, Record, Unreadable
from floorcall.model.text import listed

LEDGER = "pokernow-ledger"
TOTALS = "pokernow-totals"

_HEADER = re.compile(r"player[_ ]?nickname", re.IGNORECASE)
_NEEDED = ("player_nickname", "buy_in", "buy_out", "stack")
_TOTAL_LABELS = ("", "total", "totals", "sum")
_Chips = Annotated[int, Meta(gt=-(10**MAX_DIGITS), lt=10**MAX_DIGITS)]


class _Stay(Struct):
    """One stay at the table, or all of a player's stays."""

    line: int
    nickname: str
    player_id: str | None
    buy_in: Amount
    buy_out: Amount | None
    stack: Amount
    start: datetime | None = None
    end: datetime | None = None

    def checked_against(self, net: Amount | None) -> "_Stay":
        if min(self.buy_in, self.buy_out or 0, self.stack) < 0:
            raise LineError("only the net can be negative")
        due = (self.buy_out or 0) + self.stack - self.buy_in
        if net is not None and net != due:
            raise LineError(
                f"the net is {decimal_text(net)}, but buy-in, buy-out and stack come to {decimal_text(due)}"
            )
        return self


class _PlayerTotals(Struct, rename="camel"):
    names: Annotated[list[Annotated[str, Meta(min_length=1)]], Meta(min_length=1)]
    id: str
    buy_in_sum: _Chips
    buy_out_sum: _Chips
    in_game: _Chips
    net: _Chips | None = None


def is_ledger(head: str) -> bool:
    return bool(_HEADER.search(head[:2000])) and "buyout" in column_key(head[:2000])


def is_totals(head: str) -> bool:
    return '"playersInfos"' in head and '"buyInSum"' in head


def read_ledger(source: Source, options: ReadOptions) -> Iterator[Record]:
    header_line = next((line for line in source.text.split("\n", 50) if _HEADER.search(line)), "")
    rows, problem = split_rows(source, next(separators_in(header_line), ","))
    start = next((index for index, (_, cells) in enumerate(rows) if _HEADER.search(" ".join(cells))), 0)
    line, header = rows[start] if rows else (source.first_line, [])
    keys = [column_key(title) for title in header]
    if missing := [title for title in _NEEDED if column_key(title) not in keys]:
        yield Unreadable(source.file, line, f"the ledger has no column {listed(missing, 'or')}")
        return
    body = [row for row in rows[start + 1 :] if row[1] != header]
    clock = Clock((cell for _, cells in body for cell in cells), options.day_first)
    stays = []
    for row in body:
        try:
            if stay := _stay_in(row, keys, clock):
                stays.append(stay)
        except (LineError, AmountError) as error:
            yield Unreadable(source.file, row[0], str(error))
    if clock.doubt:
        yield Unreadable(source.file, line, clock.doubt)
        return
    yield from _movements(source.file, LEDGER, stays)
    if problem:
        yield problem


def _stay_in(row: Row, keys: list[str], clock: Clock) -> _Stay | None:
    """None for a row of totals that someone added."""
    line, cells = row
    cell = dict(zip(keys, map(tidy, cells), strict=False))
    nickname, player_id = cell.get("playernickname", ""), cell.get("playerid")
    if column_key(nickname) in _TOTAL_LABELS and not player_id and not cell.get("sessionstartat"):
        return None
    if any(column_key(title) not in cell for title in _NEEDED):
        raise LineError("the row stops short: the file may have been cut off")
    if not nickname:
        raise LineError("the row names no player")
    stay = _Stay(
        line=line,
        nickname=nickname,
        player_id=player_id or None,
        buy_in=_chips(cell["buyin"]) or 0,
        buy_out=_chips(cell["buyout"]),
        stack=(_chips(cell["stack"]) or 0) + (_chips(cell.get("nitescrow", "")) or 0),
        start=clock.read(cell.get("sessionstartat", "")),
        end=clock.read(cell.get("sessionendat", "")),
    )
    return stay.checked_against(_chips(cell.get("net", "")))


def _chips(text: str) -> Amount | None:
    if not text:
        return None
    # The amounts are whole, so a mark before three digits parts thousands.
    amount = read_number(text, decimal_comma="." in text)
    if amount is None:
        raise LineError(f"found {quoted(text)}, expected an amount")
    return amount


def read_totals(source: Source, _options: ReadOptions) -> Iterator[Record]:
    json = JsonText(source)
    stays = []
    for found in json.read_each("playersInfos", _PlayerTotals, lambda player: _all_stays(player, json.line)):
        if isinstance(found, Unreadable):
            yield found
        else:
            stays.append(found)
    yield from _movements(source.file, TOTALS, stays)


def _all_stays(player: _PlayerTotals, line: int) -> _Stay:
    stay = _Stay(
        line=line,
        nickname=tidy(player.names[-1]) or player.id,
        player_id=player.id,
        buy_in=player.buy_in_sum * UNIT,
        buy_out=player.buy_out_sum * UNIT,
        stack=player.in_game * UNIT,
    )
    return stay.checked_against(None if player.net is None else player.net * UNIT)


def _movements(file: str, format_name: str, stays: list[_Stay]) -> Iterator[Movement]:
    """A later download rewrites rows, so every id depends on the whole file and no two downloads mix."""
    stays.sort(
        key=lambda stay: (stay.start is None, stay.start, stay.player_id or "", stay.nickname, stay.buy_in)
    )
    times = [time for stay in stays for time in (stay.start, stay.end) if time]
    amounts = sorted(f"{s.player_id or s.nickname} {s.buy_in} {s.buy_out or 0} {s.stack}" for s in stays)
    session = session_from(stays[0].start if stays else None, *amounts)
    snapshot = digest(minute_of(min(times, default=None)), *amounts)
    for number, stay in enumerate(stays, 1):
        has_left = stay.end is not None or (stay.buy_out is not None and not stay.stack)
        parts = [(MovementKind.BUY_IN, stay.buy_in, stay.start)]
        if has_left or stay.buy_out:
            parts.append((MovementKind.CASH_OUT, stay.buy_out or 0, stay.end))
        if stay.stack or not has_left:
            parts.append((MovementKind.STILL_ON_TABLE, stay.stack, max(times, default=None)))
        for part, (kind, amount, time) in enumerate(parts, 1):
            yield Movement(
                id=f"{format_name}:{snapshot}:{number}.{part}",
                file=file,
                line=stay.line,
                format=format_name,
                session=session,
                kind=kind,
                player=stay.nickname,
                player_id=stay.player_id,
                amount=amount,
                currency=CHIPS,
                time=time,
            )
