"""Type or paste a hand, and get the ruling. Nothing is stored until the user saves it."""

import streamlit as st

from floorcall.dashboard import ui
from floorcall.dashboard.panels import rulings
from floorcall.dashboard.panels.hand_editor import hand_editor
from floorcall.dashboard.panels.save_hand import save_form
from floorcall.dashboard.panels.unreadable import unreadable_lines
from floorcall.dashboard.state import current_view
from floorcall.grammar.formats import detect
from floorcall.grammar.limits import PASTED_TEXT
from floorcall.grammar.notation import parse_house_rules
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.house_rules import RuleChanges
from floorcall.model.records import Unreadable
from floorcall.model.ruling import Ruling, Verdict
from floorcall.model.text import counted
from floorcall.pipeline import RefereedPart, referee_files
from floorcall.reports import markup, narration
from floorcall.reports.excerpts import SourceLines
from floorcall.reports.replayer import replayer
from floorcall.store.importing.importer import pasted

HOW_TO_BEGIN = (
    "Begin with the game and the players, as in the examples, or paste a whole hand from a poker room."
)

view = current_view()


def referee(text: str, changes: RuleChanges) -> tuple[list[Ruling], list[Unreadable]]:
    found = referee_files([pasted(text)], ReadOptions(), changes, explain=True)
    results = [one for item in found for one in (item.results if isinstance(item, RefereedPart) else [item])]
    return [r for r in results if isinstance(r, Ruling)], [r for r in results if isinstance(r, Unreadable)]


def choose(hands: list[Ruling]) -> Ruling:
    if len(hands) == 1:
        return hands[0]
    labels = [f"{narration.headline(ruling)} (line {ruling.hand.line}, {ruling.verdict})" for ruling in hands]
    first_illegal = next(
        (place for place, ruling in enumerate(hands) if ruling.verdict is Verdict.ILLEGAL), 0
    )
    chosen = st.selectbox(counted(len(hands), "hand"), range(len(hands)), first_illegal, labels.__getitem__)
    return hands[chosen]


def show_ruling(text: str, changes: RuleChanges) -> list[Ruling]:
    """Shows the ruling, and returns the hands if the whole text could be read."""
    if len(text) > PASTED_TEXT.most:
        ui.notice(PASTED_TEXT.refusal, "warning")
        return []
    hands, unreadable = referee(text, changes)
    lines = SourceLines(Source("", text))
    if not hands and not (unreadable and detect(text)):
        ui.notice(f"There is no hand here yet. {HOW_TO_BEGIN}")
        return []
    ui.show(unreadable_lines(unreadable, lines))
    if hands:
        ruling = choose(hands)
        with st.container(horizontal=True, vertical_alignment="center"):
            verdict = markup.toned(rulings.verdict_badge(ruling), "verdict")
            ui.show(markup.with_detail(verdict, rulings.setting(ruling)))
            rulings.report_button(ruling, lines)
        ui.show(replayer(ruling, lines, view.colour.at_table([one.player for one in ruling.players])))
    return [] if unreadable else hands


ui.title("Referee", "Type or paste a hand, and get the ruling.")
left, right = st.columns((2, 3), gap="medium")
with left, ui.card("Editor", titled=False, height="content"):
    text, phrases = hand_editor(view.store)
with right, ui.explaining_errors():
    changes = parse_house_rules(", ".join(phrases)) if phrases else {}
    if hands := show_ruling(text, changes):
        with ui.card(
            "Save to a session",
            "Saved hands count in the results, and can be accepted or dismissed.",
            height="content",
        ):
            save_form(view, text, hands, changes)
