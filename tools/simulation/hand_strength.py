"""A simulated player's rough sense of a hand, from 0 (hopeless) to 1 (unbeatable)."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from floorcall.model.cards import DECK, RANK_VALUE, Card
from floorcall.model.games import GAMES
from floorcall.model.house_rules import HouseRules
from floorcall.model.made_hands import Category
from floorcall.referee.five_cards import Strength
from floorcall.referee.ranking import best_hand

_RULES = HouseRules()
# The worth of each kind of hand at its lowest rank and at its highest.
_BEFORE_THE_DRAW = {
    Category.HIGH_CARD: (0.0, 0.5),
    Category.PAIR: (0.5, 0.92),
    Category.TWO_PAIR: (0.92, 0.97),
}
_MADE = {
    Category.HIGH_CARD: (0.0, 0.2),
    Category.PAIR: (0.25, 0.68),
    Category.TWO_PAIR: (0.68, 0.85),
    Category.THREE_OF_A_KIND: (0.85, 0.93),
}
_FLUSH_DRAW = 0.52
_ONE_CARD_DRAW = 0.78


def ranked(cards: Sequence[Card], board: Sequence[Card] = ()) -> Strength:
    return best_hand(cards, board, GAMES["holdem"], _RULES)


def _worth(strength: Strength, scale: dict[Category, tuple[float, float]]) -> float:
    low, high = scale.get(strength.category, (0.97, 1.0))
    return low + (high - low) * (strength.score[1] - 2) / 12


def _hole_card_points(cards: Sequence[Card]) -> float:
    low, high = sorted(RANK_VALUE[card[0]] for card in cards)
    if low == high:
        return 27 + 2 * high
    return 2 * high + low + 4 * (cards[0][1] == cards[1][1]) - min(high - low, 5) * 0.7


@cache
def _all_hole_card_points() -> list[float]:
    return sorted(map(_hole_card_points, combinations(DECK, 2)))


def holdem_strength(cards: Sequence[Card], board: Sequence[Card]) -> float:
    if not board:
        every = _all_hole_card_points()
        return bisect_left(every, _hole_card_points(cards)) / len(every)
    strength = ranked(cards, board)
    paired_on_board = len(board) - len({card[0] for card in board})
    if strength.category <= Category.THREE_OF_A_KIND and paired_on_board:
        # What the board gives, it gives to everyone.
        improves = len({card[0] for card in (*cards, *board)}) < len(board) - paired_on_board + 2
        return _worth(strength, _MADE) - 0.15 if improves else 0.15
    has_flush_draw = len(board) < 5 and max(Counter(card[1] for card in (*cards, *board)).values()) == 4
    return max(_worth(strength, _MADE), _FLUSH_DRAW if has_flush_draw else 0)


def draw_strength(cards: Sequence[Card], *, has_drawn: bool) -> float:
    if has_drawn:
        return _worth(ranked(cards), _MADE)
    needs_one_card = len(discards(cards)) == 1
    return max(_worth(ranked(cards), _BEFORE_THE_DRAW), _ONE_CARD_DRAW if needs_one_card else 0)


def discards(cards: Sequence[Card]) -> list[Card]:
    """Keeps a made hand, any pair, four to a flush or a straight, or else the two highest cards."""
    if ranked(cards).category >= Category.STRAIGHT:
        return []
    ranks = Counter(card[0] for card in cards)
    if len(ranks) < 5:
        return [card for card in cards if ranks[card[0]] == 1]
    for card in cards:
        kept = [other for other in cards if other != card]
        values = [RANK_VALUE[other[0]] for other in kept]
        if len({other[1] for other in kept}) == 1 or max(values) - min(values) == 3:
            return [card]
    return sorted(cards, key=lambda card: RANK_VALUE[card[0]])[:3]
