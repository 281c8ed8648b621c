"""Results kept in spreadsheets."""

from floorcall.grammar.sheets import nights, sheet
from floorcall.grammar.source import Format

FORMATS = (Format(nights.FORMAT, sheet.is_sheet, sheet.read_sheet, remark=sheet.remark_on),)
