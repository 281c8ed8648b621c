"""Turns an xlsx workbook into CSV text, one Source for each tab, so that it is read like any other sheet."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import TYPE_CHECKING

from floorcall.grammar.limits import (
    LINE_LENGTH,
    UNPACKED_WORKBOOK,
    WORKBOOK_CELLS,
    WORKBOOK_STYLES,
    WORKBOOK_TABS,
)
from floorcall.grammar.sheets.amounts import currency_mark_in
from floorcall.grammar.sheets.nights import TAB_MARK, UNNAMED_TAB
from floorcall.grammar.source import Source
from floorcall.model.errors import FloorcallError

if TYPE_CHECKING:
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

_COUNTED_PARTS = (("xl/workbook.xml", b"sheetId=", WORKBOOK_TABS), ("xl/styles.xml", b"/>", WORKBOOK_STYLES))


def read_workbook(file: str, data: bytes) -> list[Source]:
    """The visible tabs that hold anything. A row's number is its line number."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive)
        with warnings.catch_warnings(action="ignore"):
            tabs = [(title, text) for title, text in _tabs(data) if text.strip()]
    except FloorcallError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise FloorcallError("the workbook is damaged; save it again as xlsx, or as CSV") from error
    if len(tabs) == 1 and UNNAMED_TAB.fullmatch(tabs[0][0]):
        return [Source(file, tabs[0][1])]
    return [Source(f"{file}{TAB_MARK}{title}", text) for title, text in tabs]


def _check_size(archive: zipfile.ZipFile) -> None:
    """openpyxl loads every tab's heading and every style before it gives a cell."""
    if sum(member.file_size for member in archive.infolist()) > UNPACKED_WORKBOOK.most:
        raise FloorcallError(UNPACKED_WORKBOOK.refusal)
    for part, mark, limit in _COUNTED_PARTS:
        if part in archive.namelist() and archive.read(part).count(mark) > limit.most:
            raise FloorcallError(limit.refusal)


def _tabs(data: bytes) -> Iterator[tuple[str, str]]:
    from openpyxl import load_workbook

    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True)
    cells_left = WORKBOOK_CELLS.most
    for tab in values.worksheets:
        if tab.sheet_state != "visible":
            continue
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        for row in _rows(tab, formulas[tab.title]):
            cells_left -= len(row) or 1
            if cells_left < 0:
                raise FloorcallError(WORKBOOK_CELLS.refusal)
            writer.writerow(row if any(row) else ())
            if text.tell() > UNPACKED_WORKBOOK.most:
                raise FloorcallError(UNPACKED_WORKBOOK.refusal)
        yield tab.title, text.getvalue().rstrip("\n") + "\n"


def _rows(values: "ReadOnlyWorksheet", formulas: "ReadOnlyWorksheet") -> Iterator[list[str]]:
    # The size that a tab declares is often wrong, and too small a one would hide rows.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for cells, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):  # type: ignore[misc]
        yield [_text(cell, formula.value) for cell, formula in zip(cells, written, strict=True)]  # type: ignore[arg-type]


def _text(cell: "ReadOnlyCell", formula: object) -> str:
    match cell.value:
        case None if formula is None or cell.data_type in ("s", "str"):
            return ""
        case None:
            # A program wrote the formula, and no spreadsheet has worked it out yet.
            return formula if isinstance(formula, str) else "=?"
        case bool() as flag:
            return str(flag).upper()
        case int() | float() as number:
            return _currency(cell.number_format or "") + _number_text(number)
        case datetime() as moment if moment.time() == time():
            return moment.date().isoformat()
        case date() | time() as moment:
            return moment.isoformat()
        case other:
            return " ".join(str(other)[: LINE_LENGTH.most + 1].splitlines())


def _number_text(number: float) -> str:
    """Without binary noise, and never with three decimals, which could pass for thousands."""
    return re.sub(r"(\.00)?00$", "", f"{number:.4f}")


def _currency(number_format: str) -> str:
    """Formats write a currency as "$", "CHF" or [$€-407], where the first $ only opens the bracket."""
    return currency_mark_in(number_format.replace("[$", " "))
