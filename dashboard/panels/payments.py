"""The Sessions page's payments, and what its chips were worth."""

import streamlit as st

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.edits import value_chips
from floorcall.analytics.sessions.catalog import Session
from floorcall.analytics.sessions.chips import chip_value_text, parse_chip_value
from floorcall.analytics.settling.settlement import Settlement, settle
from floorcall.analytics.settling.text import chat_text
from floorcall.dashboard import ui, url
from floorcall.dashboard.state import View
from floorcall.model.text import counted
from floorcall.reports import markup, session_tables
from floorcall.reports.session_page import session_page

_MOST_PAYMENTS = 25


def settlement_of(
    dataset: Dataset, names: tuple[str, ...], banker: str | None = None, spread: bool = False
) -> Settlement:
    return settle(dataset.sessions, names, banker=banker, spread=spread)


def payments(view: View, names: tuple[str, ...]) -> None:
    plain = view.ask(settlement_of, names)
    people = sorted({name for pool in plain.pools for name in pool.balances}, key=str.casefold)
    is_uneven = any(night.gap or night.carried for night in plain.nights)
    banker, spread = url.one("banker", people), is_uneven and "spread" in st.query_params
    settlement = view.ask(settlement_of, names, banker, spread) if banker or spread else plain
    left, right = st.columns((3, 2))
    with left, ui.card("Settling up", "The fewest payments that leave everyone square, the house included."):
        for pool in settlement.pools:
            if len(settlement.pools) > 1:
                ui.aside(f"In {pool.currency}")
            ui.show(session_tables.payments_table(pool, ui.namer(view), _MOST_PAYMENTS))
        if not settlement.pools:
            ui.aside("Tournament chips are not money, so there is nothing to pay.")
        else:
            st.selectbox(
                "Pay through a banker", people, None, placeholder="No banker", **url.bound("banker", banker)
            )
        if is_uneven:
            st.toggle(
                "Spread what does not add up",
                help="Shares a gap in proportion to each result, and gives back a pot that nobody won.",
                **url.bound("spread", spread),
            )
    with right, ui.card("For the group chat", "The button in the text's corner copies it."):
        text = chat_text(settlement)
        st.code(text, language=None, wrap_lines=True, height=400 if text.count("\n") > 18 else "content")
        ui.download(
            "Download as a page",
            lambda: session_page(view.dataset, names, settlement),
            f"floorcall-{names[0] if len(names) == 1 else 'season'}.html",
            "One file with the results, a chart, the rake and the payments. It opens offline on a phone.",
        )


def chip_value_form(view: View, sessions: list[Session]) -> None:
    """Sets one value for all these sessions."""
    values = {chip_value_text(session.chip_value) if session.chip_value else "" for session in sessions}
    with st.form("chip_value", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_input(
            "What one chip is worth",
            next(iter(values)) if len(values) == 1 else "",
            placeholder="$0.01, 0.25 EUR or 1500 = $20",
            help="Leave it empty to go back to counting in chips.",
        )
        is_sent = st.form_submit_button("Set value", disabled=not sessions)
    if is_sent:
        with ui.explaining_errors():
            value = parse_chip_value(text) if text.strip() else None
            value_chips(view.store, [session.name for session in sessions], value)
            now = chip_value_text(value) if value else "counting in chips again"
            ui.redraw_with(markup.notice(f"In {counted(len(sessions), 'session')}: {now}.", "legal"))
