"""A box in which stored text is corrected. What is typed there is kept as a draft."""

import streamlit as st

from floorcall.dashboard import ui
from floorcall.dashboard.drafts import Draft
from floorcall.store import Store


def text_correction(store: Store, label: str, stored: str) -> str | None:
    """Returns the text once it is to be saved."""
    draft = Draft(store, f"correction of {stored}", stored)
    key = f"correction-{draft.id}"

    def discard() -> None:
        draft.discard()
        st.session_state[key] = stored

    text = st.text_area(label, draft.content, height=380, key=key)
    draft.keep(text)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        is_sent = st.button("Save the correction", type="primary")
        st.button("Discard my changes", type="tertiary", disabled=text == stored, on_click=discard)
    if not is_sent:
        return None
    if not text.strip():
        ui.notice("The text is empty. To take it out altogether, use “Remove”.", "warning")
    elif text.strip() == stored.strip():
        ui.notice("Nothing has changed since it was last saved.")
    else:
        return text
    return None
