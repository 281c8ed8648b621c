"""Plays one simulated hand from the shuffle to the payout."""

from collections.abc import Iterator, Sequence

from floorcall.model.cards import DECK, Card
from floorcall.model.events import Forced
from floorcall.model.findings import Rule
from floorcall.model.games import Family
from floorcall.model.money import Amount, apportion
from floorcall.model.ruling import Move
from tools.simulation.betting import Round
from tools.simulation.chance import Chance
from tools.simulation.hand_strength import discards, ranked
from tools.simulation.played import Contestant, Payout, Played, Player, Setup, Step


def play_hand(
    setup: Setup, players: Sequence[Player], chance: Chance, carried_in: Amount = 0, fault: Rule | None = None
) -> Played:
    """Players sit from the dealer's left; their stacks are updated. The fault is made if play allows."""
    deck = list(DECK)
    contestants = []
    for player in players:
        cards = chance.take(deck, setup.game.hand_size)
        contestants.append(Contestant(player.name, player.style, player.seat, player.stack, cards, cards[:]))
    hand = Played(setup, contestants, carried_in)
    betting = Round(hand, chance, fault)
    betting.play(_post_forced_bets(hand, betting))
    if setup.game.family is Family.DRAW and not hand.opener and not setup.stakes.big_blind:
        hand.carried_out = hand.pot
    else:
        _settle(hand, _play_later_rounds(hand, betting, deck, chance, fault), fault)
    for player in players:
        player.stack += hand.net[player.name]
    return hand


def _post_forced_bets(hand: Played, betting: Round) -> Contestant:
    """Gives the first player to act."""
    stakes, players = hand.setup.stakes, hand.contestants
    if stakes.ante:
        for player in players:
            betting.post(player, Forced.ANTE, stakes.ante)
    if not stakes.big_blind:
        return players[0]
    small, big = players[::-1] if len(players) == 2 else players[:2]
    betting.post(small, Forced.SMALL_BLIND, stakes.small_blind)
    betting.post(big, Forced.BIG_BLIND, stakes.big_blind)
    return hand.starting_at(big)[1]


def _play_later_rounds(
    hand: Played, betting: Round, deck: list[Card], chance: Chance, fault: Rule | None
) -> Contestant:
    """Gives the player who would show first."""
    game = hand.setup.game
    leader = hand.opener if game.family is Family.DRAW and hand.opener else hand.contestants[0]
    while len(hand.live) > 1 and len(hand.rounds) < len(game.rounds):
        betting = Round(hand, chance, fault)
        if game.family is Family.DRAW:
            betting.steps += _draws(hand, deck, chance, fault)
        else:
            hand.board += chance.take(deck, game.board[len(hand.rounds) - 1])
        betting.play(leader)
    return betting.aggressor or leader


def _draws(hand: Played, deck: list[Card], chance: Chance, fault: Rule | None) -> Iterator[Step]:
    for player in hand.live:
        thrown = discards(player.cards)[: len(deck)]
        if fault is Rule.DRAW_TOO_MANY and not hand.fault and len({card[0] for card in player.cards}) == 5:
            thrown, hand.fault = player.cards[:4], fault
        player.cards = [card for card in player.cards if card not in thrown] + chance.take(deck, len(thrown))
        yield Step(player, Move.DRAW, cards=tuple(thrown))


def _pots(hand: Played) -> list[tuple[Amount, list[Contestant]]]:
    pots = []
    below, extra = 0, hand.carried_in
    for level in sorted({player.put_in for player in hand.live}):
        amount = sum(min(player.put_in, level) - min(player.put_in, below) for player in hand.contestants)
        pots.append((amount + extra, [player for player in hand.live if player.put_in >= level]))
        below, extra = level, 0
    return pots


def _settle(hand: Played, first_to_show: Contestant, fault: Rule | None) -> None:
    chip, live = hand.setup.stakes.chip, hand.live
    scores = {player: ranked(player.cards, hand.board).score if len(live) > 1 else () for player in live}
    pots = _pots(hand)
    _take_rake(hand, fault)
    misreads = fault is Rule.WRONG_WINNER and len(pots) == 1 and len(live) == len(set(scores.values())) == 2
    if misreads:
        hand.fault = fault
    if len(live) > 1:
        all_show = misreads or any(not player.stack for player in live)
        _show_down(hand, first_to_show, scores, all_show=all_show)
    rakes = apportion(hand.rake, [amount for amount, _ in pots], chip)
    for number, ((amount, contenders), rake) in enumerate(zip(pots, rakes, strict=True)):
        contending = [scores[player] for player in contenders]
        paid_score = min(contending) if misreads else max(contending)
        winners = [player for player in contenders if scores[player] == paid_score]
        for player, share in zip(winners, apportion(amount - rake, [1] * len(winners), chip), strict=True):
            player.won += share
            hand.payouts.append(Payout(player, share, number))


def _take_rake(hand: Played, fault: Rule | None) -> None:
    schedule = hand.setup.rules.rake
    if schedule is None:
        return
    hand.rake = schedule.rake_on(
        hand.pot,
        players=len(hand.contestants),
        past_first_round=len(hand.rounds) > 1,
        chip=hand.setup.stakes.chip,
    )
    if fault is Rule.WRONG_RAKE and hand.rake and hand.rake == schedule.cap:
        hand.rake, hand.fault = 2 * hand.rake, fault


def _show_down(
    hand: Played, first: Contestant, scores: dict[Contestant, tuple[int, ...]], *, all_show: bool
) -> None:
    best: tuple[int, ...] = ()
    for player in hand.starting_at(first):
        if player in scores:
            player.has_shown = all_show or scores[player] >= best
            best = max(best, scores[player])
            move = Move.SHOW if player.has_shown else Move.MUCK
            hand.showdown.append(Step(player, move, cards=tuple(player.cards)))
