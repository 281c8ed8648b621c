"""Poker Now logs, ledgers and exports."""

from floorcall.grammar.pasting import accepting_pastes
from floorcall.grammar.pokernow import export, ledger, log, rows
from floorcall.grammar.source import Format

FORMATS: tuple[Format, ...] = (
    accepting_pastes(Format(export.NAME, export.is_export, export.read_export)),
    accepting_pastes(Format(ledger.TOTALS, ledger.is_totals, ledger.read_totals)),
    accepting_pastes(Format(ledger.LEDGER, ledger.is_ledger, ledger.read_ledger)),
    accepting_pastes(Format(log.NAME, rows.is_log, log.read_log, remark=log.cut_off_start)),
)
