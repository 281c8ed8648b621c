"""Changing a night from its page on Sessions: its money, title or date, or joining or removing it."""

from datetime import date

import streamlit as st

from floorcall.analytics.settling.results import Night
from floorcall.dashboard import ui, url
from floorcall.dashboard.labels import session_labels, session_title
from floorcall.dashboard.state import View
from floorcall.model.money import money_text
from floorcall.model.text import base_name, counted, first_listed
from floorcall.store.edits import join_sessions, set_heading, split_session
from floorcall.store.removing import remove_session
from floorcall.store.sessions import Session

_MOST_NAMED = 8
_CHANGES = {"heading": "Title or date", "join": "Join", "remove": "Remove"}


def night_changes(view: View, night: Night) -> None:
    session, change = night.session, url.one("change", _CHANGES)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="night-changes"):
        if st.button("Correct", size="small"):
            url.go("night", session=session.name)
        st.segmented_control(
            "Change this night",
            _CHANGES,
            format_func=_CHANGES.__getitem__,
            label_visibility="collapsed",
            **url.bound("change", change),
        )
    if change is None:
        return
    with ui.card("Change", titled=False), ui.explaining_errors():
        if change == "heading":
            _heading_form(view, session)
        elif change == "join":
            _join_form(view, session)
            _split_form(view, session)
        else:
            _removal_form(view, night)


def _show_night(view: View, name: str | None) -> None:
    ui.tell_last_change(view.store)
    url.go("sessions", session=name or "")


def _heading_form(view: View, session: Session) -> None:
    with (
        st.form(f"heading-{session.name}-{view.snapshot.version}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        title = st.text_input("Title", session.title, placeholder="Friday at Ana's").strip()
        day = st.date_input("Date", session.date, date.min, date.max, format="YYYY-MM-DD")
        is_sent = st.form_submit_button("Save", type="primary")
    if not is_sent:
        return
    name = set_heading(view.store, session.name, title, day)
    if view.store.version() != view.snapshot.version:
        _show_night(view, name)
    ui.notice("Nothing was changed. Type another title, or choose another date.")


def _join_form(view: View, session: Session) -> None:
    def days_apart(other: Session) -> int:
        return abs((other.date - session.date).days) if other.date and session.date else 0

    others = sorted(
        (it for it in reversed(view.sessions.by_name.values()) if it is not session), key=days_apart
    )
    labels = session_labels(view, [other.name for other in others])
    ui.aside(
        "Join two records of one game, such as its hands and its cash-outs, so that it counts once.",
        "Where both have results, the newer counts: they are not added up.",
    )
    chosen = st.selectbox(
        "The same game as",
        labels,
        None,
        labels.__getitem__,
        placeholder="Choose a night",
        key=f"join-{session.name}",
    )
    if (
        st.button("Join them", type="primary", disabled=chosen is None, key=f"join-{session.name}-{chosen}")
        and chosen
    ):
        _show_night(view, join_sessions(view.store, session.name, chosen))


def _split_form(view: View, session: Session) -> None:
    if len(session.night.members) < 2:
        return
    newest = view.snapshot.entries.files[session.night.members[-1].files[-1]]
    ui.aside(f"This night has several records. If the newest, {base_name(newest.name)}, is of another game:")
    if st.button("Count it as a game of its own", key=f"split-{session.name}"):
        _show_night(view, split_session(view.store, session.name)[-1])


def _removal_form(view: View, night: Night) -> None:
    session = night.session
    results = [f"{it.player} {money_text(it.net, night.currency, signed=True)}" for it in night.results]
    going = [
        counted(session.hands, "hand") if session.hands else "",
        f"these results: {first_listed(results, _MOST_NAMED)}" if results else "",
    ]
    with_it = f", with {' and '.join(filter(None, going))}" if any(going) else ""
    ui.notice(f"This removes {session_title(view, session.name)}{with_it}.", "warning")
    ui.aside("Other nights in the same file stay, and History can undo it.")
    if st.button("Remove this night", type="primary", key=f"remove-{session.name}"):
        remove_session(view.store, session.name)
        _show_night(view, None)
