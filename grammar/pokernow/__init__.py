"""Poker Now logs, ledgers and exports."""

from floorcall.grammar.pokernow import export, ledger, log, rows
from floorcall.grammar.source import Format

FORMATS: tuple[Format, ...] = (
    Format(export.NAME, export.is_export, export.read_export),
    Format(ledger.TOTALS, ledger.is_totals, ledger.read_totals),
    Format(ledger.LEDGER, ledger.is_ledger, ledger.read_ledger),
    Format(log.NAME, rows.is_log, log.read_log, remark=log.cut_off_start),
)
