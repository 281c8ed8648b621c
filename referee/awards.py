"""What each player was paid from the pot, from awards that may be partial, bare or left out."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from floorcall.model.events import Award, CashOut, PotName
from floorcall.model.money import Amount, apportion
from floorcall.referee.contests import Amounts, Contest, amounts_due, contest_values, share_out, split
from floorcall.referee.pots import Layer
from floorcall.referee.table import Player, Table


def amounts_paid(table: Table, pots: list[Layer], contests: list[Contest], rake: Amount) -> Amounts | None:
    """After rake and without uncalled bets. None if the record does not say and the cards cannot."""
    written: Amounts = defaultdict(int)
    for award in table.awards:
        if award.amount is not None:
            written[table.player(award.player)] += award.amount
    refunded = _add_refunds(table, written)
    unrefunded = {p: p.uncalled for p in written if p.uncalled and p not in refunded}
    if not table.hand.conventions.awards_may_include_uncalled:
        unrefunded = {}
    cashed_out = [table.player(event.player) for event in table.outside_pot if isinstance(event, CashOut)]
    if cashed_out and not table.hand.conventions.payouts_implied:
        return _with_cash_outs(table, pots, contests, rake, written, cashed_out)
    if written and all(award.amount is not None for award in table.awards):
        for amounts in (written, _less(written, unrefunded)):
            if sum(amounts.values()) == table.pot - rake:
                return amounts
            if sum(amounts.values()) == table.pot and table.hand.conventions.awards_may_include_rake:
                return _less(amounts, _rake_borne(table, pots, contests, rake, amounts))
    if table.hand.conventions.payouts_implied:
        return _piece_together(table, pots, contests, rake, written, unrefunded)
    if table.awards or not table.pot:
        return min(written, _less(written, unrefunded), key=lambda paid: _distance(paid, table.pot - rake))
    return None


def _distance(paid: Amounts, pot: Amount) -> Amount:
    return abs(sum(paid.values()) - pot)


def _less(amounts: Amounts, deductions: Amounts) -> Amounts:
    return defaultdict(
        int, {player: amount - deductions.get(player, 0) for player, amount in amounts.items()}
    )


def _add_refunds(table: Table, written: Amounts) -> Amounts:
    """Money handed back beyond the uncalled bet, or short of it, counts as paid from the pot."""
    refunded: Amounts = defaultdict(int)
    for refund in table.refunds:
        player = table.player(refund.player)
        refunded[player] += player.uncalled if refund.amount is None else refund.amount
    for player, amount in refunded.items():
        if amount != player.uncalled:
            written[player] += amount - player.uncalled
    return refunded


def _rake_borne(
    table: Table, pots: list[Layer], contests: list[Contest], rake: Amount, gross: Amounts
) -> Amounts:
    before = amounts_due(table, contests, contest_values(table, pots, contests, 0))
    if before == gross:
        return _less(before, amounts_due(table, contests, contest_values(table, pots, contests, rake)))
    return dict(zip(gross, apportion(rake, list(gross.values()), table.stakes.chip), strict=True))


def _with_cash_outs(
    table: Table,
    pots: list[Layer],
    contests: list[Contest],
    rake: Amount,
    paid: Amounts,
    players: list[Player],
) -> Amounts:
    """What a cashed-out hand wins goes to the house, often with no line to say so."""
    due = amounts_due(table, contests, contest_values(table, pots, contests, rake))
    winners = [player for player in players if any(player in contest.possible for contest in contests)]
    left = table.pot - rake - sum(paid.values())
    if left > 0:
        weights = [max(1, due[player] - paid[player]) for player in winners]
        for player, share in zip(winners, apportion(left, weights, table.stakes.chip), strict=True):
            paid[player] += share
    return paid


class _Portion(NamedTuple):
    """What one winner is due from one contest. With no player, unseen cards hide the winner."""

    contest: Contest
    player: Player | None
    after_rake: Amount
    before_rake: Amount


def _piece_together(
    table: Table,
    pots: list[Layer],
    contests: list[Contest],
    rake: Amount,
    written: Amounts,
    uncalled: Amounts,
) -> Amounts | None:
    """Bare awards take the pots they name, written sums stand, and the rest goes as the cards say."""
    paid: Amounts = defaultdict(int)
    unpaid: list[_Portion] = []
    values = (contest_values(table, pots, contests, rake), contest_values(table, pots, contests, 0))
    for contest, net, gross in zip(contests, *values, strict=True):
        if takers := _takers(table, contests, contest):
            share_out(table, paid, net, takers)
        else:
            winners: Sequence[Player | None] = contest.winners if contest.certain else [None]
            shares = (split(value, len(winners), table.stakes.chip) for value in (net, gross))
            unpaid += [_Portion(contest, *parts) for parts in zip(winners, *shares, strict=True)]
    left = table.pot - rake - sum(paid.values())
    for player in dict.fromkeys(table.player(a.player) for a in table.awards if a.amount is not None):
        amount, settled = _read_sum(player, written.pop(player), uncalled.get(player, 0), unpaid)
        paid[player] += amount
        left -= amount
        unpaid = [portion for portion in unpaid if portion not in settled]
    for portion in unpaid:
        if portion.after_rake <= left:
            if portion.player is None:
                return None
            paid[portion.player] += portion.after_rake
            left -= portion.after_rake
    for player, misreturned in written.items():
        paid[player] += misreturned
    return paid


def _read_sum(
    player: Player, written: Amount, uncalled: Amount, unpaid: list[_Portion]
) -> tuple[Amount, list[_Portion]]:
    """What a written sum comes to after rake, and the portions that it stands for."""
    own = [portion for portion in unpaid if portion.player is player]
    groups = [
        group
        for portions in (own, unpaid)
        for group in (
            portions,
            *([other for other in portions if other.contest.pot == one.contest.pot] for one in portions),
            *([other for other in portions if other.contest is one.contest] for one in portions),
        )
    ]
    for group in filter(None, groups):
        after_rake = sum(portion.after_rake for portion in group)
        if {written, written - uncalled} & {after_rake, sum(portion.before_rake for portion in group)}:
            return after_rake, group
    return written, own + [other for other in unpaid if not other.player and player in other.contest.possible]


def _takers(table: Table, contests: list[Contest], contest: Contest) -> list[Player]:
    """Who a contest went to according to awards with no amount, such as "Ana wins the low"."""
    awards = [a for a in table.awards if a.amount is None and _covers(table, a, contests, contest)]
    awards = [award for award in awards if award.pot or award.half] or awards
    named = [player for player in table.players if any(award.player == player.name for award in awards)]
    if len(named) < 2:
        return named
    # Several winners in one hand: each took what the cards gave them, if each has some right to a part.
    if all(any(player in other.possible for other in contests) for player in named):
        if contest.certain:
            return [player for player in named if player in contest.winners] or named
        if not any(award.split for award in awards):
            deeper = {player for other in contests if other.pot > contest.pot for player in other.contenders}
            return [player for player in named if player not in deeper] or named
    return named


def _covers(table: Table, award: Award, contests: list[Contest], contest: Contest) -> bool:
    if award.half and contest.half and award.half is not contest.half:
        return False
    last_pot = contests[-1].pot
    if award.pot is PotName.MAIN:
        return contest.pot == 0
    if award.pot is PotName.SIDE and award.side_pot_number:
        return contest.pot == min(award.side_pot_number, last_pot)
    named = [other for other in contests if not award.pot or other.pot or not last_pot]
    contended = [other for other in named if table.player(award.player) in other.contenders]
    return contest in (contended or named)
