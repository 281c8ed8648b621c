"""Cards as people write them."""

import re
from collections.abc import Iterator

from floorcall.grammar.notation.scanner import Clause
from floorcall.model.cards import JOKER, NO_SUIT, SAME_SUIT, UNSEEN, Card, Cards

_CARD = re.compile(
    r"(?P<joker>joker|\bjk\b(?! ?[♠♥♦♣♤♡♢♧]))|(?P<rank>10|[2-9tjqka]) ?(?P<suit>[cdhs♠♥♦♣♤♡♢♧])?|[x?]"
)
_SUITS = dict(zip("♠♥♦♣♤♡♢♧shdc", "shdc" * 3, strict=True))
_WITH_ARTICLE = re.compile(r"a +((10|[2-9TJQK])|(10|[2-9TJQKtjqk])[cdhs♠♥♦♣]\ufe0f?|joker)")
_SUITED_PAIR = re.compile(r"([2-9tjqka])(?!\1)[2-9tjqka]s")


def cards_of(clause: Clause, *, may_be_one: bool = False) -> Cards:
    """Where a single card makes sense, "a 4" is that card, and only "A 4" is two."""
    return tuple(card for card, _ in _written(clause, may_be_one))


def down_and_up(clause: Clause, *, may_be_one: bool = False) -> tuple[Cards, Cards]:
    """The cards in brackets, and the others."""
    written = list(_written(clause, may_be_one))
    return tuple(card for card, down in written if down), tuple(card for card, down in written if not down)


def _written(clause: Clause, may_be_one: bool) -> Iterator[tuple[Card, bool]]:
    suit = _suit_called(clause["SUITS"].text) if "SUITS" in clause else NO_SUIT
    bracketed = False
    for word in clause.words:
        if word.terminal in ("OPEN", "CLOSE"):
            bracketed = word.terminal == "OPEN"
        elif word.terminal in ("CARDS", "CARD_LIST"):
            text = word.text[2:] if may_be_one and _WITH_ARTICLE.fullmatch(word.typed) else word.text
            yield from ((card, bracketed) for card in _run(text, suit))


def _suit_called(text: str) -> str:
    last = text.strip("(,)").split()[-1]
    if last in ("spades", "hearts", "diamonds", "clubs"):
        return last[0]
    return SAME_SUIT if last == "suited" else NO_SUIT


def _run(text: str, unwritten_suit: str) -> list[Card]:
    if _SUITED_PAIR.fullmatch(text):
        return [rank.upper() + SAME_SUIT for rank in text[:2]]
    cards = []
    for match in _CARD.finditer(text):
        if match["rank"]:
            cards.append(match["rank"].replace("10", "t").upper() + _SUITS.get(match["suit"], unwritten_suit))
        else:
            cards.append(JOKER if match["joker"] else UNSEEN)
    return cards
