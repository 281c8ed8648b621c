"""Results kept in spreadsheets."""

from floorcall.grammar.pasting import accepting_pastes
from floorcall.grammar.sheets import nights, sheet
from floorcall.grammar.source import Format

FORMATS = (accepting_pastes(Format(nights.FORMAT, sheet.is_sheet, sheet.read_sheet, remark=sheet.remark_on)),)
