"""One hand of a game log, gathered entry by entry."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime

from floorcall.grammar.limits import LINES_IN_HAND
from floorcall.grammar.pokernow.entries import (
    Entry,
    Player,
    parse_stacks,
    read_amount,
    read_cards,
    whole_number,
)
from floorcall.grammar.pokernow.table import Wagers, seats_from
from floorcall.grammar.shapes import LineError, Shape, quoted
from floorcall.model.cards import Cards
from floorcall.model.events import (
    Award,
    Call,
    Check,
    Event,
    Fold,
    Forced,
    Half,
    Measure,
    Post,
    Refund,
    Show,
    SidePayment,
    Span,
    StatedBoard,
    Street,
)
from floorcall.model.games import GAMES, Game
from floorcall.model.money import CENT, UNIT, Amount, decimal_text
from floorcall.model.records import Seat
from floorcall.model.stakes import Limit

_POSTS = {
    "ante": (Forced.ANTE, Measure.ADDED),
    "small_blind": (Forced.SMALL_BLIND, Measure.ADDED),
    "big_blind": (Forced.BIG_BLIND, Measure.ADDED),
    "missing_small_blind": (Forced.DEAD_BLIND, Measure.ADDED),
    "missed_big_blind": (Forced.EXTRA_BLIND, Measure.TOTAL),
    "straddle": (Forced.STRADDLE, Measure.TOTAL),
    "bomb_pot": (Forced.BOMB_POT, Measure.ADDED),
}
_STREETS = {"flop": 1, "turn": 2, "river": 3}
_GAME = re.compile(
    r"(?:(?P<limit>No|Pot) Limit )?"
    r"(?:Texas Hold.em|(?P<omaha>Omaha)(?: (?P<size>[56]))?(?: Hi)?(?P<split>/Lo(?: \(?8 or Better\)?)?)?)"
)
_OMAHAS = {None: "omaha", "5": "five-card-omaha", "6": "six-card-omaha"}


class Deal:
    """``renamed`` maps ids to what they later became. Methods raise LineError or AmountError."""

    def __init__(self, start: Entry, line: int, time: datetime | None, renamed: Mapping[str, str]) -> None:
        shape, text, players = start
        self.number = whole_number(text[shape.first["INTEGER"]])
        self.rooms_id = text[shape.first["HAND_ID"]] if "HAND_ID" in shape.first else None
        self.game, self.limit = _game_named(text[shape.first["GAME"]])
        self.dealer = renamed.get(players[0][1], players[0][1]) if players else None
        self.time = time
        self.line = self.last_line = line
        self.ended = False
        self.stack_entry = ""
        self.seats: tuple[Seat, ...] = ()
        self.chip: Amount = UNIT
        self.events: list[Event] = []
        self.own_cards: tuple[Span, Cards] | None = None
        """What ``Your hand is`` showed to whoever downloaded the log."""
        self.won_by_flush = False
        self._renamed = renamed
        self._names: dict[str | None, str] = {}
        self._wagers = Wagers()

    def seat_players(self, entry: str) -> None:
        if self.seats:
            raise LineError(f"hand #{self.number} lists its players twice; is the start of a hand missing?")
        listed = parse_stacks(entry)
        self.stack_entry = entry
        self.chip = CENT if "." in listed[0][2] else UNIT
        self.seats = seats_from(
            [
                (number, nickname, self._renamed.get(id_, id_), read_amount(stack))
                for number, (nickname, id_), stack in listed
            ]
        )
        self._names = {seat.player_id: seat.player for seat in self.seats}

    def add(self, entry: Entry, line: int, as_saved: str) -> None:
        """``as_saved`` is the line of the file, in which spans count their columns."""
        shape, text, players = entry
        if not self.seats:
            raise LineError(f"hand #{self.number} has no “Player stacks” line before this one")
        if len(self.events) >= LINES_IN_HAND.most:
            self.ended = False
            raise LineError(LINES_IN_HAND.refusal)
        # Quoting shifts the columns, so they are found again from the words that lead up to the value.
        marked = shape.first.get("CHIPS") or shape.first.get("cards") or _VERB
        lead = text[1 : marked.stop]
        shift = as_saved.rfind(lead)
        at = Span(line, shift + marked.start - 1, shift + len(lead)) if shift >= 0 else Span(line)
        HANDLERS[shape.kind](self, shape, text, at, players)
        self.last_line = line

    def _name(self, player: Player) -> str:
        nickname, id_ = player
        return self._names.get(id_) or self._names.get(self._renamed.get(id_), nickname)

    def _your_hand(self, shape: Shape, text: str, at: Span, _: list[Player]) -> None:
        self.own_cards = at, read_cards(text[shape.first["cards"]])

    def _post(self, shape: Shape, text: str, at: Span, players: list[Player]) -> None:
        kind, measure = _POSTS[shape.kind]
        amount, all_in = read_amount(text[shape.first["CHIPS"]]), "ALL_IN" in shape.first
        self._wagers.note(0 if kind is Forced.ANTE else amount, all_in)
        self.events.append(Post(at, self._name(players[0]), kind, amount, measure, all_in))

    def _fold(self, _shape: Shape, _text: str, at: Span, players: list[Player]) -> None:
        self.events.append(Fold(at, self._name(players[0])))

    def _check(self, _shape: Shape, _text: str, at: Span, players: list[Player]) -> None:
        self.events.append(Check(at, self._name(players[0])))

    def _call(self, shape: Shape, text: str, at: Span, players: list[Player]) -> None:
        amount, all_in = read_amount(text[shape.first["CHIPS"]]), "ALL_IN" in shape.first
        self._wagers.note(amount, all_in)
        self.events.append(Call(at, self._name(players[0]), amount, Measure.TOTAL, all_in))

    def _wager(self, shape: Shape, text: str, at: Span, players: list[Player]) -> None:
        amount, all_in = read_amount(text[shape.first["CHIPS"]]), "ALL_IN" in shape.first
        self._wagers.note(0, all_in)
        wager = self._wagers.bet if shape.kind == "bets" else self._wagers.raise_to
        # Before hands had ids, a bet trimmed to an opponent's stack was also called all in. The stacks tell.
        self.events.append(wager(at, self._name(players[0]), amount, all_in and bool(self.rooms_id)))

    def _street(self, shape: Shape, text: str, at: Span, _: list[Player]) -> None:
        board = int("SECOND_BOARD" in shape.first)
        cards = read_cards(text[shape.first["cards"]])
        self._wagers.highest = 0
        self.events.append(Street(at, _STREETS[text[shape.first["STREET"]].lower()], cards, board))
        if earlier := shape.first.get("earlier_cards"):
            self.events.append(StatedBoard(Span(at.line), read_cards(text[earlier]) + cards, board))

    def _uncalled(self, shape: Shape, text: str, at: Span, players: list[Player]) -> None:
        self.events.append(Refund(at, self._name(players[0]), read_amount(text[shape.first["CHIPS"]])))

    def _collected(self, shape: Shape, text: str, at: Span, players: list[Player]) -> None:
        player = self._name(players[0])
        self.won_by_flush |= "flush" in text[shape.first["CHIPS"].stop :].lower()
        if "cards" in shape.first:
            self._shows(shape, text, Span(at.line), players)
        half = Half.HIGH if "HIGH" in shape.first else Half.LOW if "LOW" in shape.first else None
        self.events.append(Award(at, player, read_amount(text[shape.first["CHIPS"]]), half=half))

    def _shows(self, shape: Shape, text: str, at: Span, players: list[Player]) -> None:
        self.events.append(Show(at, self._name(players[0]), read_cards(text[shape.first["cards"]])))

    def _pays_bounty(self, shape: Shape, text: str, at: Span, players: list[Player]) -> None:
        amount = read_amount(text[shape.first["CHIPS"]])
        payer, winner = map(self._name, players)
        self.events += SidePayment(at, payer, -amount), SidePayment(at, winner, amount)

    def _bounty_total(self, shape: Shape, text: str, _at: Span, players: list[Player]) -> None:
        winner = self._name(players[0])
        payments = (event for event in self.events if isinstance(event, SidePayment))
        paid = sum(max(payment.amount, 0) for payment in payments if payment.player == winner)
        total = text[shape.first["CHIPS"]]
        if paid != read_amount(total):
            raise LineError(
                f"a bounty of {total} is collected, but the payments come to {decimal_text(paid)}"
            )

    def _ending(self, shape: Shape, text: str, _at: Span, _: list[Player]) -> None:
        number = whole_number(text[shape.first["INTEGER"]])
        if number != self.number:
            raise LineError(
                f"hand #{number} ends here, but #{self.number} began: lines are missing in between"
            )
        self.ended = True


HANDLERS: dict[str, Callable[[Deal, Shape, str, Span, list[Player]], None]] = {
    **dict.fromkeys(_POSTS, Deal._post),
    "your_hand": Deal._your_hand,
    "folds": Deal._fold,
    "checks": Deal._check,
    "calls": Deal._call,
    "bets": Deal._wager,
    "raises": Deal._wager,
    "street": Deal._street,
    "uncalled": Deal._uncalled,
    "collected": Deal._collected,
    "shows": Deal._shows,
    "pays_bounty": Deal._pays_bounty,
    "bounty_total": Deal._bounty_total,
    "ending": Deal._ending,
}
"""By the kind of entry: these belong to a hand."""
AFTER_THE_END = frozenset({"shows", "pays_bounty", "bounty_total"})

_VERB = slice(2, None)


def _game_named(name: str) -> tuple[Game, Limit]:
    found = _GAME.fullmatch(name)
    if not found:
        raise LineError(f"found the game {quoted(name)}, expected Texas Hold'em or Omaha")
    key = _OMAHAS[found["size"]] if found["omaha"] else "holdem"
    pot_limit = found["limit"] == "Pot" or (found["omaha"] and not found["limit"])
    return GAMES[f"{key}-eight-or-better" if found["split"] else key], Limit.POT if pot_limit else Limit.NONE
