"""Rooms whose histories are recognised, so that a user hears why they are not read."""

import re

from floorcall.grammar.source import Format, ReadOptions, Source
from floorcall.model.records import Unreadable


def _format(name: str, title: str, header: str) -> Format:
    """``name`` is the one that a reader for the room would have, because stores remember it."""
    pattern = re.compile(rf"^[ \t>]*(?:{header})", re.MULTILINE)
    message = f"this is a history from {title}, which Floorcall does not read yet"

    def read(source: Source, options: ReadOptions) -> list[Unreadable]:
        found = pattern.search(source.text)
        line = source.first_line + source.text.count("\n", 0, found.start() if found else 0)
        return [Unreadable(source.file, line, message)]

    return Format(name, lambda head: bool(pattern.search(head)), read)


FORMATS = (
    _format("888poker", "888poker", r"\*{5} (?:888|Cassava|Pacific|LuckyAce).{0,40}Hand History for Game"),
    _format("partypoker", "partypoker", r"\*{5} Hand History [Ff]or Game \w"),
    _format(
        "wpn",
        "WPN (Americas Cardroom)",
        r"Game started at: \d{4}/|(?:Game )?Hand #\d+ - .{0,200}Limit\) ?- ",
    ),
    _format("ignition", "Ignition (Bovada, Bodog)", r"(?:Ignition|Bovada|Bodog)[\w. ]{0,8} Hand #"),
    _format("fulltilt", "Full Tilt", r"Full ?Tilt ?Poker Game #\d"),
)
