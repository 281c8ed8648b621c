"""Saving the hands on the Referee page to a session."""

from datetime import date, datetime, time

import streamlit as st

from floorcall.dashboard import ui
from floorcall.dashboard.labels import session_labels
from floorcall.dashboard.panels.import_report import session_address
from floorcall.dashboard.state import View, current_view
from floorcall.model.house_rules import RuleChanges
from floorcall.model.ruling import Ruling
from floorcall.model.text import counted
from floorcall.reports import markup
from floorcall.store.corrections import add_hand
from floorcall.store.importing.importer import ImportReport, import_files, pasted


def _save(view: View, report: ImportReport) -> None:
    said = f"Saved {counted(report.imported, 'hand')}." if report.imported else "This is already saved."
    link = markup.link("Open the session ›", session_address(current_view(), report))
    ui.redraw_after_change(markup.joined([said, link], " "))


def save_form(view: View, text: str, hands: list[Ruling], changes: RuleChanges) -> None:
    if not any(ruling.hand.format == "notation" and not ruling.hand.time for ruling in hands):
        ui.aside("The text says which session it belongs to.")
        if st.button("Save"):
            _save(view, import_files(view.store, [pasted(text)], changes=changes))
        return
    typed = list(reversed(view.sessions.by_name))
    labels = session_labels(view, typed)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        joining = None
        if typed and (
            name := st.selectbox("Session", typed, None, labels.__getitem__, placeholder="A new session")
        ):
            joining = view.sessions.by_name[name]
        if joining and joining.start:
            title, start = joining.title, joining.start
        else:
            title = st.text_input("Title", placeholder="Friday at Ana's").strip() or "Refereed hands"
            start = datetime.combine(st.date_input("Date", date.today(), format="YYYY-MM-DD"), time())
        is_sent = st.button("Save")
    if is_sent:
        with ui.explaining_errors():
            _save(
                view,
                add_hand(
                    view.store,
                    text,
                    changes,
                    session=joining.name if joining else None,
                    title=title,
                    day=start.date(),
                ),
            )
