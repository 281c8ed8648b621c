"""One hand of a game log, gathered entry by entry."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime

from floorcall.grammar.errors import LineError, quoted
from floorcall.grammar.limits import LINES_IN_HAND
from floorcall.grammar.pokernow.entries import Entry, chip_of, parse_stacks
from floorcall.grammar.pokernow.play import Play
from floorcall.grammar.pokernow.table import checked_seats, omaha
from floorcall.model.cards import Cards
from floorcall.model.events import (
    Award,
    Check,
    Fold,
    Forced,
    Half,
    Refund,
    Show,
    SidePayment,
    Span,
    StatedBoard,
)
from floorcall.model.games import GAMES, Game
from floorcall.model.money import UNIT, Amount, decimal_text
from floorcall.model.records import Seat
from floorcall.model.stakes import Limit

_POSTS = {
    "ante": Forced.ANTE,
    "small_blind": Forced.SMALL_BLIND,
    "big_blind": Forced.BIG_BLIND,
    "missing_small_blind": Forced.DEAD_BLIND,
    "missed_big_blind": Forced.EXTRA_BLIND,
    "straddle": Forced.STRADDLE,
    "bomb_pot": Forced.BOMB_POT,
}
_STREETS = {"flop": 1, "turn": 2, "river": 3}
_GAME = re.compile(
    r"(?:(?P<limit>No|Pot) Limit )?"
    r"(?:Texas Hold.em|(?P<omaha>Omaha)(?: (?P<size>[56]))?(?: Hi)?(?P<split>/Lo(?: 8 or Better)?)?)"
)
_LIMITS = {"No": Limit.NONE, "Pot": Limit.POT}
_AFTER_THE_NAME = slice(2, None)


class Deal:
    """``later_ids`` maps ids to what they later became. Methods raise LineError or AmountError."""

    def __init__(self, start: Entry, line: int, time: datetime | None, later_ids: Mapping[str, str]) -> None:
        self._later_ids = later_ids
        self._names: dict[str | None, str] = {}
        self.number = start.number()
        self.printed_id = start.words("HAND_ID") if start.has("HAND_ID") else None
        self.game, self.limit = _game_named(start.words("GAME"))
        self.dealer = self._id_in(start) if start.players else None
        self.time = time
        self.line = self.last_line = line
        self.stack_entry = ""
        self.seats: tuple[Seat, ...] = ()
        self.chip: Amount = UNIT
        self.play = Play()
        self.your_hand: Cards = ()
        """The cards of whoever downloaded the log."""
        self.your_hand_at = Span(line)
        self.won_by_flush = False

    def seat_players(self, stack_entry: str) -> None:
        if self.seats:
            raise LineError(f"hand #{self.number} lists its players twice; is the start of a hand missing?")
        listed = parse_stacks(stack_entry)
        self.stack_entry = stack_entry
        self.chip = chip_of(listed[0].words("CHIPS"))
        self.seats = checked_seats(
            [
                Seat(seat.number(), seat.players[0].nickname, seat.amount(), self._id_in(seat))
                for seat in listed
            ]
        )
        self._names = {seat.player_id: seat.player for seat in self.seats}

    def add(self, entry: Entry, line: int, as_saved: str) -> None:
        """``as_saved`` is the line of the file, in which spans count their columns."""
        if not self.seats:
            raise LineError(f"hand #{self.number} has no “Player stacks” line before this one")
        if len(self.play.events) >= LINES_IN_HAND.most:
            self.play.is_over = False  # So that the hand is lost even if its end has been read.
            raise LineError(LINES_IN_HAND.refusal)
        # Quoting shifts the columns, so they are found again from the words that lead up to the value.
        parts = entry.shape.first
        value = parts.get("CHIPS") or parts.get("cards") or _AFTER_THE_NAME
        lead = entry.text[1 : value.stop]
        shift = as_saved.rfind(lead)
        at = Span(line, shift + value.start - 1, shift + len(lead)) if shift >= 0 else Span(line)
        HANDLERS[entry.shape.kind](self, entry, at)
        self.last_line = line

    def _id_in(self, entry: Entry) -> str:
        printed = entry.players[0].id
        return self._later_ids.get(printed, printed)

    def _name_in(self, entry: Entry, index: int = 0) -> str:
        player = entry.players[index]
        return self._names.get(player.id) or self._names.get(self._later_ids.get(player.id), player.nickname)

    def _your_hand(self, entry: Entry, at: Span) -> None:
        self.your_hand, self.your_hand_at = entry.cards(), at

    def _posts(self, entry: Entry, at: Span) -> None:
        self.play.post(
            at, self._name_in(entry), _POSTS[entry.shape.kind], entry.amount(), entry.has("ALL_IN")
        )

    def _folds(self, entry: Entry, at: Span) -> None:
        self.play.events.append(Fold(at, self._name_in(entry)))

    def _checks(self, entry: Entry, at: Span) -> None:
        self.play.events.append(Check(at, self._name_in(entry)))

    def _calls(self, entry: Entry, at: Span) -> None:
        self.play.call(at, self._name_in(entry), entry.amount(), entry.has("ALL_IN"))

    def _bets_or_raises(self, entry: Entry, at: Span) -> None:
        all_in = entry.has("ALL_IN")
        if all_in and not self.printed_id:
            # Before hands had ids, a bet trimmed to an opponent's stack was also called all in.
            # The stacks tell which of the two it is.
            self.play.someone_all_in, all_in = True, False
        wager = self.play.bet if entry.shape.kind == "bets" else self.play.raise_to
        wager(at, self._name_in(entry), entry.amount(), all_in)

    def _street(self, entry: Entry, at: Span) -> None:
        cards, board = entry.cards(), int(entry.has("SECOND_BOARD"))
        self.play.deal_street(at, _STREETS[entry.words("STREET").lower()], cards, board)
        if entry.has("earlier_cards"):
            self.play.events.append(StatedBoard(Span(at.line), entry.cards("earlier_cards") + cards, board))

    def _uncalled(self, entry: Entry, at: Span) -> None:
        self.play.events.append(Refund(at, self._name_in(entry), entry.amount()))

    def _collected(self, entry: Entry, at: Span) -> None:
        self.won_by_flush |= "flush" in entry.text.lower()
        if entry.has("cards"):
            self._shows(entry, Span(at.line))
        half = None
        if entry.has("HIGH") or entry.has("LOW"):
            half = Half.HIGH if entry.has("HIGH") else Half.LOW
        self.play.events.append(Award(at, self._name_in(entry), entry.amount(), half=half))

    def _shows(self, entry: Entry, at: Span) -> None:
        self.play.events.append(Show(at, self._name_in(entry), entry.cards()))

    def _pays_bounty(self, entry: Entry, at: Span) -> None:
        payer, winner, amount = self._name_in(entry), self._name_in(entry, 1), entry.amount()
        self.play.events += SidePayment(at, payer, -amount), SidePayment(at, winner, amount)

    def _bounty_total(self, entry: Entry, _at: Span) -> None:
        winner = self._name_in(entry)
        payments = (event for event in self.play.events if isinstance(event, SidePayment))
        paid = sum(max(payment.amount, 0) for payment in payments if payment.player == winner)
        if paid != entry.amount():
            total = entry.words("CHIPS")
            raise LineError(
                f"a bounty of {total} is collected, but the payments come to {decimal_text(paid)}"
            )

    def _ending(self, entry: Entry, _at: Span) -> None:
        if entry.number() != self.number:
            raise LineError(
                f"hand #{entry.number()} ends here, but #{self.number} began: lines are missing in between"
            )
        self.play.is_over = True


HANDLERS: dict[str, Callable[[Deal, Entry, Span], None]] = {
    **dict.fromkeys(_POSTS, Deal._posts),
    "your_hand": Deal._your_hand,
    "folds": Deal._folds,
    "checks": Deal._checks,
    "calls": Deal._calls,
    "bets": Deal._bets_or_raises,
    "raises": Deal._bets_or_raises,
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


def _game_named(name: str) -> tuple[Game, Limit]:
    found = _GAME.fullmatch(name)
    if not found:
        raise LineError(f"found the game {quoted(name)}, expected Texas Hold'em or Omaha")
    if not found["omaha"]:
        return GAMES["holdem"], _LIMITS[found["limit"] or "No"]
    return omaha(int(found["size"] or 4), high_low=bool(found["split"])), _LIMITS[found["limit"] or "Pot"]
