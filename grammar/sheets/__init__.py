"""Results kept in spreadsheets."""

from floorcall.grammar.sheets import sheet
from floorcall.grammar.source import Format

FORMATS: tuple[Format, ...] = (Format(sheet.NAME, sheet.is_sheet, sheet.read_sheet),)
