"""The kinds of poker hand, and a hand that a person names in words rather than by its cards."""

from enum import IntEnum

from msgspec import Struct


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9


class MadeHand(Struct, frozen=True):
    words: str
    category: Category | None = None
    """None where the words, such as "a busted draw", do not say."""
    ranks: tuple[int, ...] = ()
    """As many of the ranks that decide a tie as the words name, the most significant first."""
    is_low: bool = False
    is_bare_pair: bool = False
    """Just "kings", which in a flop game may name the hole cards rather than the best hand."""
    is_pocket_pair: bool = False
    is_kept: bool = False
    """It names what was kept in a draw, so the dealt hand was at least this."""
    is_openers: bool = False
    """It was shown to prove the open, perhaps from the discards."""
