"""Tells the harmless marks of pasting, mailing and cutting short from damage to a hand."""

import re
from collections.abc import Iterator

from floorcall.grammar.rooms.draft import Draft
from floorcall.grammar.rooms.lines import Line
from floorcall.grammar.rooms.names import HandParser
from floorcall.grammar.rooms.results import awarded
from floorcall.grammar.rooms.splitting import Passage
from floorcall.grammar.shapes import quoted
from floorcall.model.records import Unreadable

_PART_OF_A_HAND = re.compile(
    r"[\s>]*(Seat \d+: |\*{2,3} [A-Z0-9][^*]* \*{2,3}|Total pot |Board:? \[|Rake \()"
)
_NARROWEST_MAIL, _WIDEST_MAIL = 60, 100


def headless_hand(file: str, passage: Passage, start: int) -> Iterator[Unreadable]:
    """Greetings and signatures around a hand are passed over, but never a piece of another hand."""
    for index in range(start, len(passage.lines) - passage.ragged):
        text = passage.lines[index]
        if text and _PART_OF_A_HAND.match(text):
            message = f"found {quoted(text.strip())}, expected a hand's header before it"
            yield Unreadable(file, passage.first_line + index, message)
            return


def is_other_text(lines: list[str], index: int, parser: HandParser) -> bool:
    """Whether an unknown line after the payout lies outside the hand."""
    if _PART_OF_A_HAND.match(lines[index]):
        return False
    return not lines[index - 1].strip() or not any(map(parser.knows, lines[index + 1 : index + 4]))


def join_wrapped(lines: list[str], index: int, parser: HandParser) -> bool:
    """Joins this line to the next or the last, if the break is where a mail program would put it."""
    for first in (index, index - 1):
        if not 0 <= first < len(lines) - 1:
            continue
        start, rest = lines[first].rstrip(), lines[first + 1].strip()
        if not rest or len(start) > _WIDEST_MAIL or len(start) + len(rest.split()[0]) < _NARROWEST_MAIL:
            continue
        if not _PART_OF_A_HAND.match(rest) and not parser.knows(rest) and parser.knows(f"{start} {rest}"):
            lines[first : first + 2] = f"{start} {rest}", ""
            return True
    return False


def is_surely_whole(hand: Draft, line: Line) -> bool:
    """Whether a line with no line end cannot be the start of one that means something else."""
    if line.shape.kind == "total_pot":
        adds_up = line.amount() == awarded(hand) + line.amount("rake") + sum(line.amounts("fee"))
        return line.text.endswith(("No rake", "€")) or (
            adds_up and not hand.conventions.awards_may_include_uncalled
        )
    if line.text.endswith(")"):
        return True
    return hand.paid and not line.text[-1].isdigit() and (not line.player or line.player in hand.seats)
