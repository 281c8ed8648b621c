"""Record a night's money in a grid."""

from datetime import date

import streamlit as st

from floorcall.analytics.tally import Tally, add_up
from floorcall.dashboard import ui
from floorcall.dashboard.drafts import Draft
from floorcall.dashboard.panels import night_heading
from floorcall.dashboard.panels.money_grid import money_grid
from floorcall.dashboard.state import current_view
from floorcall.dashboard.tally_cells import TallyCells
from floorcall.export.night_money import money_notation
from floorcall.store.importing.importer import import_files, pasted

view = current_view()
colours = dict.fromkeys(["White", "Red", "Blue", "Green", "Black", "Other"], "")
cells = TallyCells(Draft(view.store, "new night", Tally(day=date.today(), currency="USD", colours=colours)))
ui.title("New night", "Buy-ins and cash-outs are all it takes to settle up.")
with ui.card("Night", titled=False):
    night_heading.date_and_title(cells, with_currency=True)
    night_heading.player_picker(view, cells)
    night_heading.usual_buy_in(cells)
if (tally := cells.typed()).players:
    with ui.card("Money", titled=False):
        money_grid(cells)
        money, faults = add_up(tally)
        if st.button("Save the night", type="primary", disabled=bool(faults)):
            import_files(view.store, [pasted(money_notation(money, tally.title, tally.day))])
            cells.clear()
            ui.redraw_after_change("Saved.")
