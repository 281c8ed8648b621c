"""Simulated players, and how each one decides. They play plausibly, not well."""

from typing import NamedTuple

from floorcall.model.ruling import Move
from tools.simulation.chance import Chance


class Style(NamedTuple):
    looseness: float
    """The share of starting hands played."""
    aggression: float
    """The share of playable hands that are bet or raised."""
    bluffing: float
    stubbornness: float
    """How much weaker than sensible a hand may be and still call."""


TIGHT_AGGRESSIVE = Style(0.22, 0.75, 0.05, -0.03)
CALLING_STATION = Style(0.62, 0.08, 0.02, 0.3)
ROCK = Style(0.13, 0.30, 0.01, -0.08)
LOOSE_AGGRESSIVE = Style(0.40, 0.65, 0.22, 0.04)
MANIAC = Style(0.60, 0.70, 0.36, 0.12)
STEADY = Style(0.28, 0.45, 0.08, 0.02)
LOOSE_PASSIVE = Style(0.45, 0.18, 0.04, 0.12)

GROUP = {
    "Ana": TIGHT_AGGRESSIVE,
    "Bo": CALLING_STATION,
    "Old Cy": ROCK,
    "Dee": LOOSE_AGGRESSIVE,
    "Eli": MANIAC,
    "Flo": STEADY,
    "Gus": LOOSE_PASSIVE,
    "Hana": STEADY,
}


class Spot(NamedTuple):
    strength: float
    """From 0 to 1: roughly the share of hands that this one beats."""
    price: float
    """A call as a share of the pot after it. 0 where the player may check."""
    wagers: int
    """Bets and raises so far in this round."""
    opponents: int
    is_first_round: bool


def decide(style: Style, spot: Spot, chance: Chance) -> Move:
    """RAISE stands for any wager, and CALL for a check as well."""
    if spot.is_first_round:
        playable = style.looseness * 0.62**spot.wagers * (1.5 if spot.price < 0.2 else 1)
        if spot.strength > 1 - playable * style.aggression * 0.6**spot.wagers:
            return Move.RAISE
        return Move.CALL if not spot.price or spot.strength > 1 - playable else Move.FOLD
    if not spot.price:
        is_strong = spot.strength > 0.72 + 0.04 * spot.opponents - 0.25 * style.aggression
        bets_for_value = is_strong and chance.happens(0.55 + style.aggression / 2)
        return Move.RAISE if bets_for_value or chance.happens(style.bluffing / spot.opponents) else Move.CALL
    if spot.strength > 0.78 + 0.06 * spot.wagers and chance.happens(style.aggression + 0.1):
        return Move.RAISE
    if spot.wagers == 1 and chance.happens(style.bluffing / 6):
        return Move.RAISE
    needed = 0.18 + spot.price + 0.1 * spot.wagers - style.stubbornness
    return Move.CALL if spot.strength > min(needed, 0.85) else Move.FOLD
