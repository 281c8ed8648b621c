"""The cards that the replayer draws in front of a player. A card shows while it is known to be held."""

from msgspec import Struct

from floorcall.model.cards import UNSEEN, Cards
from floorcall.model.events import Holds, Receives
from floorcall.model.games import Family
from floorcall.model.ruling import Move, PlayerResult, Ruling
from floorcall.referee.holding import without

SEVENTH_STREET = 4
_MOST_UP, _MOST_DOWN = 4, 3


class HeldCards(Struct, frozen=True):
    cards: Cards
    up: range = range(0)
    """The places among them of stud cards that were dealt face up."""


def held_cards(ruling: Ruling, result: PlayerResult, *, street: int, draws: int, shown: bool) -> HeldCards:
    """On this street, after the player's first so many ``draws``, and before or after they have ``shown``."""
    game = ruling.hand.game
    if game.family is Family.STUD:
        return _stud_cards(ruling, result, min(street, result.last_street), shown=shown)
    known = result.cards
    if game.family is Family.DRAW and not shown:
        all_draws = sum(one.move is Move.DRAW and one.player == result.player for one in ruling.actions)
        if not draws and (all_draws or not street):
            known = result.dealt
        elif draws < all_draws:
            known = ()
    return HeldCards(_padded(known, game.hand_size))


def _stud_cards(ruling: Ruling, result: PlayerResult, street: int, *, shown: bool) -> HeldCards:
    down, up = _as_dealt(ruling, result.player)
    has_third_down = result.last_street == SEVENTH_STREET and not any(ruling.boards)
    down = _padded(down, _MOST_DOWN if has_third_down else _MOST_DOWN - 1)
    in_order = _shown_as_dealt(ruling, result.player, up)
    revealed = without(_seen(in_order or result.cards), down + up)
    # Otherwise the record does not say which of the revealed cards were the down ones.
    can_place = bool(up) and len(revealed) <= down.count(UNSEEN)
    if shown and not can_place:
        return HeldCards(_padded(result.cards, street + 3))
    # Cards shown in any order do not say which came last, and so neither which two came first.
    is_order_known = not has_third_down or down[-1] != UNSEEN or bool(in_order)
    if can_place and (is_order_known or street == SEVENTH_STREET):
        fillers = iter(revealed)
        down = tuple(next(fillers, UNSEEN) if card == UNSEEN else card for card in down)
    up = _padded(up, _MOST_UP)[: min(street + 1, _MOST_UP)]
    last = down[2:] if street == SEVENTH_STREET else ()
    return HeldCards((*down[:2], *up, *last), up=range(2, 2 + len(up)))


def _as_dealt(ruling: Ruling, player: str) -> tuple[Cards, Cards]:
    """A stud player's down cards and up cards, as far as the deal names them."""
    down: Cards = ()
    up: Cards = ()
    for event in ruling.hand.events:
        if isinstance(event, Holds) and event.player == player and event.up:
            down, up = event.down, event.up
        elif isinstance(event, Receives) and event.player == player:
            up += event.up
            if event.down:
                down = _padded(down, 2) + event.down
    return down, up


def _shown_as_dealt(ruling: Ruling, player: str, up: Cards) -> Cards:
    """The player's shown hand, if it has the up cards where the deal put them."""
    for action in ruling.actions:
        if action.move is Move.SHOW and action.player == player and action.cards[2 : 2 + _MOST_UP] == up:
            return action.cards
    return ()


def _seen(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != UNSEEN)


def _padded(cards: Cards, size: int) -> Cards:
    return cards + (UNSEEN,) * (size - len(cards))
