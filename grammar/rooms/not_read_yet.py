"""Rooms whose histories are recognised, so that a user hears why they are not read."""

import re

from floorcall.grammar.source import Format, ReadOptions, Source
from floorcall.model.records import Unreadable

_HEADERS = {
    "888poker": r"\*{5} (?:888|Cassava|Pacific|LuckyAce).{0,40}Hand History for Game",
    "partypoker": r"\*{5} Hand History [Ff]or Game \w",
    "WPN (Americas Cardroom)": r"Game started at: \d{4}/|(?:Game )?Hand #\d+ - .{0,200}Limit\) ?- ",
    "Ignition (Bovada, Bodog)": r"(?:Ignition|Bovada|Bodog)[\w. ]{0,8} Hand #",
    "Full Tilt": r"Full ?Tilt ?Poker Game #\d",
}


def _format(room: str, header: re.Pattern[str]) -> Format:
    def read(source: Source, options: ReadOptions) -> list[Unreadable]:
        found = header.search(source.text)
        line = source.first_line + source.text.count("\n", 0, found.start() if found else 0)
        return [
            Unreadable(source.file, line, f"this is a history from {room}, which Floorcall does not read yet")
        ]

    return Format(room, lambda head: bool(header.search(head)), read)


FORMATS = tuple(_format(room, re.compile(rf"(?m)^[ \t>]*(?:{header})")) for room, header in _HEADERS.items())
