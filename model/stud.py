"""Where each of a stud player's seven cards lies: two down, four up and one down."""

from floorcall.model.cards import UNSEEN, Cards, same_card
from floorcall.model.events import Holds, Receives
from floorcall.model.records import Hand

FIRST_UPCARD = 2
LAST_CARD = 6
UPCARDS = slice(FIRST_UPCARD, LAST_CARD)
STARTING_CARDS = 3
SEVENTH_STREET = 4


def cards_as_dealt(hand: Hand, player: str) -> Cards:
    """All seven places, unseen where the deal names no card. A showdown adds nothing here."""
    cards = [UNSEEN] * (LAST_CARD + 1)
    next_up = STARTING_CARDS
    for event in hand.events:
        if isinstance(event, Holds) and event.player == player and event.up:
            placed = [*enumerate(event.up, FIRST_UPCARD), *zip((0, 1, LAST_CARD), event.down, strict=False)]
            next_up = max(next_up, FIRST_UPCARD + len(event.up))
        elif isinstance(event, Receives) and event.player == player:
            placed = [*enumerate(event.up, next_up), *((LAST_CARD, card) for card in event.down)]
            next_up += len(event.up)
        else:
            continue
        for place, card in placed:
            if place <= LAST_CARD and card != UNSEEN:
                cards[place] = card
    return tuple(cards)


def is_in_dealt_order(cards: Cards, upcards: Cards) -> bool:
    """Whether a hand written out later has the known upcards in their places, and so tells the order."""
    known = [(place, card) for place, card in enumerate(upcards, FIRST_UPCARD) if card != UNSEEN]
    return bool(known) and all(
        place < len(cards) and (cards[place] == UNSEEN or same_card(cards[place], card))
        for place, card in known
    )
