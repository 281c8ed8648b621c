"""Writes a simulated night of unraked no-limit hold'em as a Poker Now log and ledger, in cents mode."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import combinations

from floorcall.model.cards import Card, card_text
from floorcall.model.money import CENT, Amount, to_decimal
from floorcall.model.ruling import Move
from tools.simulation.hand_strength import ranked
from tools.simulation.nights import SimulatedNight, TimedHand
from tools.simulation.played import Contestant, Played, Step

_ORDERS_A_SECOND = 100_000
_HAND_NAMES = (
    *("High Card", "Pair", "Two Pair", "Three of a Kind", "Straight", "Flush", "Full House"),
    *("Four of a Kind", "Straight Flush"),
)


def _made_up_id(text: str, length: int) -> str:
    return f"sim{hashlib.sha256(text.encode()).hexdigest()}"[:length]


def _player(name: str) -> str:
    return f'"{name} @ {_made_up_id(name, 10)}"'


def _money(amount: Amount) -> str:
    return f"{to_decimal(amount):.2f}"


def _cards(cards: Iterable[Card]) -> str:
    return ", ".join(map(card_text, cards))


def _stamp(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%S}.000Z"


def pokernow_log(night: SimulatedNight, host: str) -> str:
    rows = []
    for index, (time, entry) in enumerate(_entries(night, host)):
        order = int(time.replace(tzinfo=UTC).timestamp()) * _ORDERS_A_SECOND + index % _ORDERS_A_SECOND
        cell = entry.replace('"', '""')
        rows.append(f'"{cell}",{_stamp(time)},{order}')
    return "\n".join(["entry,at,order", *reversed(rows)]) + "\n"


def _entries(night: SimulatedNight, host: str) -> Iterator[tuple[datetime, str]]:
    for entry in _arrivals(night):
        yield night.hands[0].time - timedelta(minutes=2), entry
    for number, timed in enumerate(night.hands, 1):
        for second, entry in enumerate(_hand(number, timed, host)):
            yield timed.time + timedelta(seconds=second), entry
    for player in night.players:
        who, stack = _player(player.name), _money(player.stack)
        yield _end(night), f"The player {who} quits the game with a stack of {stack}."


def pokernow_ledger(night: SimulatedNight) -> str:
    rows = ["player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net"]
    stay = f"{_stamp(night.hands[0].time)},{_stamp(_end(night))}"
    for player in night.players:
        bought, left_with = night.bought_in(player) // CENT, player.stack // CENT
        who = f'"{player.name}",{_made_up_id(player.name, 10)}'
        rows.append(f"{who},{stay},{bought},{left_with},0,{left_with - bought}")
    return "\n".join(rows) + "\n"


def _end(night: SimulatedNight) -> datetime:
    return night.hands[-1].time + timedelta(minutes=3)


def _arrivals(night: SimulatedNight) -> Iterator[str]:
    stack = _money(night.setup.buy_in)
    for player in night.players:
        who = _player(player.name)
        yield f"The player {who} requested a seat."
        yield f"The admin approved the player {who} participation with a stack of {stack}."
        yield f"The player {who} joined the game with a stack of {stack}."


def _hand(number: int, timed: TimedHand, host: str) -> Iterator[str]:
    hand = timed.hand
    for player, amount, before in timed.rebuys:
        stacks = f"from {_money(before)} to {_money(before + amount)}"
        yield f"The admin updated the player {_player(player.name)} stack {stacks}."
    hand_id, dealer = _made_up_id(_stamp(timed.time), 12), _player(hand.dealer.name)
    yield f"-- starting hand #{number} (id: {hand_id})  No Limit Texas Hold'em (dealer: {dealer}) --"
    seats = hand.by_seat
    yield "Player stacks: " + " | ".join(
        f"#{player.seat} {_player(player.name)} ({_money(player.started_with)})" for player in seats
    )
    yield from (f"Your hand is {_cards(player.dealt)}" for player in seats if player.name == host)
    for street, steps in enumerate(hand.rounds):
        if street:
            earlier, new = hand.board_on(street)
            yield f"{hand.setup.game.rounds[street].title()}: {_cards(earlier)} [{_cards(new)}]"
        yield from map(_action, steps)
    for step in hand.showdown:
        if step.move is Move.SHOW:
            yield f"{_player(step.player.name)} shows a {_cards(step.cards)}."
    for winner, amount, _ in hand.payouts:
        held = _winning_hand(winner, hand) if hand.showdown else ""
        yield f"{_player(winner.name)} collected {_money(amount)} from pot{held}"
    yield f"-- ending hand #{number} --"


def _action(step: Step) -> str:
    who, total = _player(step.player.name), _money(step.total)
    if step.move is Move.REFUND:
        return f"Uncalled bet of {_money(step.added)} returned to {who}"
    words = {
        Move.POST: f"posts a {step.forced} of {total}",
        Move.CALL: f"calls {total}",
        Move.BET: f"bets {total}",
        Move.RAISE: f"raises to {total}",
    }.get(step.move, f"{step.move}s")
    return f"{who} {words}{' and go all in' if step.all_in else ''}"


def _winning_hand(player: Contestant, hand: Played) -> str:
    best = max(combinations([*player.cards, *hand.board], 5), key=lambda five: ranked(five).score)
    return f" with {_HAND_NAMES[ranked(best).category]} (combination: {_cards(best)})"
