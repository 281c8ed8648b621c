"""Chooses between the plain notation and a telling, and gives a told hand its places in the teller's text."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from floorcall.grammar.limits import TELLING
from floorcall.grammar.notation import reader
from floorcall.grammar.notation.recognition import is_plain_notation, lists_players, may_be_telling
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.events import Span
from floorcall.model.records import Hand, Movement, MovementKind, Record, Unreadable
from floorcall.model.tellings import PlainLine, Telling

if TYPE_CHECKING:
    from floorcall.grammar.notation.telling import Retelling


def is_notation(head: str) -> bool:
    return is_plain_notation(head) or _retold(head, 1) is not None


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    """A slip in the plain notation keeps its own message, unless the text makes a whole hand as a telling."""
    if len(source.text) > TELLING.most:
        yield from reader.read(source, options)
        return
    records = list(reader.read(source, options))
    kinds = {each.kind if isinstance(each, Movement) else type(each) for each in records}
    # Stacks count as buy-ins, so those alone do not make a night.
    is_read = Unreadable not in kinds or bool(kinds - {Unreadable, MovementKind.BUY_IN})
    is_plain = is_plain_notation(source.text)
    retold = None if is_plain and is_read else _retold(source.text, source.first_line)
    if retold is None or (
        is_plain and lists_players(source.text) and (retold.questions or not retold.is_finished)
    ):
        yield from records
    else:
        yield _told_hand(retold, source, options)


@lru_cache(maxsize=4)
def _retold(text: str, first_line: int) -> "Retelling | None":
    if not may_be_telling(text):
        return None
    from floorcall.grammar.notation.telling import hear, retell  # Most runs read no telling.

    account = hear(Source("", text, first_line))
    return retell(account) if account else None


def _told_hand(retold: "Retelling", source: Source, options: ReadOptions) -> Record:
    lines = retold.lines
    plain = Source(source.file, "\n".join(line.text for line in lines))
    records = [record for record in reader.read(plain, options) if not isinstance(record, Movement)]
    if not records:
        return Unreadable(
            source.file, source.first_line, f"this hand cannot be placed. {' '.join(retold.questions)}"
        )
    hand = next((record for record in records if isinstance(record, Hand)), records[0])
    if not isinstance(hand, Hand):
        return replace(hand, line=lines[hand.line - 1].at.line)

    def told_at(at: Span) -> Span:
        return lines[at.line - 1].at

    told = [number for number, text in enumerate(source.text.split("\n"), source.first_line) if text.strip()]
    return replace(
        hand,
        line=told[0],
        last_line=told[-1],
        seats=tuple(replace(seat, stack_line=None) for seat in hand.seats),
        events=tuple(replace(event, at=told_at(event.at)) for event in hand.events),
        questions=tuple(retold.questions),
        telling=Telling(
            tuple(PlainLine(line.text, line.at.line, line.assumed) for line in lines), tuple(retold.set_aside)
        ),
    )
