"""The one reader behind every room: a grammar says what each line is, and a handler what it means."""

import re
from collections.abc import Callable, Iterator
from operator import attrgetter

from msgspec import Struct

from floorcall.grammar.limits import LINES_IN_HAND
from floorcall.grammar.rooms import betting, dealing, headers, results
from floorcall.grammar.rooms.draft import Draft, Handlers
from floorcall.grammar.rooms.forced_bets import name_posts, stakes_of
from floorcall.grammar.rooms.lines import Line
from floorcall.grammar.rooms.names import LineParser
from floorcall.grammar.rooms.splitting import Passage, passages
from floorcall.grammar.shapes import LineError, Shapes, quoted
from floorcall.grammar.source import Format, ReadOptions, Source
from floorcall.model.events import Award, PlayerEvent
from floorcall.model.games import Family
from floorcall.model.money import CHIPS
from floorcall.model.records import Hand, Record, Seat, Unreadable

SHARED_HANDLERS: Handlers = {
    **headers.HANDLERS,
    **betting.HANDLERS,
    **dealing.HANDLERS,
    **results.HANDLERS,
    "noise": lambda hand, line: None,
}

_PART_OF_A_HAND = re.compile(
    r"[\s>]*(Seat \d+: |\*{2,3} [A-Z0-9][^*]* \*{2,3}|Total pot |Board:? \[|Rake \()"
)
_NARROWEST_MAIL, _WIDEST_MAIL = 60, 100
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
    after_name: str = ": "
    finish: Callable[[Draft], None] | None = None
    """Settles what only the whole hand can tell."""

    def as_format(self) -> Format:
        hand_start = re.compile(rf"^[ \t]*(?:{self.header.pattern})", self.header.flags | re.MULTILINE)
        return Format(self.name, lambda head: bool(self.header.search(head)), self.read, hand_start)

    def read(self, source: Source, options: ReadOptions) -> Iterator[Record]:
        for passage in passages(source, self.header):
            used = 0
            if passage.has_header:
                try:
                    draft, used = self._read_unwrapping(passage)
                    yield self._hand(draft, source.file, passage.first_line, used, options)
                except _UnreadLineError as error:
                    yield Unreadable(source.file, passage.first_line + error.index, error.message)
                    continue
            # Greetings and signatures around a hand are passed over, but never a piece of another hand.
            for index in range(used, len(passage.lines) - passage.ragged):
                if _PART_OF_A_HAND.match(passage.lines[index]):
                    message = (
                        f"found {quoted(passage.lines[index].strip())}, expected a hand's header before it"
                    )
                    yield Unreadable(source.file, passage.first_line + index, message)
                    break

    def _read_unwrapping(self, passage: Passage) -> tuple[Draft, int]:
        """Reads a hand, joining any long lines that a mail program broke in two."""
        joins = 0
        while True:
            parser = LineParser(self.shapes, self.after_name)
            try:
                return self._read_lines(passage, parser)
            except _UnreadLineError as error:
                joins += 1
                if joins > _MOST_WRAPPED_LINES or not _join_around(passage.lines, error.index, parser):
                    raise

    def _read_lines(self, passage: Passage, parser: LineParser) -> tuple[Draft, int]:
        """The hand, and how many of the passage's lines it takes up."""
        hand, handlers = Draft(), self.handlers
        lines, first_line = passage.lines, passage.first_line
        seating, used = True, 0
        whole_lines = lines[: max(1, len(lines) - passage.ragged)]
        for index, raw in enumerate(whole_lines):
            text = raw.strip()
            if not text:
                continue
            try:
                if index > LINES_IN_HAND.most:
                    raise LineError(LINES_IN_HAND.refusal)
                if seating and hand.seats and not text.startswith("Seat "):
                    seating = False
                    parser.seat(hand.seats)
                line = parser.parse(first_line + index, text, raw.find(text[0]))
                handlers[line.shape.kind](hand, line)
            except LineError as error:
                if hand.paid and _ends_the_hand(parser, lines, index):
                    return hand, used
                raise _UnreadLineError(index, str(error)) from None
            used = index + 1
        if len(whole_lines) < len(lines):
            hand.cut_short = not self._read_ragged_end(hand, parser, passage)
            used = used if hand.cut_short else len(lines)
        return hand, used

    def _read_ragged_end(self, hand: Draft, parser: LineParser, passage: Passage) -> bool:
        """A cut can turn "calls 100" into "calls 1", so a last line counts only if it is surely whole."""
        raw = passage.lines[-1]
        text = raw.strip()
        try:
            line = parser.parse(passage.first_line + len(passage.lines) - 1, text, raw.find(text[0]))
            if not _surely_whole(hand, line):
                return False
            self.handlers[line.shape.kind](hand, line)
        except LineError:
            return False
        return True

    def _hand(self, draft: Draft, file: str, line: int, length: int, options: ReadOptions) -> Hand:
        if self.finish:
            self.finish(draft)
        if draft.limit is None or not draft.seats:
            raise _UnreadLineError(length - 1, "the hand stops before its game and seats are given")
        name_posts(draft)
        events = draft.events
        if not draft.paid:
            # More winners or the rake may have followed, so the awards so far prove nothing.
            events = [event for event in events if not isinstance(event, Award)]
        return Hand(
            id=draft.id,
            number=draft.number,
            file=file,
            line=line,
            last_line=line + length - 1,
            format=self.name,
            game=draft.game,
            stakes=stakes_of(draft),
            currency=options.currency if draft.currency == CHIPS and options.currency else draft.currency,
            rules=draft.rules,
            conventions=draft.conventions,
            seats=_dealt_in(draft),
            button=None if draft.game.family is Family.STUD else draft.button,
            events=tuple(events),
            time=draft.time,
            table=draft.table,
            tournament=draft.tournament,
            hero=draft.hero or (next(iter(draft.seen)) if len(draft.seen) == 1 else None),
        )


def _join_around(lines: list[str], index: int, parser: LineParser) -> bool:
    """Joins this line to the next or the last, if the break is where a mail program would put it."""
    for first in (index, index - 1):
        if not 0 <= first < len(lines) - 1:
            continue
        start, rest = lines[first].rstrip(), lines[first + 1].strip()
        word_overflows = (
            len(start) <= _WIDEST_MAIL and len(start) + len(rest.partition(" ")[0]) >= _NARROWEST_MAIL
        )
        stands_alone = not start or not rest or _PART_OF_A_HAND.match(rest) or parser.knows(rest)
        if word_overflows and not stands_alone and parser.knows(f"{start} {rest}"):
            lines[first : first + 2] = f"{start} {rest}", ""
            return True
    return False


def _ends_the_hand(parser: LineParser, lines: list[str], index: int) -> bool:
    """Whether an unknown line after the payout is other text, and not damage within the hand."""
    if _PART_OF_A_HAND.match(lines[index]):
        return False
    return not lines[index - 1].strip() or not any(map(parser.knows, lines[index + 1 : index + 4]))


def _surely_whole(hand: Draft, line: Line) -> bool:
    if line.shape.kind == "total_pot":
        taken = line.amount("rake") + sum(line.amounts("fee"))
        return line.text.endswith("No rake") or line.amount() == results.awarded(hand) + taken
    return line.text[-1] in ")]" or (hand.paid and line.player in hand.seats and not line.text[-1].isdigit())


def _dealt_in(hand: Draft) -> tuple[Seat, ...]:
    seats = sorted(hand.seats.values(), key=attrgetter("number"))
    if not hand.maybe_absent:
        return tuple(seats)
    absent = hand.maybe_absent - {event.player for event in hand.events if isinstance(event, PlayerEvent)}
    return tuple(seat for seat in seats if seat.player not in absent)
