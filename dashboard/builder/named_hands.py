"""Telling a player's cards: by picking them, or by naming the hand as people do at the table."""

from collections.abc import Callable, Iterable
from functools import partial

from floorcall.dashboard.builder.prompts import CardsEntry, Choice, Prompt, asking
from floorcall.model.cards import ACE, Cards, rank_name
from floorcall.model.games import Game, Ranking

_RANKS = range(ACE, 1, -1)
_LOWEST_STRAIGHT, _LOWEST_UNPAIRED = 5, 7


def ways_to_tell(game: Game, before: str, question: str, known: Cards = ()) -> list[Choice]:
    """``before`` begins the step, as in ``{0} shows``. The hands that have names are high ones."""
    entry = CardsEntry(before, game.hand_size, known)
    picking = asking("Pick the cards", question, entry, "Any that you leave out count as unknown.")
    if game.ranking not in (Ranking.HIGH, Ranking.SHORT_DECK):
        return [picking]
    return [Choice("Name the hand…", partial(_kinds, before, question)), picking]


def _kinds(before: str, question: str) -> Prompt:
    def of_rank(label: str, asked: str, bare: str, form: str, ranks: Iterable[int] = _RANKS) -> Choice:
        return Choice(
            f"{label}…", partial(_ranks, asked, ranks, partial(_written, before, form), f"{before} {bare}")
        )

    def of_two_ranks(label: str, asked: tuple[str, str], bare: str, first: str, both: str) -> Choice:
        def second(rank: int) -> Callable[[], Prompt]:
            others = [other for other in _RANKS if other < rank or (other > rank and "full" in both)]
            write = partial(_written, before, both, first=rank)
            return partial(_ranks, asked[1], others, write, _written(before, first, rank))

        ranks = _RANKS if "full" in both else _RANKS[:-1]
        return Choice(f"{label}…", partial(_ranks, asked[0], ranks, second, f"{before} {bare}"))

    straights, unpaired = range(ACE, _LOWEST_STRAIGHT - 1, -1), range(ACE, _LOWEST_UNPAIRED - 1, -1)
    top = "What was the highest card?"
    return Prompt(
        question,
        [
            of_rank("No pair", top, "no pair", "{one} high", unpaired),
            of_rank("A pair", "A pair of what?", "a pair", "a pair of {many}"),
            of_two_ranks(
                "Two pair",
                ("Which was the higher pair?", "And the lower pair?"),
                "two pair",
                "{many} up",
                "two pair, {firsts} and {many}",
            ),
            of_rank("Three of a kind", "Three of what?", "three of a kind", "three {many}"),
            of_rank("A straight", top, "a straight", "a straight, {one} high", straights),
            of_rank("A flush", top, "a flush", "a flush, {one} high", unpaired),
            of_two_ranks(
                "A full house",
                ("Three of what?", "And a pair of what?"),
                "a full house",
                "{many} full",
                "{firsts} full of {many}",
            ),
            of_rank("Four of a kind", "Four of what?", "four of a kind", "four {many}"),
            of_rank("A straight flush", top, "a straight flush", "a straight flush, {one} high", straights),
        ],
    )


def _ranks(
    question: str, ranks: Iterable[int], answer: Callable[[int], str | Callable[[], Prompt]], unknown: str
) -> Prompt:
    choices = [Choice(_rank_label(rank), answer(rank)) for rank in ranks]
    return Prompt(question, [*choices, Choice("Don't know", unknown, minor=True)])


def _rank_label(rank: int) -> str:
    return str(rank) if rank <= 10 else rank_name(rank)[0].upper()


def _written(before: str, form: str, rank: int, first: int = ACE) -> str:
    words = form.format(
        one=rank_name(rank), many=rank_name(rank, plural=True), firsts=rank_name(first, plural=True)
    )
    return f"{before} {words}"
