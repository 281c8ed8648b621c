"""Tells the harmless marks of pasting, mailing and cutting short from damage to a hand."""

import re
from collections.abc import Iterator

from floorcall.grammar.errors import quoted
from floorcall.grammar.rooms.draft import Draft
from floorcall.grammar.rooms.lines import Line
from floorcall.grammar.rooms.names import HandParser
from floorcall.grammar.rooms.results import awarded
from floorcall.grammar.rooms.splitting import Passage
from floorcall.model.records import Unreadable

_PART_OF_A_HAND = re.compile(
    r"[\s>]*(Seat \d+: |\*{2,3} [A-Z0-9][^*]* \*{2,3}|Total pot |Board:? \[|Rake \()"
)
_HEADING_WITHOUT_STARS = re.compile(r"[\s*]*(?P<words>\w[\w /-]*?)[\s*]*(?P<cards>\[.*)?")
_NARROWEST_MAIL, _WIDEST_MAIL = 60, 100
_MOST_LINES_WRAPPED_INTO = 4


def headless_hand(file: str, passage: Passage, start: int) -> Iterator[Unreadable]:
    """Greetings and signatures around a hand are passed over, but never a piece of another hand."""
    for index in range(start, len(passage.lines) - passage.ends_mid_line):
        text = passage.lines[index]
        if text and _PART_OF_A_HAND.match(text):
            message = f"found {quoted(text.strip())}, expected a hand's header before it"
            yield Unreadable(file, passage.first_line + index, message)
            return


def is_other_text(lines: list[str], index: int, parser: HandParser) -> bool:
    """Whether an unknown line after the payout lies outside the hand."""
    if _PART_OF_A_HAND.match(lines[index]):
        return False
    if not lines[index - 1].strip():
        return True
    return not any(
        _PART_OF_A_HAND.match(line) or parser.can_read(line) for line in lines[index + 1 : index + 4]
    )


def mend(lines: list[str], index: int, parser: HandParser) -> bool:
    """Undoes what a mail or chat program did to an unknown line. False if nothing makes it readable."""
    return (
        _restore_stars(lines, index, parser)
        or _join_wrapped(lines, index, parser)
        or (index > 0 and _join_wrapped(lines, index - 1, parser))
    )


def _restore_stars(lines: list[str], index: int, parser: HandParser) -> bool:
    """Chat programs take the stars around a heading for bold type, and drop them."""
    heading = len(lines[index]) <= _WIDEST_MAIL and _HEADING_WITHOUT_STARS.fullmatch(lines[index])
    if not heading:
        return False
    for stars in ("***", "**"):
        restored = f"{stars} {heading['words']} {stars} {heading['cards'] or ''}"
        if parser.can_read(restored):
            lines[index] = restored
            return True
    return False


def _join_wrapped(lines: list[str], first: int, parser: HandParser) -> bool:
    """Joins as many of the following lines to this one as make a readable line."""
    end, limit = first + 1, min(len(lines), first + _MOST_LINES_WRAPPED_INTO)
    while end < limit and _may_continue(lines[end - 1].rstrip(), lines[end].strip(), parser):
        end += 1
    for stop in range(end, first + 1, -1):
        rest = [line.strip() for line in lines[first + 1 : stop]]
        joined = " ".join([lines[first].rstrip(), *rest])
        if parser.can_read(joined):
            lines[first:stop] = [joined] + [""] * len(rest)
            return True
    return False


def _may_continue(line: str, following: str, parser: HandParser) -> bool:
    """A mail program breaks a line only where the next word would not fit."""
    if not following or len(line) > _WIDEST_MAIL or len(line) + len(following.split()[0]) < _NARROWEST_MAIL:
        return False
    return not _PART_OF_A_HAND.match(following) and not parser.can_read(following)


def is_surely_whole(hand: Draft, line: Line) -> bool:
    """Whether a line with no line end cannot be the start of one that means something else."""
    if line.shape.kind == "total_pot":
        if line.text.endswith(("No rake", "€")):
            return True
        adds_up = line.amount() == awarded(hand) + line.amount("rake") + sum(line.amounts("fee"))
        return adds_up and not hand.conventions.awards_may_include_uncalled
    if line.text.endswith(")") or line.shape.kind in ("collects", "summary"):
        return True
    return hand.paid and not line.text[-1].isdigit() and (not line.player or line.player in hand.seats)
