"""How a told hand was understood, or the template for a text in which no hand was found."""

from collections.abc import Callable, Sequence

import streamlit as st
from markupsafe import Markup

from floorcall.dashboard import ui
from floorcall.dashboard.panels import rulings
from floorcall.model.records import Unreadable
from floorcall.model.ruling import Ruling
from floorcall.model.tellings import PlainLine, SetAside
from floorcall.reports import markup
from floorcall.reports.read_back import TEMPLATE, read_back

_MOST_SET_ASIDE = 20
_LONGEST_QUOTE = 300


def show_read_back(ruling: Ruling, edit: Callable[[str], None]) -> None:
    """Text in the plain notation, or from a room, is its own read-back and gets none."""
    understood = read_back(ruling)
    if not understood.is_told:
        return
    ui.show(rulings.fault_in_brief(ruling))
    tip = "The ruling rests on these lines. Marked ones were not said, and were filled in."
    with ui.card("How it was read", tip, height="content"):
        lines = Markup('<div class="read-back">{}</div>').format(markup.joined(map(_line, understood.lines)))
        ui.show(lines, _set_aside(understood.set_aside))
        # Not a callback: that would hold the reading of the text as it was before any last edit.
        if st.button("Make this the text to edit", icon=":material/edit:"):
            edit(understood.text)


def show_template(reasons: Sequence[Unreadable], edit: Callable[[str], None]) -> None:
    """``reasons`` say what a telling lacks. There are none for text that is not a hand at all."""
    for reason in reasons:
        ui.notice(ui.sentence(reason.message), "warning")
    if not reasons:
        ui.notice("There is no hand here yet. Say the game, who sat where and what each did, or tap it in.")
    with ui.card("A hand to fill in", height="content"):
        ui.show(Markup("<pre>{}</pre>").format(TEMPLATE.strip()))
        if st.button("Make this the text to edit", icon=":material/edit:"):
            edit(TEMPLATE)


def _line(line: PlainLine) -> Markup:
    if not line.assumed:
        return Markup("<div>{}</div>").format(line.text)
    return Markup('<div class="assumed">{}<small>Assumed: {}</small></div>').format(line.text, line.assumed)


def _set_aside(sentences: tuple[SetAside, ...]) -> Markup:
    if not sentences:
        return Markup()
    shown = sorted(sentences, key=lambda words: not words.may_hold_play)[:_MOST_SET_ASIDE]
    quotes = (
        Markup('<p class="{}">“{}”{}</p>').format(
            "warning" if words.may_hold_play else "faint",
            words.text[:_LONGEST_QUOTE],
            " This may be part of the play." if words.may_hold_play else "",
        )
        for words in shown
    )
    frame = Markup('<div class="set-aside"><strong>Set aside</strong>{}{}</div>')
    return frame.format(markup.joined(quotes), markup.and_more(len(sentences) - len(shown)))
