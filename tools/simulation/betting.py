"""One simulated betting round. It shares no code with the referee, so that each can test the other."""

from collections import deque

from floorcall.model.events import Forced
from floorcall.model.findings import Rule
from floorcall.model.games import Family
from floorcall.model.money import Amount
from floorcall.model.ruling import Move
from floorcall.model.stakes import Limit
from floorcall.referee.ranking import has_openers
from tools.simulation.chance import Chance
from tools.simulation.hand_strength import draw_strength, holdem_strength
from tools.simulation.played import Contestant, Played, Step
from tools.simulation.styles import Spot, decide

_MOST_WAGERS = 4


class Round:
    def __init__(self, hand: Played, chance: Chance, wanted_fault: Rule | None) -> None:
        self.steps: list[Step] = []
        self.aggressor: Contestant | None = None
        self._hand = hand
        self._chance = chance
        self._wanted_fault = wanted_fault
        self._street = len(hand.rounds)
        hand.rounds.append(self.steps)
        game, stakes = hand.setup.game, hand.setup.stakes
        self._is_fixed = stakes.limit is Limit.FIXED
        tier = stakes.high_bet if self._street >= game.first_big_bet_round else stakes.low_bet
        self._full_raise = tier or stakes.big_blind or stakes.ante
        self._bet = 0
        self._wagers = 0
        self._acted_at: dict[Contestant, Amount] = {}
        self._checked: set[Contestant] = set()
        for player in hand.contestants:
            player.bet = 0

    def post(self, player: Contestant, kind: Forced, amount: Amount) -> None:
        paid = min(amount, player.stack)
        player.put_in += paid
        if kind is not Forced.ANTE:
            player.bet, self._bet = paid, amount
        self.steps.append(Step(player, Move.POST, paid, paid, all_in=not player.stack, forced=kind))

    def play(self, first: Contestant) -> None:
        waiting = deque(self._hand.starting_at(first))
        while waiting:
            player = waiting.popleft()
            if player.folded_on is not None or not player.stack:
                continue
            others = [other for other in self._hand.live if other is not player]
            can_be_called = any(other.bet + other.stack > self._bet for other in others)
            if all(not other.stack and other.bet <= player.bet for other in others):
                break
            if self._act(player, can_be_called=can_be_called):
                waiting = deque(self._hand.starting_at(player)[1:])
        self._return_uncalled_bet()

    def _act(self, player: Contestant, *, can_be_called: bool) -> bool:
        """True if the bet went up."""
        owed = min(self._bet - player.bet, player.stack)
        price, opponents = owed / (self._hand.pot + owed), len(self._hand.live) - 1
        spot = Spot(self._strength(player), price, self._wagers, opponents, not self._street)
        move = decide(player.style, spot, self._chance)
        needs_openers = self._hand.setup.game.needs_openers and not self._street and not self._bet
        if needs_openers:
            move = Move.RAISE if self._opens(player) else Move.CALL
        wagers = move is Move.RAISE and can_be_called and self._may_wager(player)
        if wagers:
            self._wager(player)
        elif move is Move.FOLD:
            player.folded_on = self._street
            self.steps.append(Step(player, Move.FOLD))
        else:
            self._pay(player, Move.CALL if owed else Move.CHECK, owed)
            if not owed:
                self._checked.add(player)
        self._acted_at[player] = self._bet
        return wagers

    def _strength(self, player: Contestant) -> float:
        if self._hand.setup.game.family is Family.DRAW:
            return draw_strength(player.cards, has_drawn=bool(self._street))
        return holdem_strength(player.cards, self._hand.board)

    def _opens(self, player: Contestant) -> bool:
        if has_openers(player.cards, self._hand.setup.rules):
            return self._chance.happens(0.8 + player.style.aggression / 4)
        has_tens = sum(card[0] == "T" for card in player.cards) == 2
        return has_tens and player.stack > self._full_raise and self._breaks(Rule.OPEN_WITHOUT_OPENERS)

    def _breaks(self, rule: Rule) -> bool:
        if self._wanted_fault is not rule or self._hand.fault:
            return False
        self._hand.fault = rule
        return True

    def _may_wager(self, player: Contestant) -> bool:
        room = player.bet + player.stack - self._bet
        is_reopened = self._bet - self._acted_at.get(player, -self._full_raise) >= self._full_raise
        has_blinds = not self._street and bool(self._hand.setup.stakes.big_blind)
        if room < (self._full_raise if self._is_fixed else 1) or not is_reopened:
            return False
        if self._wagers + has_blinds >= _MOST_WAGERS:
            return False
        is_banned = player in self._checked and not self._hand.setup.rules.check_raise
        return not is_banned or self._breaks(Rule.CHECK_RAISE)

    def _wager(self, player: Contestant) -> None:
        increase = min(self._size(player), player.bet + player.stack - self._bet)
        self._pay(player, Move.RAISE if self._bet else Move.BET, self._bet + increase - player.bet)
        self._bet += increase
        self._full_raise = max(self._full_raise, increase)
        self._wagers += 1
        self.aggressor = player
        if not self._street:
            self._hand.opener = self._hand.opener or player

    def _size(self, player: Contestant) -> Amount:
        if self._is_fixed:
            return self._full_raise
        stakes = self._hand.setup.stakes
        step = max(stakes.chip, stakes.small_blind)
        is_deep = player.stack > 3 * self._bet + self._full_raise
        if self._bet and self._full_raise > 4 * step and is_deep and self._breaks(Rule.RAISE_TOO_SMALL):
            return self._full_raise - 2 * step
        share = self._chance.between(45, 85) if self._street else self._chance.between(75, 110)
        size = (self._hand.pot + self._bet - player.bet) * share // 100 // step * step
        return max(size, self._full_raise) if size * 3 < player.stack * 2 else player.stack

    def _pay(self, player: Contestant, move: Move, amount: Amount) -> None:
        player.put_in += amount
        player.bet += amount
        self.steps.append(Step(player, move, amount, player.bet, self._bet, all_in=not player.stack))

    def _return_uncalled_bet(self) -> None:
        second, top = sorted(self._hand.contestants, key=lambda player: player.bet)[-2:]
        if uncalled := top.bet - second.bet:
            top.put_in -= uncalled
            self.steps.append(Step(top, Move.REFUND, uncalled))
