"""The files in the store, and removing them."""

import streamlit as st

from floorcall.dashboard import ui
from floorcall.dashboard.paging import paged_table
from floorcall.dashboard.panels.unreadable import unreadable_notices
from floorcall.dashboard.state import View
from floorcall.model.text import counted
from floorcall.reports import markup
from floorcall.reports.markup import Column
from floorcall.store.book.files import KeptFile
from floorcall.store.importing.samples import SAMPLES_PREFIX
from floorcall.store.removing import remove_files


def imported_files(view: View) -> None:
    files = view.snapshot.imports[::-1]
    columns = [
        Column("Import", lambda file: markup.toned(str(file.number), "faint"), kind="words place"),
        Column("File", lambda file: markup.toned(file.name, "path"), kind="words"),
        Column("Imported", lambda file: file.imported_at[:10], kind="number wide"),
        Column("Hands", lambda file: markup.count(file.hands), "In the file, stored before or not."),
        Column("Money lines", lambda file: markup.count(file.movements), "Buy-ins, cash-outs and results."),
        Column("Unreadable", lambda file: markup.count(len(file.unreadable)), kind="number loss"),
    ]
    paged_table("page", files, columns, size=8)
    if places := view.snapshot.unreadable:
        with st.expander("What could not be read"):
            ui.show(unreadable_notices(places))
    by_label = {f"{file.name} (import {file.number})": file for file in files}
    with (
        st.form(f"remove-{view.snapshot.version}", border=False, enter_to_submit=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        chosen = st.multiselect(
            "Remove an import",
            by_label,
            placeholder="Choose files",
            help="Hands that another file also holds stay. Your own copy of the file is not touched.",
            select_all=False,
        )
        is_sent = st.form_submit_button("Remove")
    if is_sent and chosen:
        _remove(view, [by_label[label] for label in chosen])
    samples = [file for file in files if file.origin.startswith(SAMPLES_PREFIX)]
    if samples and st.button("Remove the samples"):
        _remove(view, samples)


def _remove(view: View, files: list[KeptFile]) -> None:
    with ui.explaining_errors():
        remove_files(view.store, [file.number for file in files])
        ui.redraw_after_change(
            f"Removed {files[0].name if len(files) == 1 else counted(len(files), 'file')}."
        )
