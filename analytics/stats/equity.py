"""Each hand's chance at a pot with board cards still to come, for hold'em and Omaha, over NumPy arrays.

A set of cards is one integer with 16 bits to a suit, so a whole array of possible boards is ranked at once.
Tests hold this ranking equal to the referee's.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from floorcall.model.cards import DECK, RANKS, SUITS, Cards
from floorcall.model.games import Game, Ranking

Ints: TypeAlias = NDArray[np.int64]

RUNOUTS = 2_000
"""Up to this many possible runouts are all counted, which covers the flop; beyond it, as many are drawn."""

_BIT = {card: 1 << (16 * SUITS.index(card[1]) + RANKS.index(card[0])) for card in DECK}
_ALL_RANKS = (1 << len(RANKS)) - 1
_ACE = 1 << 12


class _RankTables(NamedTuple):
    """Looked up by a set of ranks."""

    top: Ints
    """Row n holds the n highest."""
    straight: Ints
    low: Ints


def can_price(game: Game, cards: Sequence[str]) -> bool:
    """Whether the game is one that is ranked here, and the cards are distinct and fully known."""
    known = len(set(cards)) == len(cards) and all(card in _BIT for card in cards)
    return known and game.ranking is Ranking.HIGH and game.low_ranking in (None, Ranking.EIGHT_OR_BETTER)


def equities(
    game: Game, hands: Sequence[Cards], board: Cards, pots: Sequence[Sequence[int]], dead: Cards = ()
) -> NDArray[np.float64]:
    """A row for each pot, given by its contenders' places in ``hands``, of every hand's expected share."""
    seen = sorted({*board, *dead, *(card for hand in hands for card in hand)})
    runouts = _runouts(seen, sum(game.board) - len(board))
    boards = np.vstack([*(np.full(runouts.shape[1], _BIT[card]) for card in board), runouts])
    highs, lows = (_whole_board_scores if game.hole_cards_used is None else _omaha_scores)(hands, boards)

    shares = np.zeros((len(pots), len(hands)))
    for row, contenders in zip(shares, map(list, pots), strict=True):
        won = _split(highs[contenders])
        if game.low_ranking:
            won = np.where(lows[contenders].any(axis=0), (won + _split(lows[contenders])) / 2, won)
        row[contenders] = won.mean(axis=1)
    return shares


def card_set(cards: Cards) -> int:
    return sum(_BIT[card] for card in cards)


def high_scores(sets: Ints) -> Ints:
    """The best five of five to seven cards. Higher is better."""
    top, straight, _ = _tables()
    c, d, h, s = suits = _suits(sets)
    ranks = c | d | h | s
    paired = (c & d) | (h & s) | ((c | d) & (h | s))
    tripled = (c & d & (h | s)) | (h & s & (c | d))
    quads = c & d & h & s
    flush = sum(np.where(np.bitwise_count(suit) >= 5, suit, 0) for suit in suits)
    trips, pairs = top[1][tripled], top[2][paired]
    fill = top[1][paired ^ trips]
    # Best first: when a category applies, its main ranks, and its kickers.
    categories = (
        (straight[flush], straight[flush], 0),
        (quads, quads, top[1][ranks ^ quads]),
        (trips * fill, trips, fill),
        (flush, top[5][flush], 0),
        (straight[ranks], straight[ranks], 0),
        (trips, trips, top[2][ranks ^ trips]),
        (pairs & (pairs - 1), pairs, top[1][ranks ^ pairs]),
        (pairs, pairs, top[3][ranks ^ pairs]),
    )
    scores: Ints = np.select(
        [applies > 0 for applies, _, _ in categories],
        [(8 - place) << 26 | main << 13 | kickers for place, (_, main, kickers) in enumerate(categories)],
        default=top[5][ranks],
    )
    return scores


def low_scores(sets: Ints) -> Ints:
    """Eight or better. Higher is better, and 0 is no low."""
    scores: Ints = _tables().low[(sets | sets >> 16 | sets >> 32 | sets >> 48) & _ALL_RANKS]
    return scores


def _runouts(seen: Sequence[str], to_come: int) -> Ints:
    """A row for each card to come. The draw is seeded by the cards, so an answer never changes."""
    deck = np.array([bit for card, bit in _BIT.items() if card not in seen])
    if comb(len(deck), to_come) <= RUNOUTS:
        return deck[_every_choice(len(deck), to_come)]
    shuffled = np.random.default_rng(zlib.crc32("".join(seen).encode())).permutation(deck)
    return shuffled[_some_choices(len(deck), to_come)]


@cache
def _some_choices(items: int, chosen: int) -> Ints:
    return np.random.default_rng(0).random((RUNOUTS, items)).argsort()[:, :chosen].T.astype(np.int64)


@cache
def _every_choice(items: int, chosen: int) -> Ints:
    return np.array(list(combinations(range(items), chosen)), dtype=np.int64).T


def _whole_board_scores(hands: Sequence[Cards], boards: Ints) -> tuple[Ints, Ints]:
    """High and low, a row for each hand and a column for each runout."""
    sets = np.array([[card_set(hand)] for hand in hands]) + boards.sum(axis=0)
    return high_scores(sets), low_scores(sets)


def _omaha_scores(hands: Sequence[Cards], boards: Ints) -> tuple[Ints, Ints]:
    """As above, with two cards from the hand and three from the board."""
    threes = boards[_every_choice(len(boards), 3)].sum(axis=0)
    # Unless three cards are of one suit only their ranks matter, so most repeat and are ranked once.
    c, d, h, s = suits = _suits(threes)
    of_one_suit = sum(suit > 0 for suit in suits) == 1
    kinds = np.where(of_one_suit, -threes, (c | d | h | s) | (c ^ d ^ h ^ s) << 13)
    _, examples, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
    twos = np.array([[[card_set(two)] for two in combinations(hand, 2)] for hand in hands])
    sets = twos + threes.ravel()[examples]
    high, low = (rank(sets).max(axis=1)[:, kind_of].max(axis=1) for rank in (high_scores, low_scores))
    return high, low


def _suits(sets: Ints) -> list[Ints]:
    return [(sets >> shift) & _ALL_RANKS for shift in (0, 16, 32, 48)]


def _split(scores: Ints) -> NDArray[np.float64]:
    best = scores == scores.max(axis=0)
    shares: NDArray[np.float64] = best / best.sum(axis=0)
    return shares


@cache
def _tables() -> _RankTables:
    sets = np.arange(_ALL_RANKS + 1)
    top = np.zeros((6, len(sets)), dtype=np.int64)
    for count in range(1, 6):
        top[count] = top[count - 1] | (1 << np.frexp(sets ^ top[count - 1])[1]) >> 1

    ace_low = sets << 1 | (sets & _ACE > 0)
    straight = np.zeros_like(sets)
    for lowest in range(10):
        straight[(ace_low >> lowest) & 0b11111 == 0b11111] = lowest + 1

    lowest_five = ace_low & 0xFF
    for _ in range(3):
        spare = np.bitwise_count(lowest_five) > 5
        lowest_five = np.where(spare, lowest_five ^ top[1][lowest_five], lowest_five)
    return _RankTables(top, straight, np.where(np.bitwise_count(lowest_five) == 5, 256 - lowest_five, 0))
