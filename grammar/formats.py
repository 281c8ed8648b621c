"""Tells a file's format from its content."""

from floorcall.grammar import notation, pokernow, rooms, sheets, standards
from floorcall.grammar.source import Format

HEAD_LENGTH = 65_536

# Machine-written formats come first: what people write is the hardest to tell from anything else.
FORMATS = (*pokernow.FORMATS, *standards.FORMATS, *rooms.FORMATS, *notation.FORMATS, *sheets.FORMATS)


def detect(text: str) -> Format | None:
    head = text[:HEAD_LENGTH]
    # Most files open with a room's header, which spares each other format a search of the whole head.
    opening = head.lstrip()
    for room in rooms.FORMATS:
        if room.hand_start and room.hand_start.match(opening):
            return room
    return next((candidate for candidate in FORMATS if candidate.recognises(head)), None)
