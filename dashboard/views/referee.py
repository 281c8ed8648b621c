"""Type or paste a hand, and get the ruling. Nothing is stored until the user saves it."""

from datetime import date, datetime, time

import streamlit as st

from floorcall.dashboard import ui
from floorcall.dashboard.examples import COMMON_HOUSE_RULES, FIRST, examples
from floorcall.dashboard.labels import session_labels
from floorcall.dashboard.panels import rulings
from floorcall.dashboard.panels.import_report import session_address
from floorcall.dashboard.panels.unreadable import unreadable_lines
from floorcall.dashboard.state import current_view
from floorcall.grammar.formats import detect
from floorcall.grammar.limits import PASTED_TEXT
from floorcall.grammar.notation import parse_house_rules
from floorcall.grammar.source import ReadOptions, Source
from floorcall.inputs.files import Upload
from floorcall.model.house_rules import RuleChanges
from floorcall.model.records import Unreadable
from floorcall.model.ruling import Ruling, Verdict
from floorcall.model.text import counted
from floorcall.pipeline import RefereedPart, referee_files
from floorcall.reports import markup, narration
from floorcall.reports.excerpts import SourceLines
from floorcall.reports.replayer import replayer
from floorcall.store.importing.importer import import_files, pasted
from floorcall.store.importing.typed_hands import needs_a_session, takes_typed_hands, under_heading

HOW_TO_BEGIN = (
    "Begin with the game and the players, as in the examples, or paste a whole hand from a poker room."
)

view = current_view()


def editor() -> tuple[str, list[str]]:
    def load_example() -> None:
        st.session_state.hand_text = examples()[st.session_state.example]

    st.session_state.setdefault("hand_text", examples()[FIRST])
    st.selectbox(
        "Start from an example", examples(), key="example", on_change=load_example, persist_state="session"
    )
    text = st.text_area("The hand", height=400, key="hand_text", persist_state="session")
    phrases = st.multiselect(
        "House rules",
        COMMON_HOUSE_RULES,
        placeholder="Choose, or type your own",
        accept_new_options=True,
        select_all=False,
        key="house_rules",
        persist_state="session",
    )
    # Pressing it takes the cursor out of the text, which is what sends the text.
    st.button("Get the ruling", type="primary", width="stretch")
    return text, phrases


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


def save(upload: Upload, changes: RuleChanges) -> None:
    report = import_files(view.store, [upload], changes=changes)
    said = f"Saved {counted(report.imported, 'hand')}." if report.imported else "This is already saved."
    link = markup.link("Open the session ›", session_address(current_view(), report))
    ui.redraw_after_change(markup.joined([said, link], " "))


def save_form(text: str, hands: list[Ruling], changes: RuleChanges) -> None:
    if not any(needs_a_session(ruling.hand) for ruling in hands):
        ui.aside("The text says which session it belongs to.")
        if st.button("Save"):
            save(pasted(text), changes)
        return
    typed = [name for name, session in reversed(view.sessions.by_name.items()) if takes_typed_hands(session)]
    labels = session_labels(view, typed)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        joining = None
        if typed and (
            name := st.selectbox("Session", typed, None, labels.__getitem__, placeholder="A new session")
        ):
            joining = view.sessions.by_name[name]
        if joining and joining.start:
            title, start = joining.title, joining.start
        else:
            title = st.text_input("Title", placeholder="Friday at Ana's").strip() or "Refereed hands"
            start = datetime.combine(st.date_input("Date", date.today(), format="YYYY-MM-DD"), time())
        is_sent = st.button("Save")
    if is_sent:
        with ui.explaining_errors():
            save(under_heading(text, title, start, view.sessions, joining), changes)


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
    text, phrases = editor()
with right, ui.explaining_errors():
    changes = parse_house_rules(", ".join(phrases)) if phrases else {}
    if hands := show_ruling(text, changes):
        with ui.card(
            "Save to a session",
            "Saved hands count in the results, and can be accepted or dismissed.",
            height="content",
        ):
            save_form(text, hands, changes)
