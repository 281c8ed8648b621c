"""The open standards PHH and Open Hand History."""

from floorcall.grammar.source import Format

FORMATS: tuple[Format, ...] = ()
