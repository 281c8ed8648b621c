"""Who is who: suggested merges, and merging, renaming and splitting players by hand."""

import streamlit as st

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.merge_suggestions import Suggestion, suggest_merges
from floorcall.dashboard import ui
from floorcall.dashboard.labels import player_link
from floorcall.dashboard.state import View
from floorcall.model.text import listed
from floorcall.reports import markup
from floorcall.store.edits import merge_players, rename_player, split_player

_MOST_SUGGESTIONS = 6


def suggested_merges(view: View) -> None:
    suggestions = view.ask(_suggestions)
    for place, one in enumerate(suggestions[:_MOST_SUGGESTIONS]):
        with st.container(horizontal=True, vertical_alignment="center", key=f"suggestion-{place}"):
            pair = markup.joined([player_link(view, one.merge), " may be ", player_link(view, one.keep)])
            ui.show(markup.with_detail(pair, "; ".join(one.evidence)))
            is_sent = st.button("Merge", key=f"merge-{one.keep!r}-{one.merge!r}")
        if is_sent:
            with ui.explaining_errors():
                _merge(view, [one.keep, one.merge])
    if not suggestions:
        ui.aside("No two names look like one person.")
    elif len(suggestions) > _MOST_SUGGESTIONS:
        ui.aside(f"The likeliest {_MOST_SUGGESTIONS} of {len(suggestions):,}.")


def merge_form(view: View) -> None:
    with (
        st.expander("Merge, rename or split by hand"),
        st.form(f"people-{view.snapshot.version}", border=False, enter_to_submit=False),
        ui.explaining_errors(),
    ):
        names = st.multiselect(
            "Players",
            list(view.dataset.identities.people),
            placeholder="One to rename or split, several to merge",
            select_all=False,
        )
        new_name = st.text_input("Name to go by", placeholder="The first one chosen").strip()
        with st.container(horizontal=True):
            merging = st.form_submit_button("Merge or rename")
            splitting = st.form_submit_button("Undo their merges")
        if merging and len(names) > 1:
            _merge(view, names, new_name or None)
        elif merging and names and new_name:
            rename_player(view.store, names[0], new_name)
            ui.redraw_after_change(f"{names[0]} now goes by {new_name}.")
        elif merging:
            ui.notice("Choose two or more players to merge, or one and a new name.", "warning")
        elif splitting and names:
            apart = [person for name in names for person in split_player(view.store, name)]
            ui.redraw_after_change(f"Now counted as {listed(apart)}.")
        elif splitting:
            ui.notice("Choose the players to split.", "warning")


def _suggestions(dataset: Dataset) -> list[Suggestion]:
    return suggest_merges(dataset.identities)


def _merge(view: View, names: list[str], new_name: str | None = None) -> None:
    kept = merge_players(view.store, names, new_name)
    ui.redraw_after_change(f"{listed(names)} are now one player, {kept}.")
