"""Simulated no-limit hold'em in PokerStars' text, in any quantity."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import count, islice

from msgspec.structs import replace

from floorcall.model.games import GAMES
from floorcall.model.house_rules import HouseRules
from floorcall.model.money import CENT, UNIT, Amount, decimal_text
from floorcall.model.ruling import Move
from floorcall.model.stakes import Limit, RakeSchedule, Stakes
from tools.simulation.chance import Chance
from tools.simulation.dealing import play_hand
from tools.simulation.hand_strength import ranked
from tools.simulation.nights import cash_game, seat_players
from tools.simulation.played import Contestant, Played, Setup, Step

HERO = "Ana"
_SEATS = 6
_HANDS_AT_A_TABLE = 200
_HANDS_AT_A_LEVEL = 10
_START = datetime(2025, 1, 1, 18)
_NAMES = [
    f"{first}{second}"
    for first in ("Quiet", "Lucky", "River_", "big ", "Slow.", "Mad")
    for second in ("Otter", "Heron7", "Badger", "Moth", "Pike22", "Wren", "Lynx", "Newt")
]
_CASH = Setup(
    GAMES["holdem"],
    Stakes(limit=Limit.NONE, small_blind=25 * CENT, big_blind=50 * CENT),
    HouseRules(rake=RakeSchedule(percent=Decimal(5), cap=2 * UNIT, no_flop_no_drop=True)),
    buy_in=50 * UNIT,
)
_TOURNAMENT = Setup(GAMES["holdem"], Stakes(limit=Limit.NONE, chip=UNIT), HouseRules(), buy_in=1500 * UNIT)
_LEVELS = {"I": 10, "II": 15, "III": 25, "IV": 50, "V": 75, "VI": 100, "VII": 200, "VIII": 400}
_STREETS = ("HOLE CARDS", "FLOP", "TURN", "RIVER")
_FOLDED = ("before Flop", "on the Flop", "on the Turn", "on the River")

_Money = Callable[[Amount], str]


def pokerstars_hands(hands: int, *, seed: int = 0, tournament: bool = False) -> Iterator[tuple[str, Played]]:
    """Each hand's text, with what really happened. Hand numbers differ between seeds and kinds of game."""
    first_number = 10**11 + (2 * seed + tournament) * 10**8
    tables = (_tournaments if tournament else _cash_tables)(Chance(seed), first_number)
    money: _Money = decimal_text if tournament else lambda amount: f"${decimal_text(amount)}"
    for index, (game, table, hand) in enumerate(islice(tables, hands)):
        time = _START + timedelta(days=index // _HANDS_AT_A_TABLE, minutes=index % _HANDS_AT_A_TABLE)
        lines = [
            f"PokerStars Hand #{first_number + index}: {game} - {time:%Y/%m/%d %H:%M:%S} ET",
            f"Table '{table}' {_SEATS}-max Seat #{hand.dealer.seat} is the button",
            *_play(hand, money),
            *_summary(hand, money),
        ]
        yield "\n".join(lines) + "\n\n\n\n", hand


def pokerstars_text(hands: int, *, seed: int = 0, tournament: bool = False) -> str:
    return "".join(text for text, _ in pokerstars_hands(hands, seed=seed, tournament=tournament))


def _names(chance: Chance) -> list[str]:
    return [HERO, *chance.take(_NAMES[:], _SEATS - 1)]


def _cash_tables(chance: Chance, first_number: int) -> Iterator[tuple[str, str, Played]]:
    for table in count(first_number // 10**5):
        players = seat_players(_names(chance), _CASH.buy_in)
        for timed in islice(cash_game(_CASH, players, _START, chance), _HANDS_AT_A_TABLE):
            yield " Hold'em No Limit ($0.25/$0.50 USD)", f"Simulated {table}", timed.hand


def _tournaments(chance: Chance, first_number: int) -> Iterator[tuple[str, str, Played]]:
    for number in count(first_number // 100):
        players = seat_players(_names(chance), _TOURNAMENT.buy_in)
        for index in count():
            level, small = list(_LEVELS.items())[min(index // _HANDS_AT_A_LEVEL, len(_LEVELS) - 1)]
            stakes = replace(_TOURNAMENT.stakes, small_blind=small * UNIT, big_blind=2 * small * UNIT)
            hand = play_hand(_TOURNAMENT._replace(stakes=stakes), players, chance)
            game = f"Tournament #{number}, $10+$1 USD Hold'em No Limit - Level {level} ({small}/{2 * small})"
            yield game, f"{number} 1", hand
            players = [player for player in players[1:] + players[:1] if player.stack]
            if len(players) < 2:
                break


def _play(hand: Played, money: _Money) -> Iterator[str]:
    for player in hand.by_seat:
        yield f"Seat {player.seat}: {player.name} ({money(player.started_with)} in chips)"
    yield from (_action(step, money) for step in hand.rounds[0] if step.move is Move.POST)
    for number, steps in enumerate(hand.rounds):
        yield from _street_heading(number, hand)
        yield from (_action(step, money) for step in steps if step.move is not Move.POST)
    if hand.showdown:
        yield "*** SHOW DOWN ***"
    for step in hand.showdown:
        told = f"shows [{' '.join(step.cards)}] ({_described(step.player, hand)})"
        yield f"{step.player.name}: {told if step.move is Move.SHOW else 'mucks hand'}"
    pots = _pot_names(hand)
    for payout in sorted(hand.payouts, key=lambda payout: -payout.pot):
        yield f"{payout.player.name} collected {money(payout.amount)} from {pots[payout.pot]}"


def _street_heading(street: int, hand: Played) -> Iterator[str]:
    heading = f"*** {_STREETS[street]} ***"
    if street:
        earlier, new = hand.board_on(street)
        yield " ".join([heading, *(f"[{' '.join(cards)}]" for cards in (earlier, new) if cards)])
    else:
        yield heading
        for player in hand.contestants:
            if player.name == HERO:
                yield f"Dealt to {HERO} [{' '.join(player.dealt)}]"


def _pot_names(hand: Played) -> list[str]:
    side_pots = hand.payouts[-1].pot
    if side_pots < 2:
        return ["main pot", "side pot"] if side_pots else ["pot"]
    return ["main pot", *(f"side pot-{number}" for number in range(1, side_pots + 1))]


def _described(player: Contestant, hand: Played) -> str:
    return ranked(player.cards, hand.board).category.name.lower().replace("_", " ")


def _action(step: Step, money: _Money) -> str:
    match step.move:
        case Move.REFUND:
            return f"Uncalled bet ({money(step.added)}) returned to {step.player.name}"
        case Move.POST:
            words = f"posts {step.forced} {money(step.added)}"
        case Move.RAISE:
            words = f"raises {money(step.total - step.over)} to {money(step.total)}"
        case Move.CALL | Move.BET:
            words = f"{step.move}s {money(step.added)}"
        case _:
            words = f"{step.move}s"
    return f"{step.player.name}: {words}{' and is all-in' if step.all_in else ''}"


def _summary(hand: Played, money: _Money) -> Iterator[str]:
    yield "*** SUMMARY ***"
    names = _pot_names(hand)
    sizes = [sum(amount for _, amount, pot in hand.payouts if pot == number) for number in range(len(names))]
    parts = "".join(f" {name.capitalize()} {money(size)}." for name, size in zip(names, sizes, strict=True))
    yield f"Total pot {money(hand.pot)}{parts if len(names) > 1 else ''} | Rake {money(hand.rake)}"
    if hand.board:
        yield f"Board [{' '.join(hand.board)}]"
    for player in hand.by_seat:
        roles = [" (button)"] if player is hand.dealer else []
        roles += [f" ({step.forced})" for step in hand.rounds[0][:2] if step.player is player]
        yield f"Seat {player.seat}: {player.name}{''.join(roles)} {_outcome(player, hand, money)}"


def _outcome(player: Contestant, hand: Played, money: _Money) -> str:
    if player.folded_on is not None:
        return f"folded {_FOLDED[player.folded_on]}" + ("" if player.put_in else " (didn't bet)")
    if not hand.showdown:
        return f"collected ({money(player.won)})"
    cards = f"[{' '.join(player.cards)}]"
    if not player.has_shown:
        return f"mucked {cards}"
    result = f"won ({money(player.won)})" if player.won else "lost"
    return f"showed {cards} and {result} with {_described(player, hand)}"
