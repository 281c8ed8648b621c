"""The Sessions page's payments: who pays whom, and the same as text and as a page to share."""

from functools import partial

import streamlit as st

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.settling.settlement import Settlement, settle
from floorcall.analytics.settling.text import chat_text
from floorcall.dashboard import ui, url
from floorcall.dashboard.labels import player_link
from floorcall.dashboard.state import View
from floorcall.reports import session_tables
from floorcall.reports.session_page import session_page

_MOST_PAYMENTS = 25


def settlement_of(
    dataset: Dataset, names: tuple[str, ...], banker: str | None = None, spread: bool = False
) -> Settlement:
    return settle(dataset.sessions, names, banker=banker, spread=spread)


def payment_cards(view: View, names: tuple[str, ...]) -> None:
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
            ui.show(session_tables.payments_table(pool, partial(player_link, view), _MOST_PAYMENTS))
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
