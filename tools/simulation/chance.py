"""Seeded chance that gives the same results on every version of Python."""

from random import Random
from typing import TypeVar

_Item = TypeVar("_Item")


class Chance:
    """Built on ``random()`` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self.fraction = Random(seed).random

    def happens(self, probability: float) -> bool:
        return self.fraction() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self.fraction() * (high - low + 1))

    def take(self, pile: list[_Item], count: int) -> list[_Item]:
        """Removes that many from the pile."""
        return [pile.pop(int(self.fraction() * len(pile))) for _ in range(count)]
