"""One of the hand builder's questions, with its buttons, its deck of cards or its box for an amount."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import streamlit as st
from markupsafe import Markup

from floorcall.dashboard import ui
from floorcall.dashboard.builder.building import Building
from floorcall.dashboard.builder.prompts import AmountEntry, CardsEntry, Choice, PlayersEntry, Prompt
from floorcall.dashboard.builder.so_far import HandSoFar
from floorcall.dashboard.panels.builder_setup import amount_box, amount_in_box
from floorcall.model.cards import JOKER, NO_SUIT, RANKS, UNSEEN, Cards, card_text
from floorcall.model.house_rules import Joker
from floorcall.reports import markup

Change: TypeAlias = Callable[..., None]
"""Takes a method of Building and its arguments, and keeps the state that it returns or says why it cannot."""

_SUITS_ON_OFFER = ("s", "h", "d", "c", NO_SUIT)
_MOST_PICKED = 10
# The id makes each question a new element, which page.js then brings into view.
_QUESTION = Markup('<h2 class="question" id="{}">{}</h2><p class="aside">{}</p>')


def draw_prompt(building: Building, hand: HandSoFar, prompt: Prompt, change: Change) -> None:
    # Each question has keys of its own, so a second tap on a button cannot answer the next question.
    key = "-".join(map(str, ("builder", len(building.steps), *building.path)))
    ui.show(_QUESTION.format(key, prompt.question, prompt.hint))
    for minor in (False, True):
        choices = {place: choice for place, choice in enumerate(prompt.choices) if choice.minor is minor}
        if choices:
            are_short = all(len(choice.label) <= 2 and not choice.player for choice in choices.values())
            with st.container(
                key=f"builder-choices-{'minor' if minor else 'short' if are_short else 'main'}"
            ):
                for place, choice in choices.items():
                    tap = partial(change, Building.choose, prompt, place)
                    _button(choice, f"{key}-choice-{place}-end", tap)
    match prompt.entry:
        case CardsEntry() as entry:
            _deck(building.cards(entry), hand, entry, change, key)
        case AmountEntry() as entry:
            _amount_form(entry, change, key)
        case PlayersEntry() as entry:
            _players_form(entry, change, key)


def _button(choice: Choice, key: str, on_click: Callable[[], None]) -> None:
    if choice.player:
        # A label is Markdown, so the name is drawn by a style, with every character escaped.
        name = "".join(f"\\{ord(character):06x}" for character in choice.player + " ")
        st.html(f'<style>.st-key-{key} button p::before {{ content: "{name}"; }}</style>')
    st.button(choice.label.replace("$", r"\$"), key=key, on_click=on_click, width="stretch")


def _deck(picked: Cards, hand: HandSoFar, entry: CardsEntry, change: Change, key: str) -> None:
    if entry.count != 1:
        with st.container(horizontal=True, vertical_alignment="center", key="builder-picked"):
            ui.show(markup.cards(picked + (UNSEEN,) * ((entry.count or 1) - len(picked))))
            unpick, finish = (
                partial(change, Building.unpick, entry),
                partial(change, Building.add_picked, entry),
            )
            st.button("Remove", key=f"{key}-unpick", disabled=not picked, on_click=unpick)
            st.button("Done", key=f"{key}-picked", type="primary", disabled=not picked, on_click=finish)
    ruling = hand.ruling
    seen = {*picked, *(card for board in ruling.boards for card in board)}
    seen |= {card for result in ruling.players for card in (*result.dealt, *result.cards)}
    for suit in _SUITS_ON_OFFER:
        cards = [rank + suit for rank in reversed(RANKS)]
        if suit == NO_SUIT:
            ui.aside("If the suit is forgotten:")
            cards += [] if ruling.hand.rules.joker is Joker.NONE else [JOKER]
        with st.container(key=f"builder-suit-{'none' if suit == NO_SUIT else suit}"):
            for card in cards:
                st.button(
                    "Jk" if card == JOKER else card_text(card),
                    key=f"{key}-card-{card}",
                    # A card already seen is faded but can be picked: a deck can hold it twice.
                    type="tertiary" if card in seen and suit != NO_SUIT else "secondary",
                    disabled=len(picked) >= _MOST_PICKED,
                    on_click=partial(change, Building.pick, entry, card),
                    width="stretch",
                )


def _amount_form(entry: AmountEntry, change: Change, key: str) -> None:
    def send() -> None:
        change(Building.add_amount, entry, amount_in_box(f"{key}-amount"))

    with st.form(f"{key}-form", border=False), st.container(key="builder-pair-amount"):
        amount_box("Amount", f"{key}-amount")
        st.form_submit_button("Done", type="primary", width="stretch", on_click=send)


def _players_form(entry: PlayersEntry, change: Change, key: str) -> None:
    players = st.multiselect("Players", entry.seats, key=f"{key}-players", placeholder="Two or more")
    send = partial(change, Building.add, entry.step(players))
    st.button("Done", key=f"{key}-chosen", type="primary", disabled=len(players) < 2, on_click=send)
