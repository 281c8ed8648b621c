"""What a chip was worth, for sessions that were counted in chips."""

import streamlit as st

from floorcall.dashboard import ui
from floorcall.dashboard.labels import session_labels
from floorcall.dashboard.state import View
from floorcall.model.money import CENT, CHIPS
from floorcall.model.text import counted
from floorcall.store.chips import chip_value_text, parse_chip_value
from floorcall.store.edits import value_chips
from floorcall.store.sessions import Session


def for_any_sessions(view: View) -> None:
    in_chips = {name: one for name, one in reversed(view.sessions.by_name.items()) if one.takes_chip_value}
    if not in_chips:
        ui.aside("No session needs one: a chip value is for games counted in chips or play money.")
        return
    unvalued = [name for name, session in in_chips.items() if not session.chip_value]
    if unvalued:
        ui.aside(f"Still in chips: {counted(len(unvalued), 'session')}.")
    else:
        ui.aside("Every session in chips has its value.")
    labels = session_labels(view, list(in_chips))
    chosen = st.multiselect("Sessions", in_chips, unvalued, labels.__getitem__, placeholder="Choose sessions")
    value_form(view, [in_chips[name] for name in chosen])


def value_form(view: View, sessions: list[Session]) -> None:
    """Sets one value for all these sessions."""
    values = {chip_value_text(session.chip_value) if session.chip_value else "" for session in sessions}
    in_cents = [session for session in sessions if _is_played_in_cents(session)]
    if in_cents and values == {""}:
        ui.aside(
            "The amounts have cents, so they are most likely money already: a chip is then $1 or €1."
            if in_cents == sessions
            else "Some of these have amounts with cents, and others may need another value."
        )
    with st.form("chip_value", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_input(
            "What one chip is worth",
            next(iter(values)) if len(values) == 1 else "",
            placeholder="$1 or €1" if in_cents else "$1, 0.25 EUR or 1500 = $20",
            help="Leave it empty to go back to counting in chips.",
        )
        is_sent = st.form_submit_button("Set value", disabled=not sessions)
    if is_sent:
        with ui.explaining_errors():
            value = parse_chip_value(text) if text.strip() else None
            value_chips(view.store, [session.name for session in sessions], value)
            now = chip_value_text(value) if value else "counting in chips again"
            ui.redraw_after_change(f"In {counted(len(sessions), 'session')}: {now}.")


def _is_played_in_cents(session: Session) -> bool:
    return session.ledger_unit == CENT and session.strands[0].currency == CHIPS
