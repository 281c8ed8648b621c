"""Text histories of online rooms: for each, a grammar of its lines and a small adapter."""

from floorcall.grammar.rooms import ggpoker, not_read_yet, pokermavens, pokerstars, winamax
from floorcall.grammar.source import Format

ROOMS = (pokerstars.ROOM, ggpoker.ROOM, winamax.ROOM, pokermavens.ROOM)
FORMATS: tuple[Format, ...] = (*(room.as_format() for room in ROOMS), *not_read_yet.FORMATS)
