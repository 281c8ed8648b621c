"""Correcting or removing a stored hand, from its own page."""

import streamlit as st

from floorcall.dashboard import ui, url
from floorcall.dashboard.panels.text_correction import text_correction
from floorcall.dashboard.state import View
from floorcall.export import notation
from floorcall.model.money import money_text
from floorcall.model.ruling import Ruling
from floorcall.model.text import listed
from floorcall.reports import markup
from floorcall.store.single_hands import correct_hand, hand_text, remove_hand

_CHANGES = {"correct": "Correct", "remove": "Remove"}


def hand_changes(view: View, ruling: Ruling, session: str) -> None:
    change = url.one("change", _CHANGES)
    with ui.card("Is the record wrong?"), ui.explaining_errors():
        st.segmented_control(
            "Change this hand",
            _CHANGES,
            format_func=_CHANGES.__getitem__,
            label_visibility="collapsed",
            **url.bound("change", change),
        )
        if change == "correct":
            _correction_form(view, ruling, session)
        elif change == "remove":
            _removal_form(view, ruling, session)


def _correction_form(view: View, ruling: Ruling, session: str) -> None:
    hand = ruling.hand
    stored = hand_text(view.snapshot, hand.id) or notation.heading(hand, None, 1) + notation.write(ruling)
    if text := text_correction(view.store, "The hand", stored):
        report = correct_hand(view.store, hand.id, text)
        ui.tell_last_change(view.store)
        if report.hand_ids:
            url.go("hand", id=report.hand_ids[0])
        url.go("sessions", session=session)


def _removal_form(view: View, ruling: Ruling, session: str) -> None:
    hand = ruling.hand
    if hand_text(view.snapshot, hand.id) is None:
        link = markup.link("Remove its night ›", url.address("sessions", session=session, change="remove"))
        ui.notice(markup.joined(["A room's hand can be corrected, but not removed by itself. ", link]))
        return
    nets = [
        f"{it.player} {money_text(it.net, hand.currency, signed=True)}" for it in ruling.players if it.net
    ]
    with_it = f", with its results: {listed(nets)}" if nets else ""
    ui.notice(f"This removes hand {hand.number}{with_it}. History can undo it.", "warning")
    if st.button("Remove this hand", type="primary", key=f"remove-{hand.id}"):
        remove_hand(view.store, hand.id)
        ui.tell_last_change(view.store)
        url.go("sessions", session=session)
