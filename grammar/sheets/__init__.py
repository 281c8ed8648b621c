"""Results kept in spreadsheets."""

from floorcall.grammar.source import Format

FORMATS: tuple[Format, ...] = ()
