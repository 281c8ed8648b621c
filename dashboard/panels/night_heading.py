"""Above the money grid: when the night was, what it was played for, and who came."""

from collections.abc import Sequence
from datetime import date
from functools import partial

import streamlit as st
from msgspec.structs import replace

from floorcall.analytics.regulars import players_of, regulars, resembled
from floorcall.analytics.tally import Tally
from floorcall.dashboard import ui
from floorcall.dashboard.labels import CURRENCIES
from floorcall.dashboard.state import View
from floorcall.dashboard.tally_cells import TallyCells
from floorcall.model.money import CHIPS
from floorcall.model.text import one_line
from floorcall.store.people.identities import folded

_STRAIGHT_QUOTES = str.maketrans("“”", '""', "\N{ZERO WIDTH SPACE}")


def date_and_title(cells: TallyCells, *, with_currency: bool) -> None:
    tally = cells.typed()
    with st.container(key="night-heading"):
        st.date_input("Date", tally.day, date.min, date.max, format="YYYY-MM-DD", key=cells.key("day"))
        st.text_input("Title, if any", tally.title, placeholder="Friday at Ana's", key=cells.key("title"))
        if with_currency:
            currencies = list(dict.fromkeys([*CURRENCIES, CHIPS, tally.currency]))
            st.selectbox(
                "Played for", currencies, currencies.index(tally.currency), key=cells.key("currency")
            )


def player_picker(view: View, cells: TallyCells) -> None:
    tally, known = cells.typed(), view.ask(regulars)
    key = cells.key("players")
    st.multiselect(
        "Players",
        dict.fromkeys([*known, *tally.players]),
        tally.players,
        placeholder="Choose, or type a new name" if known else "Type a name, then press Enter",
        accept_new_options=True,
        select_all=False,
        wrap=True,
        key=key,
        on_change=lambda: cells.change(partial(_with_players, typed=st.session_state[key], known=known)),
    )
    if not tally.players and (last_time := _last_times_players(view)):
        again = partial(_with_players, typed=last_time, known=known)
        st.button("Same players as last time", on_click=cells.change, args=(again,))
    absent = [name for name in known if name not in tally.players]
    for place, player in enumerate(tally.players):
        if player not in view.dataset.identities.people and (regular := resembled(player, absent)):
            with st.container(horizontal=True, vertical_alignment="center", key=f"suggestion-{place}"):
                ui.notice(f"“{player}” is a new name. Did you mean {regular}?", "warning")
                meant = partial(Tally.with_name, player=player, name=regular)
                st.button("Yes", key=cells.key(player, "meant"), on_click=cells.change, args=(meant,))


def usual_buy_in(cells: TallyCells) -> None:
    key = cells.key("buy_in_for_all")
    with st.container(key="amounts-usual", width=260):
        st.text_input(
            "Everyone buys in for",
            cells.typed().usual_buy_in,
            placeholder="20",
            autocomplete="off",
            key=key,
            on_change=lambda: cells.change(lambda tally: tally.with_usual_buy_in(st.session_state[key])),
        )


def _last_times_players(view: View) -> list[str]:
    at_home = [name for name, session in view.sessions.by_name.items() if session.strands[0].marked_out]
    return view.ask(players_of, at_home[-1]) if at_home else []


def _with_players(tally: Tally, typed: Sequence[str], known: Sequence[str]) -> Tally:
    """A name in another letter case is the same player, and commas part several that were typed at once."""
    spellings = {folded(name): name for name in (*tally.players, *known)}
    players = []
    for entry in typed:
        is_known = entry in known or entry in tally.players
        for name in [entry] if is_known else one_line(entry).translate(_STRAIGHT_QUOTES).split(","):
            if name.strip():
                players.append(
                    name if is_known else spellings.setdefault(folded(name), " ".join(name.split()))
                )
    return replace(tally, players=tuple(dict.fromkeys(players)))
