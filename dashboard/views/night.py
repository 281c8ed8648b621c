"""Record a new night's money in a grid, or correct the stored night that the address names."""

import streamlit as st

from floorcall.dashboard.panels.night_form import correction_form, new_night_form
from floorcall.dashboard.state import current_view

view = current_view()
if name := st.query_params.get("session"):
    correction_form(view, view.sessions.called(name))
else:
    new_night_form(view)
