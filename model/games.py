"""Every game as a row of data for the one replay loop."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace


class Family(StrEnum):
    DRAW = "draw"
    FLOP = "flop"
    STUD = "stud"


class Ranking(StrEnum):
    HIGH = "high"
    SHORT_DECK = "short deck"
    ACE_TO_FIVE = "ace-to-five"
    EIGHT_OR_BETTER = "eight or better"
    DEUCE_TO_SEVEN = "deuce-to-seven"
    BADUGI = "badugi"


class Game(Struct, frozen=True):
    key: str
    title: str
    family: Family
    rounds: tuple[str, ...]
    """The betting rounds by name. A street's number is its index here."""
    hand_size: int
    """A player's own cards at the showdown."""
    first_big_bet_round: int
    ranking: Ranking = Ranking.HIGH
    low_ranking: Ranking | None = None
    """How the other half of a split pot is won."""
    board: tuple[int, ...] = ()
    """Community cards dealt before each round."""
    hole_cards_used: int | None = None
    max_draw: int | None = None
    needs_openers: bool = False

    @property
    def last_street(self) -> int:
        return len(self.rounds) - 1


_ONE_DRAW = ("before the draw", "after the draw")
_THREE_DRAWS = (
    "before the first draw",
    "after the first draw",
    "after the second draw",
    "after the third draw",
)
_FLOP = ("pre-flop", "flop", "turn", "river")
_STUD = ("third street", "fourth street", "fifth street", "sixth street", "seventh street")


def _omaha(key: str, title: str, hand_size: int, board: tuple[int, ...] = (0, 3, 1, 1)) -> Game:
    return Game(key, title, Family.FLOP, _FLOP, hand_size, 2, board=board, hole_cards_used=2)


def _split(game: Game, low: Ranking) -> Game:
    suffix = "eight or better" if low is Ranking.EIGHT_OR_BETTER else "high-low"
    key = f"{game.key}-{suffix.replace(' ', '-')}"
    return replace(game, key=key, title=f"{game.title} {suffix}", low_ranking=low)


_SPLITTABLE = (
    Game("jacks-or-better", "Jacks or better", Family.DRAW, _ONE_DRAW, 5, 1, max_draw=3, needs_openers=True),
    Game("five-card-draw", "Five-card draw", Family.DRAW, _ONE_DRAW, 5, 1, max_draw=3),
    _omaha("omaha", "Omaha", 4),
    _omaha("five-card-omaha", "Five-card Omaha", 5),
    _omaha("six-card-omaha", "Six-card Omaha", 6),
    _omaha("courchevel", "Courchevel", 5, board=(1, 2, 1, 1)),
    Game("seven-card-stud", "Seven-card stud", Family.STUD, _STUD, 7, 2),
)
_WHOLE_POT = (
    Game("holdem", "Hold'em", Family.FLOP, _FLOP, 2, 2, board=(0, 3, 1, 1)),
    Game(
        "short-deck", "Short-deck hold'em", Family.FLOP, _FLOP, 2, 2, Ranking.SHORT_DECK, board=(0, 3, 1, 1)
    ),
    Game("razz", "Razz", Family.STUD, _STUD, 7, 2, Ranking.ACE_TO_FIVE),
    Game("lowball", "Ace-to-five lowball", Family.DRAW, _ONE_DRAW, 5, 1, Ranking.ACE_TO_FIVE),
    Game("a-5-triple-draw", "Ace-to-five triple draw", Family.DRAW, _THREE_DRAWS, 5, 2, Ranking.ACE_TO_FIVE),
    Game("2-7-single-draw", "2-7 single draw", Family.DRAW, _ONE_DRAW, 5, 1, Ranking.DEUCE_TO_SEVEN),
    Game("2-7-triple-draw", "2-7 triple draw", Family.DRAW, _THREE_DRAWS, 5, 2, Ranking.DEUCE_TO_SEVEN),
    Game("badugi", "Badugi", Family.DRAW, _THREE_DRAWS, 4, 2, Ranking.BADUGI),
)
_SPLIT = tuple(
    _split(game, low) for game in _SPLITTABLE for low in (Ranking.ACE_TO_FIVE, Ranking.EIGHT_OR_BETTER)
)

GAMES: dict[str, Game] = {game.key: game for game in (*_SPLITTABLE, *_WHOLE_POT, *_SPLIT)}
"""Split games add ``-high-low`` (no qualifier) or ``-eight-or-better`` to the key."""
