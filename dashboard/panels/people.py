"""Who is who: suggested merges, and merging, renaming and splitting players by hand."""

from collections.abc import Iterator

import streamlit as st

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.merge_suggestions import Suggestion, commonest_first, suggest_merges
from floorcall.dashboard import ui
from floorcall.dashboard.labels import player_link
from floorcall.dashboard.state import View
from floorcall.model.text import counted, listed
from floorcall.reports import markup
from floorcall.store.edits import merge_players, rename_player, split_player
from floorcall.store.people.identities import Alias, folded
from floorcall.store.people.merging import merged, nights_together

_MOST_SUGGESTIONS = 6
_MERGE_IN_DOUBT = "merge_in_doubt"


def who_is_who(view: View) -> None:
    if in_doubt := st.session_state.get(_MERGE_IN_DOUBT):
        _confirm_merge(view, *in_doubt)
        return
    _suggested_merges(view)
    with st.expander("Merge or rename by hand"):
        _merge_form(view)
    if merges := dict(_merges(view)):
        with st.expander("Undo a merge"):
            _split_form(view, merges)


def _suggested_merges(view: View) -> None:
    suggestions = view.ask(_suggestions)
    for place, one in enumerate(suggestions[:_MOST_SUGGESTIONS]):
        with st.container(horizontal=True, vertical_alignment="center", key=f"suggestion-{place}"):
            pair = markup.joined([player_link(view, one.merge), " may be ", player_link(view, one.keep)])
            ui.show(markup.with_detail(pair, "; ".join(one.evidence)))
            is_sent = st.button("Merge", key=f"merge-{one.keep!r}-{one.merge!r}")
        if is_sent:
            with ui.explaining_errors():
                _merge_or_ask(view, [one.keep, one.merge], None)
    if not suggestions:
        ui.aside("No two names look like one person.")
    elif len(suggestions) > _MOST_SUGGESTIONS:
        ui.aside(f"The likeliest {_MOST_SUGGESTIONS} of {len(suggestions):,}.")


def _suggestions(dataset: Dataset) -> list[Suggestion]:
    return suggest_merges(dataset.identities)


def _merge_form(view: View) -> None:
    identities = view.dataset.identities
    with (
        st.form(f"people-{view.snapshot.version}", border=False, enter_to_submit=False),
        ui.explaining_errors(),
    ):
        hint = "One to rename, several to merge"
        names = st.multiselect(
            "Players",
            list(identities.people),
            placeholder=hint,
            select_all=False,
        )
        new_name = st.text_input("Name to go by", placeholder="The one that is used most").strip()
        if not st.form_submit_button("Merge or rename"):
            return
        if len(names) > 1:
            _merge_or_ask(view, commonest_first(identities, names), new_name or None)
        elif names and new_name:
            rename_player(view.store, names[0], new_name)
            ui.redraw_after_change(f"{names[0]} now goes by {new_name}.")
        else:
            ui.notice("Choose two or more players to merge, or one and a new name.", "warning")


def _merge_or_ask(view: View, names: list[str], new_name: str | None) -> None:
    merged(view.dataset.identities, names, new_name)  # What would be refused is not worth a question.
    if nights := nights_together(view.sessions, names):
        st.session_state[_MERGE_IN_DOUBT] = (names, new_name, nights)
        st.rerun()
    _merge(view, names, new_name)


def _confirm_merge(view: View, names: list[str], new_name: str | None, nights: int) -> None:
    ui.notice(
        f"{listed(names)} have results of their own on {counted(nights, 'night')} together, so they may be "
        "different people. A merge adds those results up. Are they one person?",
        "warning",
    )
    with st.container(horizontal=True):
        is_confirmed, is_declined = st.button("Yes, merge them"), st.button("No, keep them apart")
    if is_confirmed or is_declined:
        del st.session_state[_MERGE_IN_DOUBT]
        if is_declined:
            st.rerun()
        with ui.explaining_errors():
            _merge(view, names, new_name)


def _merge(view: View, names: list[str], new_name: str | None) -> None:
    kept = merge_players(view.store, names, new_name)
    ui.redraw_after_change(f"{listed(names)} are now one player, {kept}.")


def _merges(view: View) -> Iterator[tuple[str, tuple[str, Alias]]]:
    """Each name or id that was merged into someone, as a label with that person and the alias."""
    entered = set(view.snapshot.entries.people.values())
    for name, person in view.dataset.identities.people.items():
        accounts = list({alias.account: alias for alias in reversed(person.aliases)}.values())[::-1]
        if name not in entered or len(accounts) < 2:
            continue
        own = next((alias for alias in accounts if folded(alias.nickname) == folded(name)), None)
        for alias in accounts:
            if alias is not own:
                known_by = f"{alias.nickname} (id {alias.player_id})" if alias.player_id else alias.nickname
                yield f"{known_by}, now counted as {name}", (name, alias)


def _split_form(view: View, merges: dict[str, tuple[str, Alias]]) -> None:
    with st.form(f"split-{view.snapshot.version}", border=False), ui.explaining_errors():
        chosen = st.selectbox("Who is someone else?", merges, None, placeholder="Choose a name")
        if not st.form_submit_button("Count them apart"):
            return
        if chosen is None:
            ui.notice("Choose the name that should count apart.", "warning")
            return
        name, alias = merges[chosen]
        apart = split_player(view.store, name, [alias.player_id or alias.nickname])
        ui.redraw_after_change(f"Now counted as {listed(apart)}.")
