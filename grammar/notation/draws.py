"""What a player threw away and took in a draw."""

from msgspec import Struct

from floorcall.grammar.notation.amounts import NUMBER_WORDS
from floorcall.grammar.notation.cards import cards_of
from floorcall.grammar.notation.scanner import Clause
from floorcall.model.cards import NO_SUIT, RANKS, UNSEEN, Cards
from floorcall.model.events import Draw, Span


class Exchange(Struct, frozen=True):
    """One half of a draw."""

    count: int
    cards: Cards = ()
    or_card: Cards = ()
    """The card that a lone number could be instead."""


def exchange_of(clause: Clause) -> Exchange:
    cards = cards_of(clause)
    if "COUNT" not in clause:
        return Exchange(len(cards), cards)
    text = clause["COUNT"].text
    is_lone = text in RANKS and not cards and "CARD_WORD" not in clause
    return Exchange(int(text) if text.isdigit() else NUMBER_WORDS[text], cards, (text + NO_SUIT,) * is_lone)


def draw_of(at: Span, player: str, thrown: Exchange | None, taken: Exchange | None) -> Draw:
    if thrown and taken:
        thrown, taken = _beside(thrown, taken), _beside(taken, thrown)
    count = (taken or thrown or Exchange(0)).count
    discards = thrown.cards or (UNSEEN,) * thrown.count * (thrown.count != count) if thrown else ()
    return Draw(at, player, count, discards, taken.cards if taken else ())


def _beside(half: Exchange, other: Exchange) -> Exchange:
    """A lone number is a card when it is swapped for one named card, as in ``discards J and draws 3``."""
    if half.or_card and other.cards and other.count == 1:
        return Exchange(1, half.or_card)
    return half
