"""Text histories of online rooms."""

from floorcall.grammar.source import Format

FORMATS: tuple[Format, ...] = ()
