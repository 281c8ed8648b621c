"""What a player kept, threw away and took in a draw."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from floorcall.grammar.notation.amounts import NUMBER_WORDS
from floorcall.grammar.notation.cards import cards_of
from floorcall.grammar.notation.scanner import Clause
from floorcall.grammar.notation.streets import not_in_game
from floorcall.model.cards import NO_SUIT, RANKS, UNSEEN, Cards
from floorcall.model.events import Draw, Event, Holds, Span
from floorcall.model.games import Family, Game


class Exchange(Struct, frozen=True):
    """One half of a draw."""

    count: int
    cards: Cards = ()
    or_card: Cards = ()
    """The card that a lone number could be instead."""


class _Told(NamedTuple):
    """A draw of which more may yet be said."""

    place: int
    kind: str
    half: Exchange


class Draws:
    """Joins the clauses that tell one player's draw into one event of the hand."""

    def __init__(self, events: list[Event], game: Game) -> None:
        self._events = events
        self._game = game
        self._size = game.hand_size
        self._open: dict[str, _Told] = {}

    def is_open(self, player: str) -> bool:
        return player in self._open

    def close(self) -> None:
        self._open.clear()

    def take(self, clause: Clause, at: Span, player: str) -> None:
        if self._game.family is not Family.DRAW:
            raise not_in_game(clause, self._game)
        half = _exchange_of(clause)
        if clause.kind == "draws_to":
            self._exchange("draws", Exchange(half.count), at, player)
        elif clause.kind != "keeps":
            self._exchange(clause.kind, half, at, player)
            return
        elif half.count and player not in self._open:
            self._exchange("keeps", Exchange(max(0, self._size - half.count)), at, player)
        if half.cards:
            self._show_kept(half.cards, at, player)

    def _exchange(self, kind: str, half: Exchange, at: Span, player: str) -> None:
        draw = _draw_of(at, player, *((half, None) if kind == "discards" else (None, half)))
        told = self._open.pop(player, None)
        if told is None or told.kind == kind:
            self._open[player] = _Told(len(self._events), kind, half)
            self._events.append(draw)
            return
        if told.kind == "keeps":
            self._open[player] = _Told(told.place, kind, half)
        elif (told.kind, kind) == ("draws", "gets"):
            draw = _draw_of(at, player, None, Exchange(told.half.count, half.cards))
        else:
            draw = _draw_of(at, player, *((half, told.half) if kind == "discards" else (told.half, half)))
        first = self._events[told.place].at
        self._events[told.place] = replace(
            draw, at=replace(first, end=at.end) if first.line == at.line else first
        )

    def _show_kept(self, cards: Cards, at: Span, player: str) -> None:
        """The cards kept were in the hand before the draw."""
        index = self._open[player].place
        self._events.insert(index, Holds(at, player, cards + (UNSEEN,) * (self._size - len(cards))))
        for name, told in self._open.items():
            self._open[name] = told._replace(place=told.place + (told.place >= index))


def _exchange_of(clause: Clause) -> Exchange:
    cards = cards_of(
        clause, may_be_one=clause.kind in ("discards", "draws", "gets") and "COUNT" not in clause
    )
    if "COUNT" not in clause:
        return Exchange(len(cards), cards)
    text = clause["COUNT"].text
    is_lone = text in RANKS and not cards and "CARD_WORD" not in clause
    return Exchange(int(text) if text.isdigit() else NUMBER_WORDS[text], cards, (text + NO_SUIT,) * is_lone)


def _draw_of(at: Span, player: str, thrown: Exchange | None, taken: Exchange | None) -> Draw:
    if thrown and taken:
        thrown, taken = _beside(thrown, taken), _beside(taken, thrown)
    count = (taken or thrown or Exchange(0)).count
    discards = thrown.cards or (UNSEEN,) * thrown.count * (thrown.count != count) if thrown else ()
    return Draw(at, player, count, discards, taken.cards if taken else ())


def _beside(half: Exchange, other: Exchange) -> Exchange:
    """A lone number is a card when it is swapped for one named card, as in ``discards J and draws 3``."""
    if half.or_card and other.cards and other.count == 1:
        return Exchange(1, half.or_card)
    return half
