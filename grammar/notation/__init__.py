"""The home-game notation."""

from floorcall.grammar.source import Format

FORMATS: tuple[Format, ...] = ()
