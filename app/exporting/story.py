"""A legal hand laid out as machine formats tell it: street by street, with every card and payment placed."""

from collections import Counter
from functools import cached_property
from itertools import accumulate

from msgspec.structs import replace

from floorcall.exporting.writer import CannotWriteError
from floorcall.model.cards import DECK, UNSEEN, Card, Cards
from floorcall.model.events import CashOut, Draw, Holds, Receives, Reshuffle, SidePayment
from floorcall.model.games import Family
from floorcall.model.house_rules import Joker
from floorcall.model.money import Amount, apportion
from floorcall.model.ruling import Action, Move, Pot, Ruling, Verdict

_BETTING = (Move.BRING_IN, Move.FOLD, Move.CHECK, Move.CALL, Move.BET, Move.RAISE)
_REAL_CARDS = frozenset(DECK)
_SEVENTH = 6


class Story:
    """Raises CannotWriteError for what none of the machine formats can express."""

    def __init__(self, ruling: Ruling, format_title: str) -> None:
        self.ruling = ruling
        self.hand = hand = ruling.hand
        self.game = hand.game
        self.format_title = format_title
        self.results = {result.player: result for result in ruling.players}
        """Clockwise from the first seat left of the button."""
        self.seats = {seat.player: seat for seat in hand.seats}
        self.streets = range(ruling.last_street + 1)
        if ruling.verdict is not Verdict.LEGAL:
            raise CannotWriteError(f"only the notation can hold an {ruling.verdict} hand")
        self.lacks("cancelled hands", ruling.cancelled)
        self.lacks("passed-out hands or carried pots", ruling.passed_out or hand.carried_in)
        self.lacks("wild cards", hand.rules.wild_ranks or hand.rules.joker is not Joker.NONE)
        self.lacks("rule that aces are always high", hand.rules.aces_always_high)

    def lacks(self, what: str, needed: object = True) -> None:
        if needed:
            raise CannotWriteError(f"{self.format_title} has no {what}")

    def needs(self, what: str, given: object) -> None:
        if not given:
            raise CannotWriteError(f"{self.format_title} needs {what}, which the record does not give")

    def known_stacks(self) -> dict[str, Amount]:
        stacks = {seat.player: seat.stack for seat in self.hand.seats if seat.stack is not None}
        self.needs("every stack", len(stacks) == len(self.seats))
        return stacks

    @property
    def button(self) -> int:
        """Never an empty seat."""
        return self.seats[list(self.results)[-1]].number

    def is_all_in(self, action: Action) -> bool:
        """The referee also counts a player who has reached the table's cap as all in."""
        stack, cap = self.seats[action.player].stack, self.hand.stakes.cap
        return action.all_in and not (cap and stack and stack > cap)

    @cached_property
    def posts(self) -> list[Action]:
        """Formats write a bomb pot as an ante, so a player's ante and bomb pot become one sum."""
        posts = [action for action in self.ruling.actions if action.move is Move.POST and action.added]
        if not self.hand.stakes.bomb_pot:
            return posts
        merged: dict[str, Action] = {}
        for post in posts:
            earlier = merged[post.player].added if post.player in merged else 0
            merged[post.player] = replace(post, added=earlier + post.added)
        return list(merged.values())

    def bets(self, street: int) -> list[Action]:
        return [
            action for action in self.ruling.actions if action.street == street and action.move in _BETTING
        ]

    @cached_property
    def refunds(self) -> list[Action]:
        return [action for action in self.ruling.actions if action.move is Move.REFUND]

    # Cards

    @cached_property
    def runs(self) -> list[tuple[int, int, Cards]]:
        """Street, board and new cards, in the order dealt. Boards share what was dealt before they part."""
        boards = self.ruling.boards
        if self.game.family is not Family.FLOP:
            return [(self.ruling.last_street, 0, board) for board in boards[:1] if board]
        ends = list(accumulate(self.game.board))
        runs = []
        for number, board in enumerate(boards or [()]):
            for street in self.streets:
                cards = board[ends[street] - self.game.board[street] : ends[street]]
                self.needs("the board with its suits", len(cards) == self.game.board[street] and _real(cards))
                if cards and not (number and board[: ends[street]] == boards[0][: ends[street]]):
                    runs.append((street, number, cards))
        parting = min((street for street, number, _ in runs if number), default=len(self.streets))
        bet_on_each = any(self.bets(street) for street in self.streets[parting:])
        return sorted(runs) if bet_on_each else runs

    def dealt(self, player: str) -> Cards:
        """The starting hand in a flop or draw game, or nothing unless all of it is known."""
        result = self.results[player]
        cards = result.cards if self.game.family is Family.FLOP else result.dealt
        return cards if len(cards) == self.game.hand_size and _real(cards) else ()

    def stud_cards(self, player: str) -> Cards:
        """In the order dealt, as far as the player stayed. Face-down cards may be unseen."""
        cards = [UNSEEN] * self.game.hand_size
        received = 3
        for event in self.hand.events:
            placed: list[tuple[int, Card]] = []
            if isinstance(event, Holds) and event.player == player and event.up:
                placed = [*enumerate(event.up, 2), *zip((0, 1, _SEVENTH), event.down, strict=False)]
                received = max(received, 2 + len(event.up))
            elif isinstance(event, Receives) and event.player == player:
                placed = [*enumerate(event.up, received), *((_SEVENTH, card) for card in event.down)]
                received += len(event.up)
            for place, card in placed:
                if place < len(cards) and card in _REAL_CARDS:
                    cards[place] = card
        del cards[min(self.results[player].last_street + 3, len(cards) - len(self.runs)) :]
        self.needs("every upcard with its suit", _real(tuple(cards[2:_SEVENTH])))
        return tuple(cards)

    def draws(self, street: int) -> list[Draw]:
        """Cards are named in full or not at all."""
        draws = []
        for action in self.ruling.actions:
            if action.street == street and action.move is Move.DRAW:
                written = (e for e in self.hand.events if isinstance(e, Draw) and e.at == action.at)
                drawn = next((draw.drawn for draw in written if draw.player == action.player), ())
                named = (c if len(c) == action.count and _real(c) else () for c in (action.cards, drawn))
                draws.append(Draw(action.at, action.player, action.count, *named))
        self.needs("every draw", {draw.player for draw in draws} == set(self.still_in(street)))
        return draws

    def reshuffles_for(self, street: int) -> bool:
        places = [action.at.line for action in self.ruling.actions if action.street == street]
        lines = [event.at.line for event in self.hand.events if isinstance(event, Reshuffle)]
        earlier = [action.at.line for action in self.ruling.actions if action.street < street]
        return any(max(earlier, default=0) < line <= max(places, default=0) for line in lines)

    def still_in(self, street: int) -> list[str]:
        return [player for player, result in self.results.items() if result.last_street >= street]

    @cached_property
    def showdown(self) -> dict[str, Cards | None]:
        """What each player at the showdown shows, in order: None for a muck, and nothing if unknown."""
        reveals = [action for action in self.ruling.actions if action.move in (Move.SHOW, Move.MUCK)]
        mucked = {action.player for action in reveals if action.move is Move.MUCK}
        hands: dict[str, Cards | None] = {}
        for player in dict.fromkeys([*(action.player for action in reveals), *self.results]):
            result = self.results[player]
            if result.at_showdown:
                shown = [action.cards for action in reveals if action.player == player and action.cards]
                cards = next((each for each in shown if sorted(each) == sorted(result.cards)), result.cards)
                # Some logs have no line for a muck: a loser who shows nothing has mucked.
                gives_up = (player in mucked or not cards) and not result.won and not shown
                self.needs("the suits of shown cards", gives_up or _real(cards))
                hands[player] = None if gives_up else cards
        return hands

    def final_hand(self, player: str) -> Cards:
        cards = self.results[player].cards
        return cards if len(cards) == self.game.hand_size and _real(cards) else ()

    # Money

    @cached_property
    def cash_outs(self) -> dict[str, Amount]:
        return self._totals(CashOut)

    @cached_property
    def side_payments(self) -> dict[str, Amount]:
        return self._totals(SidePayment)

    def _totals(self, kind: type[CashOut] | type[SidePayment]) -> dict[str, Amount]:
        totals: Counter[str] = Counter()
        for event in self.hand.events:
            if isinstance(event, kind):
                totals[event.player] += event.amount
        return {player: amount for player, amount in totals.items() if amount}

    @cached_property
    def pots(self) -> list[tuple[Amount, dict[str, Amount]]]:
        """Each pot before rake, and who was paid what from it; one pot if they cannot be told apart."""
        due = [self._shared_out(pot) for pot in self.ruling.pots]
        paid = Counter({player: result.won for player, result in self.results.items() if result.won})
        # The house keeps what a cashed-out hand wins, but formats still name the winner.
        kept = self.ruling.pot - self.ruling.rake - paid.total()
        weights = [sum(pot[player] for pot in due) for player in self.cash_outs]
        shares = apportion(kept, weights, self.hand.stakes.chip)
        paid += Counter(dict(zip(self.cash_outs, shares, strict=True)))
        if paid.total() + self.ruling.rake != self.ruling.pot:
            raise CannotWriteError("the payouts and the rake do not add up to the pot")
        for player in self.results:
            # Odd chips and rake may have fallen otherwise than the referee would have shared them.
            largest = max(due, key=lambda pot: pot[player])
            largest[player] += paid[player] - sum(pot[player] for pot in due)
        pots = [(pot.amount, winners) for pot, winners in zip(self.ruling.pots, due, strict=True)]
        if all(min(winners.values(), default=0) >= 0 and winners.total() <= size for size, winners in pots):
            return [(size, dict(+winners)) for size, winners in pots]
        return [(self.ruling.pot, dict(paid))]

    def _shared_out(self, pot: Pot) -> Counter[str]:
        totals: Counter[str] = Counter()
        for share in pot.shares:
            parts = apportion(share.amount, [1] * len(share.winners), self.hand.stakes.chip)
            totals.update(dict(zip(share.winners, parts, strict=True)))
        return totals


def _real(cards: Cards) -> bool:
    return _REAL_CARDS.issuperset(cards)
