"""The group's usual currency or chip value, which goes to every new night that names no currency."""

import streamlit as st

from floorcall.dashboard import ui
from floorcall.dashboard.labels import CURRENCIES
from floorcall.dashboard.state import View
from floorcall.model.money import UNIT
from floorcall.store.book.entries import ChipValue
from floorcall.store.chips import chip_value_text, parse_chip_value, worth_of
from floorcall.store.edits import set_usual_value

_NOTHING, _CHIPS = "Not the same every time", "Chips with a fixed value"


def usual_value_form(view: View) -> None:
    usual = view.snapshot.entries.usual_value
    now = _NOTHING if usual is None else usual.currency if worth_of(usual) == 1 else _CHIPS
    options = list(dict.fromkeys([_NOTHING, *CURRENCIES, now, _CHIPS]))
    ui.aside("It applies to what you import from now on. Nights that are already here keep their values.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = f"usual-{view.snapshot.version}"
        kind = st.selectbox("Amounts with no currency sign are", options, options.index(now), key=key)
        text = ""
        if kind == _CHIPS:
            shown = chip_value_text(usual) if usual and now == _CHIPS else ""
            text = st.text_input("A chip is usually worth", shown, placeholder="$0.25 or 1500 = $20")
        is_sent = st.button("Set as usual")
    if is_sent:
        with ui.explaining_errors():
            value = (
                None
                if kind == _NOTHING
                else parse_chip_value(text)
                if kind == _CHIPS
                else ChipValue(UNIT, kind)
            )
            set_usual_value(view.store, value)
            ui.redraw_after_change(
                f"From now on, {chip_value_text(value)}."
                if value
                else "New nights get no value by themselves."
            )
