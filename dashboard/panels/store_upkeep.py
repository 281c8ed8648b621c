"""The Import page's lower half: who is who, what chips are worth, and the files in the store."""

import streamlit as st

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.edits import merge_players, rename_player, split_player
from floorcall.analytics.people.suggestions import Suggestion, suggest_merges
from floorcall.analytics.store.manifest import KeptFile
from floorcall.dashboard import ui
from floorcall.dashboard.panels import payments
from floorcall.dashboard.panels.unreadable import unreadable_notices
from floorcall.dashboard.state import View
from floorcall.importing.removing import remove_files
from floorcall.importing.samples import SAMPLES_PREFIX
from floorcall.model.text import counted, listed
from floorcall.reports import markup
from floorcall.reports.markup import Column

_MOST_SUGGESTIONS = 6


def people(view: View) -> None:
    suggestions = view.ask(_suggestions)
    named = ui.namer(view)
    for place, one in enumerate(suggestions[:_MOST_SUGGESTIONS]):
        with st.container(horizontal=True, vertical_alignment="center", key=f"suggestion-{place}"):
            ui.show(
                markup.with_detail(
                    markup.joined([named(one.merge), " may be ", named(one.keep)]), "; ".join(one.evidence)
                )
            )
            is_sent = st.button("Merge", key=f"merge-{one.keep!r}-{one.merge!r}")
        if is_sent:
            _merge(view, [one.keep, one.merge], "")
    if not suggestions:
        ui.aside("No two names look like one person.")
    elif len(suggestions) > _MOST_SUGGESTIONS:
        ui.aside(f"The likeliest {_MOST_SUGGESTIONS} of {len(suggestions):,}.")
    with (
        st.expander("Merge, rename or split by hand"),
        st.form(f"people-{view.snapshot.version}", border=False, enter_to_submit=False),
    ):
        names = st.multiselect(
            "Players",
            list(view.dataset.identities.people),
            placeholder="One to rename or split, several to merge",
            select_all=False,
        )
        new_name = st.text_input("Name to go by", placeholder="The first one chosen").strip()
        with st.container(horizontal=True):
            merging, splitting = (
                st.form_submit_button("Merge or rename"),
                st.form_submit_button("Undo their merges"),
            )
        if merging:
            _merge(view, names, new_name)
        if splitting and names:
            with ui.explaining_errors():
                apart = [person for name in names for person in split_player(view.store, name)]
                ui.redraw_with(markup.notice(f"Now counted as {listed(apart)}.", "legal"))


def chip_values(view: View) -> None:
    in_chips = {name: one for name, one in reversed(view.sessions.by_name.items()) if one.takes_chip_value}
    if not in_chips:
        ui.aside("No session needs one: a chip value is for games counted in chips or play money.")
        return
    unvalued = [name for name, session in in_chips.items() if not session.chip_value]
    ui.aside(
        f"Still in chips: {counted(len(unvalued), 'session')}."
        if unvalued
        else "Every session in chips has its value."
    )
    labels = ui.session_labels(view, list(in_chips))
    chosen = st.multiselect(
        "Sessions", in_chips, unvalued[:1], labels.__getitem__, placeholder="Choose sessions"
    )
    payments.chip_value_form(view, [in_chips[name] for name in chosen])


def imported_files(view: View) -> None:
    files = view.snapshot.manifest.files[::-1]
    columns = [
        Column("File", lambda file: markup.toned(file.name, "path"), kind="words"),
        Column("Imported", lambda file: file.imported_at[:10], kind="number wide"),
        Column("Hands", lambda file: markup.number(file.hands or None), "In the file, stored before or not."),
        Column(
            "Money lines",
            lambda file: markup.number(file.movements or None),
            "Buy-ins, cash-outs and results.",
        ),
        Column(
            "Unreadable",
            lambda file: markup.toned(f"{len(file.unreadable):,}", "loss") if file.unreadable else "",
        ),
    ]
    ui.paged_table("page", files, columns, size=8)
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
        )
        is_sent = st.form_submit_button("Remove")
    if is_sent and chosen:
        _remove(view, [by_label[label] for label in chosen])
    samples = [file for file in files if file.origin.startswith(SAMPLES_PREFIX)]
    if samples and st.button("Remove the samples"):
        _remove(view, samples)


def _suggestions(dataset: Dataset) -> list[Suggestion]:
    return suggest_merges(dataset.identities)


def _merge(view: View, names: list[str], new_name: str) -> None:
    with ui.explaining_errors():
        if len(names) > 1:
            kept = merge_players(view.store, names, new_name or None)
            ui.redraw_with(markup.notice(f"{listed(names)} are now one player, {kept}.", "legal"))
        elif names and new_name:
            rename_player(view.store, names[0], new_name)
            ui.redraw_with(markup.notice(f"{names[0]} now goes by {new_name}.", "legal"))
        else:
            ui.notice("Choose two or more players to merge, or one and a new name.", "warning")


def _remove(view: View, files: list[KeptFile]) -> None:
    with ui.explaining_errors():
        remove_files(view.store, [file.number for file in files])
        ui.redraw_with(
            markup.notice(
                f"Removed {files[0].name if len(files) == 1 else counted(len(files), 'file')}.", "legal"
            )
        )
