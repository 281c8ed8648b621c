"""The Import page's upper half: files, pasted text or the samples go in, and a report comes out."""

from collections.abc import Callable, Sequence

import streamlit as st

from floorcall.analytics.store import Store
from floorcall.dashboard import ui, url
from floorcall.dashboard.panels.unreadable import unreadable_notices
from floorcall.grammar.notation import parse_house_rules
from floorcall.grammar.source import ReadOptions
from floorcall.importing.files import Upload
from floorcall.importing.importer import ImportReport, Progress, import_files, pasted
from floorcall.importing.samples import import_samples
from floorcall.model.money import SIGNS
from floorcall.reports import markup
from floorcall.reports.markup import Tile

_MOST_NOTICES = 20
_DATE_ORDERS = {"Day first: 3/4 is in April": True, "Month first: 3/4 is in March": False}
_DECIMAL_MARKS = {"A point: 1,250.50": False, "A comma: 1.250,50": True}


class _Bar(Progress):
    def __init__(self) -> None:
        self._bar = st.progress(0.0, "Importing…")
        self._total, self._done = 1, 0

    def waiting(self) -> None:
        self._bar.progress(0.0, "Waiting for another change to the store to finish…")

    def started(self, total: int) -> None:
        self._total = max(total, 1)

    def advanced(self, steps: int) -> None:
        self._done += steps
        self._bar.progress(min(self._done / self._total, 1.0), "Importing…")


def take_files(store: Store) -> None:
    # A widget is emptied by giving it a new key.
    turn = st.session_state.setdefault("imports", 0)
    drop, paste = st.tabs(["Files", "Paste text"])
    with drop:
        files = st.file_uploader(
            "Drop files here: Poker Now logs and ledgers, hand histories, typed nights, sheets, or a zip",
            accept_multiple_files=True,
            key=f"files-{turn}",
        )
    with paste, st.form(f"paste-{turn}", border=False), st.container(key="pasted_text"):
        text = st.text_area("Hands, a typed night, or rows from a spreadsheet", height=200)
        is_pasted = st.form_submit_button("Import the text", type="primary") and text.strip()
    options, rules = _reading_options()
    uploads = [pasted(text)] if is_pasted else [Upload(file.name, file.getvalue()) for file in files]
    if uploads:
        with ui.explaining_errors():
            changes = parse_house_rules(rules) if rules.strip() else {}
            _run(
                lambda bar: import_files(store, uploads, options, changes, progress=bar),
                keep_text=bool(is_pasted),
            )


def offer_samples(store: Store) -> None:
    ui.aside("Nothing to import yet? Look around with an invented group's season, and remove it afterwards.")
    if st.button("Load the samples"):
        _run(lambda bar: import_samples(store, bar))


def _run(task: Callable[[Progress], ImportReport], *, keep_text: bool = False) -> None:
    report = task(_Bar())
    if not (keep_text and report.unreadable):
        st.session_state.imports += 1
    ui.redraw_with(*_told(report))


def _reading_options() -> tuple[ReadOptions, str]:
    with st.expander("How to read the files"), st.grid(3, min_column_width=220):
        rules = st.text_input("House rules", placeholder="no check-raise, max 3 raises")
        currency = st.selectbox(
            "Currency, if a file names none", [*SIGNS, "CAD", "AUD", "NZD", "CHF"], None, placeholder="Chips"
        )
        hero = st.text_input("Whose cards a Poker Now log shows", placeholder="Worked out from the log")
        day = st.date_input("Date, if a sheet has none", None, format="YYYY-MM-DD")
        order = st.selectbox("Dates", _DATE_ORDERS, None, placeholder="Worked out from the file")
        mark = st.selectbox(
            "Mark before the cents", _DECIMAL_MARKS, None, placeholder="Worked out from the file"
        )
    options = ReadOptions(
        hero=hero.strip() or None,
        currency=currency,
        date=day.isoformat() if day else None,
        day_first=_DATE_ORDERS.get(order or ""),
        decimal_comma=_DECIMAL_MARKS.get(mark or ""),
    )
    return options, rules


def _told(report: ImportReport) -> Sequence[str]:
    def count(number: int, tone: str) -> str:
        return markup.toned(f"{number:,}", tone if number else "")

    illegal = markup.link(count(report.illegal, "warning"), url.address("hands", finding="illegal"))
    figures = [
        Tile("Hands added", count(report.imported, "legal"), "", "New, or a correction of a stored hand."),
        Tile("Money lines added", count(report.movements, "legal"), "", "Buy-ins, cash-outs and results."),
        Tile("Skipped", count(report.duplicates, ""), "already stored", "No hand is ever counted twice."),
        Tile(
            "Broke a rule",
            illegal if report.illegal else "0",
            "",
            "They count as paid until you accept a ruling.",
        ),
        Tile(
            "Unreadable",
            count(len(report.unreadable), "illegal"),
            "",
            "The rest of each file was still read.",
        ),
    ]
    notices = [
        markup.notice(f"{'Passed over ' if notice.passed_over else ''}{notice.file}: {notice.message}")
        for notice in report.notices[:_MOST_NOTICES]
    ]
    if len(report.notices) > _MOST_NOTICES:
        notices.append(markup.notice(f"And {len(report.notices) - _MOST_NOTICES:,} more such notes."))
    onward = [
        markup.link("Settle up ›", url.address("sessions")),
        markup.link("See who is winning ›", url.address("")),
    ]
    done = markup.notice(
        markup.toned(markup.joined([markup.toned("Imported.", "strong"), *onward]), "neighbours"), "legal"
    )
    return [
        done if report.imported or report.movements else "",
        markup.tiles(figures),
        unreadable_notices(report.unreadable),
        *notices,
    ]
