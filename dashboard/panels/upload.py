"""Where files, pasted text and the samples go in."""

import streamlit as st

from floorcall.dashboard import import_job, ui
from floorcall.dashboard.panels.reading_options import reading_options
from floorcall.grammar.notation import parse_house_rules
from floorcall.inputs.files import Upload
from floorcall.store import Store
from floorcall.store.importing.importer import import_files, pasted
from floorcall.store.importing.samples import import_samples


def upload_form(store: Store) -> None:
    # An uploader is emptied by giving it a new key.
    uploads_so_far = st.session_state.setdefault("uploads", 0)
    drop, paste = st.tabs(["Files", "Paste text"])
    with drop:
        files = st.file_uploader(
            "Drop files here: Poker Now logs and ledgers, hand histories, typed nights, sheets, or a zip",
            accept_multiple_files=True,
            key=f"files-{uploads_so_far}",
        )
    with paste, st.form("paste", border=False):
        text = st.text_area(
            "Hands, a typed night, or rows from a spreadsheet", height=200, key=import_job.PASTED_TEXT
        )
        is_pasted = st.form_submit_button("Import the text", type="primary") and text.strip()
    options, rules = reading_options()
    uploads = [pasted(text)] if is_pasted else [Upload(file.name, file.getvalue()) for file in files]
    if uploads:
        with ui.explaining_errors():
            changes = parse_house_rules(rules) if rules else {}
            st.session_state.uploads += 1
            import_job.start(
                lambda progress: import_files(store, uploads, options, changes, progress=progress)
            )


def offer_samples(store: Store) -> None:
    ui.aside("Nothing to import yet? Look around with an invented group's season, and remove it afterwards.")
    if st.button("Load the samples"):
        import_job.start(lambda progress: import_samples(store, progress))
