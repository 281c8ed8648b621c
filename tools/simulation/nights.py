"""A simulated night: players buy in, play, rebuy and cash out."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from floorcall.model.findings import Rule
from floorcall.model.money import Amount
from tools.simulation.chance import Chance
from tools.simulation.dealing import play_hand
from tools.simulation.played import Played, Player, Setup
from tools.simulation.styles import GROUP

_HANDS_BEFORE_A_FAULT = 20


class Rebuy(NamedTuple):
    player: Player
    amount: Amount
    stack_before: Amount


class TimedHand(NamedTuple):
    rebuys: list[Rebuy]
    """Made just before it."""
    time: datetime
    hand: Played


class SimulatedNight(NamedTuple):
    title: str
    setup: Setup
    players: list[Player]
    """Clockwise, with the stacks that they cash out. The last deals first."""
    hands: list[TimedHand]

    def bought_in(self, player: Player) -> Amount:
        rebuys = (rebuy for timed in self.hands for rebuy in timed.rebuys if rebuy.player is player)
        return self.setup.buy_in + sum(rebuy.amount for rebuy in rebuys)


def seat_players(names: Sequence[str], stack: Amount) -> list[Player]:
    styles = list(GROUP.values())
    return [
        Player(name, GROUP.get(name, styles[seat % len(styles)]), seat, stack)
        for seat, name in enumerate(names, 1)
    ]


def cash_game(
    setup: Setup, players: list[Player], start: datetime, chance: Chance, fault: Rule | None = None
) -> Iterator[TimedHand]:
    """Hands without end. The fault is made once, some way in."""
    time, carried, number = start, 0, 0
    while True:
        rebuys = [
            Rebuy(player, setup.buy_in, player.stack)
            for player in players
            if player.stack * 10 < setup.buy_in
        ]
        for rebuy in rebuys:
            rebuy.player.stack += rebuy.amount
        left_of_dealer = number % len(players)
        order = players[left_of_dealer:] + players[:left_of_dealer]
        hand = play_hand(setup, order, chance, carried, fault if number >= _HANDS_BEFORE_A_FAULT else None)
        yield TimedHand(rebuys, time, hand)
        fault = None if hand.fault else fault
        carried, number = hand.carried_out, number + 1
        time += timedelta(seconds=30 + 6 * sum(map(len, hand.rounds)))


def play_night(
    title: str,
    setup: Setup,
    names: Sequence[str],
    *,
    start: datetime,
    hands: int,
    seed: int,
    fault: Rule | None = None,
) -> SimulatedNight:
    """Plays on past the number of hands while a pot is still carried."""
    night = SimulatedNight(title, setup, seat_players(names, setup.buy_in), [])
    for timed in cash_game(setup, night.players, start, Chance(seed), fault):
        night.hands.append(timed)
        if len(night.hands) >= hands and not timed.hand.carried_out:
            break
    return night
