"""Poker Now logs, ledgers and exports."""

from floorcall.grammar.source import Format

FORMATS: tuple[Format, ...] = ()
