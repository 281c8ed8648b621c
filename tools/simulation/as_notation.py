"""Writes a simulated night in the home-game notation, as its host might."""

from collections.abc import Iterable, Iterator

from floorcall.grammar.notation import house_rule_phrases
from floorcall.model.cards import RANK_VALUE, Card
from floorcall.model.findings import Rule
from floorcall.model.games import Family
from floorcall.model.house_rules import with_changes
from floorcall.model.money import Amount, money_text
from floorcall.model.ruling import Move
from floorcall.model.stakes import Limit
from tools.simulation.hand_strength import discards
from tools.simulation.nights import SimulatedNight
from tools.simulation.played import Played, Step

_HANDS_BETWEEN_TIMES = 10
_ACTIONS_ON_A_LINE = 4


def _money(amount: Amount) -> str:
    return money_text(amount, "USD")


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(card.replace("T", "10") for card in cards)


def _hand(cards: Iterable[Card]) -> str:
    return _cards(sorted(cards, key=lambda card: -RANK_VALUE[card[0]]))


def notation_text(night: SimulatedNight, host: str | None = None) -> str:
    """The host's own cards are written down too."""
    lines = list(_settings(night, host))
    for number, (rebuys, time, hand) in enumerate(night.hands, 1):
        lines.append("")
        lines += [f"{rebuy.player.name} rebuys {_money(rebuy.amount)}" for rebuy in rebuys]
        if number % _HANDS_BETWEEN_TIMES == 0 or number == len(night.hands):
            lines.append(f"Time: {time:%H:%M}")
        lines += [
            f"Hand {number}",
            f"Dealer: {hand.dealer.name}",
            *_play(hand, host),
            *_result(hand),
        ]
    lines += ["", *(f"{player.name} cashes out {_money(player.stack)}" for player in night.players)]
    return "\n".join(lines) + "\n"


def _settings(night: SimulatedNight, host: str | None) -> Iterator[str]:
    game, stakes, rules, buy_in = night.setup
    yield "# Simulated: the players are invented and the cards were dealt by a program."
    yield f"Session: {night.title}"
    yield f"Date: {night.hands[0].time:%Y-%m-%d %H:%M}"
    yield f"Game: {game.title.lower()}"
    tiers = f"{_money(stakes.low_bet)}-{_money(stakes.high_bet)}"
    yield f"Limit: {tiers if stakes.limit is Limit.FIXED else stakes.limit}"
    if stakes.ante:
        yield f"Ante: {_money(stakes.ante)}"
    if stakes.big_blind:
        yield f"Blinds: {_money(stakes.small_blind)}/{_money(stakes.big_blind)}"
    yield f"Chip: {_money(stakes.chip)}"
    yield f"Rake: {rules.rake.text('USD') if rules.rake else 'none'}"
    if phrases := house_rule_phrases(with_changes(rules, {"rake": None})):
        yield f"House rules: {', '.join(phrases)}"
    yield "Players: " + ", ".join(f"{player.name} {_money(buy_in)}" for player in night.players)
    if host:
        yield f"Hero: {host}"


def _play(hand: Played, host: str | None) -> Iterator[str]:
    game = hand.setup.game
    false_opener = hand.opener if hand.fault is Rule.OPEN_WITHOUT_OPENERS else None
    for player in hand.contestants:
        if player.name == host or player is false_opener:
            yield f"{player.name} has {_hand(player.dealt)}"
    if hand.carried_out:
        yield "Everyone checks"
        return
    for number, steps in enumerate(hand.rounds):
        if number and game.family is Family.FLOP:
            _, new = hand.board_on(number)
            yield f"{game.rounds[number].title()}: {_cards(new)}"
        yield from _in_lines([_draw(step, host) for step in steps if step.move is Move.DRAW])
        yield from _in_lines([text for step in steps if (text := _bet(step, is_first_round=not number))])


def _in_lines(actions: list[str]) -> Iterator[str]:
    for start in range(0, len(actions), _ACTIONS_ON_A_LINE):
        yield ", ".join(actions[start : start + _ACTIONS_ON_A_LINE])


def _draw(step: Step, host: str | None) -> str:
    player = step.player
    if not step.cards:
        return f"{player.name} stands pat"
    if player.name == host:
        return f"{host} discards {_hand(step.cards)} and draws {_hand(player.cards[-len(step.cards) :])}"
    return f"{player.name} draws {len(step.cards)}"


def _bet(step: Step, *, is_first_round: bool) -> str | None:
    total = _money(step.total)
    verb = {
        Move.FOLD: "folds",
        Move.CHECK: "checks",
        Move.CALL: "calls",
        Move.BET: f"opens for {total}" if is_first_round else f"bets {total}",
        Move.RAISE: f"raises to {total}",
    }.get(step.move)
    return verb and f"{step.player.name} {verb}{' all in' if step.all_in else ''}"


def _result(hand: Played) -> Iterator[str]:
    for step in hand.showdown:
        yield f"{step.player.name} " + (f"shows {_hand(step.cards)}" if step.move is Move.SHOW else "mucks")
    opener = hand.opener
    if hand.setup.game.needs_openers and opener and hand.live == [opener] and not hand.fault:
        kept = [card for card in opener.dealt if card not in discards(opener.dealt)]
        yield f"{opener.name} shows openers {_hand(kept)}"
    if hand.rake:
        yield f"House takes {_money(hand.rake)}"
    for player in hand.contestants:
        if player.won:
            yield f"{player.name} wins {_money(player.won)}"
