"""The one reader behind every room: a grammar says what each line is, and a handler what it means."""

import re
from collections.abc import Callable, Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from floorcall.grammar.exported import id_in_chat
from floorcall.grammar.limits import LINES_IN_HAND
from floorcall.grammar.rooms import betting, dealing, headers, pasted, results
from floorcall.grammar.rooms.draft import Draft, Handlers
from floorcall.grammar.rooms.forced_bets import name_posts, stakes_of
from floorcall.grammar.rooms.lines import Line
from floorcall.grammar.rooms.names import HandParser
from floorcall.grammar.rooms.splitting import Passage, passages
from floorcall.grammar.shapes import LineError, Shapes
from floorcall.grammar.source import Format, ReadOptions, Source
from floorcall.model.events import Award, CashOut, PlayerEvent
from floorcall.model.games import Family
from floorcall.model.house_rules import DrawLeader, HouseRules, ShortAllIn
from floorcall.model.money import CHIPS
from floorcall.model.records import Hand, Record, Seat, Unreadable

ONLINE_RULES = HouseRules(
    max_limit_raises=3,
    short_all_in=ShortAllIn.COMPLETES,
    straddle_sets_minimum_raise=False,
    max_draw=5,
    draw_leader=DrawLeader.LEFT_OF_DEALER,
    show_in_order=False,
    odd_chip_by_position=False,
)
"""Where rooms differ or publish nothing, the rule that accuses fewer hands."""

SHARED_HANDLERS: Handlers = {
    **headers.HANDLERS,
    **betting.HANDLERS,
    **dealing.HANDLERS,
    **results.HANDLERS,
    "noise": lambda hand, line: None,
}

_MOST_WRAPPED_LINES = 50


class _UnreadLineError(Exception):
    def __init__(self, index: int, message: str) -> None:
        self.index = index
        self.message = message


class Room(Struct, frozen=True, kw_only=True):
    name: str
    header: re.Pattern[str]
    """Finds where a hand begins. The grammar reads the line."""
    shapes: Shapes
    handlers: Handlers
    rules: HouseRules = ONLINE_RULES
    finish: Callable[[Draft], None] | None = None
    """Settles what only the whole hand can tell."""

    def as_format(self) -> Format:
        hand_start = re.compile(rf"^[ \t>]*(?:{self.header.pattern})", self.header.flags | re.MULTILINE)
        return Format(
            self.name, lambda head: bool(self.header.search(head.replace("\xa0", " "))), self.read, hand_start
        )

    def read(self, source: Source, options: ReadOptions) -> Iterator[Record]:
        # Each step is taken for all the hands before the next: a processor runs a short loop faster.
        every = list(passages(source, self.header))
        parsers = [HandParser(self.shapes, passage) if passage.has_header else None for passage in every]
        for passage, parser in zip(every, parsers, strict=True):
            length = 0
            if parser:
                try:
                    draft, length = self._read_unwrapping(passage, parser)
                    yield self._hand(draft, source.file, passage, length, options)
                except _UnreadLineError as error:
                    yield Unreadable(source.file, passage.first_line + error.index, error.message)
                    continue
            if length < len(passage.lines):
                yield from pasted.headless_hand(source.file, passage, length)

    def _read_unwrapping(self, passage: Passage, parser: HandParser) -> tuple[Draft, int]:
        """Reads a hand, joining any long lines that a mail program broke in two."""
        joins = 0
        while True:
            try:
                return self._read_lines(passage, parser)
            except _UnreadLineError as error:
                joins += 1
                if joins > _MOST_WRAPPED_LINES or not pasted.join_wrapped(passage.lines, error.index, parser):
                    raise
                parser = HandParser(self.shapes, passage)

    def _read_lines(self, passage: Passage, parser: HandParser) -> tuple[Draft, int]:
        """The hand, and how many of the passage's lines it takes up."""
        hand, handlers, lines = Draft(), self.handlers, passage.lines
        whole_lines = passage.whole_lines
        for found in parser.quick_lines:
            try:
                line = found if isinstance(found, Line) else parser.parse(found)
                handlers[line.shape.kind](hand, line)
            except LineError as error:
                index = found if isinstance(found, int) else found.number - passage.first_line
                if hand.paid and pasted.is_other_text(lines, index, parser):
                    return hand, index
                raise _UnreadLineError(index, str(error)) from None
        if len(lines) > LINES_IN_HAND.most:
            if not hand.paid:
                raise _UnreadLineError(0, LINES_IN_HAND.refusal)
            return hand, LINES_IN_HAND.most
        if whole_lines < len(lines):
            hand.cut_short = not self._read_ragged_end(hand, parser, whole_lines)
        return hand, whole_lines if hand.cut_short else len(lines)

    def _read_ragged_end(self, hand: Draft, parser: HandParser, index: int) -> bool:
        """A cut can turn "calls 100" into "calls 1", so a last line counts only if it is surely whole."""
        try:
            line = parser.parse(index)
            if not pasted.is_surely_whole(hand, line):
                return False
            self.handlers[line.shape.kind](hand, line)
        except LineError:
            return False
        return True

    def _hand(self, draft: Draft, file: str, passage: Passage, length: int, options: ReadOptions) -> Hand:
        while not passage.lines[length - 1].strip():
            length -= 1
        if self.finish:
            self.finish(draft)
        seats = _dealt_in(draft)
        if draft.limit is None or len(seats) < (1 if draft.paid else 2):
            raise _UnreadLineError(length - 1, "the hand stops before the cards are dealt")
        name_posts(draft)
        events = draft.events
        if not draft.paid:
            # More winners or the rake may have followed, so the awards so far prove nothing.
            events = [event for event in events if not isinstance(event, Award | CashOut)]
        return Hand(
            id=id_in_chat(draft.number, passage.lines) or draft.id,
            number=draft.number,
            file=file,
            line=passage.first_line,
            last_line=passage.first_line + length - 1,
            format=self.name,
            game=draft.game,
            stakes=stakes_of(draft),
            currency=options.currency if draft.currency == CHIPS and options.currency else draft.currency,
            rules=self.rules,
            conventions=draft.conventions,
            seats=seats,
            button=None if draft.game.family is Family.STUD else draft.button,
            events=tuple(events),
            time=draft.time,
            table=draft.table,
            tournament=draft.tournament,
            hero=draft.owner,
        )


def _dealt_in(hand: Draft) -> tuple[Seat, ...]:
    seats = sorted(hand.seats.values(), key=attrgetter("number"))
    if hand.is_anonymous:
        seats = [replace(seat, anonymous=hand.is_anonymous(seat.player)) for seat in seats]
    if not hand.maybe_absent:
        return tuple(seats)
    absent = hand.maybe_absent - {event.player for event in hand.events if isinstance(event, PlayerEvent)}
    return tuple(seat for seat in seats if seat.player not in absent)
