import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from floorcall.grammar.sheets.sheet import read_sheet
from floorcall.grammar.sheets.workbook import read_workbook
from floorcall.grammar.source import ReadOptions
from floorcall.model.errors import FloorcallError
from floorcall.model.money import decimal_text

NIGHT = [["Player", "Net"], ["Ana", 5], ["Bo", -5]]


def workbook(**tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title.replace("_", " ").strip())
        for row in rows:
            tab.append(row)
    return book


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def records(book):
    return [
        record for tab in read_workbook("a.xlsx", saved(book)) for record in read_sheet(tab, ReadOptions())
    ]


def test_rows_keep_their_numbers_and_cells_their_values():
    rows = [
        ["Two\nlines"],
        [],
        [None, "Date", "Ana", "Bo"],
        [None, datetime(2026, 3, 4), 1.125, -1.1250000001],
    ]
    found = [
        (r.file, r.line, str(r.time.date()), decimal_text(r.amount)) for r in records(workbook(Sheet1=rows))
    ]
    assert found == [("a.xlsx", 4, "2026-03-04", "1.125"), ("a.xlsx", 4, "2026-03-04", "-1.125")]


@pytest.mark.parametrize(
    ("number_format", "currency"),
    [('"$"#,##0.00', "USD"), ("#,##0.00 [$€-407]", "EUR"), ("[$CHF] 0", "CHF"), ("[$-409]0.00", "chips")],
)
def test_a_cells_format_gives_the_currency(number_format, currency):
    book = workbook(Sheet1=NIGHT)
    book.active["B2"].number_format = number_format
    assert {record.currency for record in records(book)} == {currency}


def test_a_tab_for_each_night_and_a_league_table_of_them():
    totals = [["Player", "Total"], ["Ana", 10], ["Bo", -10]]
    found = records(workbook(Totals=totals, _6_Mar_2026=NIGHT, _13_Mar_2026=NIGHT))
    assert [(r.file, str(r.time.date())) for r in found if r.player == "Ana"] == [
        ("a.xlsx#6 Mar 2026", "2026-03-06"),
        ("a.xlsx#13 Mar 2026", "2026-03-13"),
    ]


def test_totals_alone_are_read():
    assert len(records(workbook(Totals=NIGHT))) == 2


def test_a_formula_without_its_value_is_never_taken_for_a_blank():
    *_, place = records(
        workbook(Sheet1=[["Player", "Buy-in", "Cash-out"], ["Ana", 5, 9], ["Bo", 5, "=F1*2"]])
    )
    assert place.line == 3
    assert "formula" in place.message


def test_a_damaged_workbook_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("xl/workbook.xml", "<oops")
    with pytest.raises(FloorcallError, match="damaged"):
        read_workbook("a.xlsx", data.getvalue())


def test_a_workbook_that_unpacks_too_far_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(101 * 2**20))
    with pytest.raises(FloorcallError, match="100 MB"):
        read_workbook("a.xlsx", data.getvalue())
