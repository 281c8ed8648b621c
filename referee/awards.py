"""What each player was paid from the pot, from awards that may be partial, bare or left out."""

from collections import defaultdict

from floorcall.model.events import Award, CashOut, PotName, Refund
from floorcall.model.money import Amount, apportion
from floorcall.referee.contests import Amounts, Contest, amounts_due, contest_values, share_out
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
    cashed_out = [table.player(event.player) for event in table.accounts if isinstance(event, CashOut)]
    if cashed_out:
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
    for event in table.accounts:
        if isinstance(event, Refund):
            player = table.player(event.player)
            refunded[player] += player.uncalled if event.amount is None else event.amount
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


def _piece_together(
    table: Table,
    pots: list[Layer],
    contests: list[Contest],
    rake: Amount,
    written: Amounts,
    uncalled: Amounts,
) -> Amounts | None:
    """Bare awards take the pots they name, written sums stand, and the rest goes as the cards say."""
    net = dict(zip(contests, contest_values(table, pots, contests, rake), strict=True))
    gross = dict(zip(contests, contest_values(table, pots, contests, 0), strict=True))
    paid: Amounts = defaultdict(int)
    unclaimed = []
    for contest in contests:
        if takers := _takers(table, contests, contest):
            share_out(table, paid, net[contest], takers)
        else:
            unclaimed.append(contest)
    with_sums = {table.player(award.player) for award in table.awards if award.amount is not None}
    miscounted = []
    for player, amount in written.items():
        for after_rake, before_rake, taken in _likely_sums(table, player, unclaimed, net, gross):
            if player in with_sums and {amount, amount - uncalled.get(player, 0)} & {after_rake, before_rake}:
                amount, unclaimed = after_rake, [contest for contest in unclaimed if contest not in taken]
                break
        else:
            miscounted += [player] if player in with_sums else []
        paid[player] += amount
    return _pay_the_rest(table, paid, {contest: net[contest] for contest in unclaimed}, miscounted, rake)


def _pay_the_rest(
    table: Table, paid: Amounts, unclaimed: dict[Contest, Amount], miscounted: list[Player], rake: Amount
) -> Amounts | None:
    left = table.pot - rake - sum(paid.values())
    slip = -sum(amount for player, amount in paid.items() if amount < 0 or not _was_awarded(table, player))
    for contest, value in unclaimed.items():
        if not contest.certain:
            if value <= left - slip and not any(player in contest.possible for player in miscounted):
                return None
            continue
        portions: Amounts = defaultdict(int)
        share_out(table, portions, value, contest.winners)
        for player, portion in portions.items():
            has_it = player in miscounted or (len(portions) > 1 and paid[player] >= portion)
            if not has_it and (portion <= left - slip or not table.awards):
                paid[player] += portion
                left -= portion
    return paid


def _was_awarded(table: Table, player: Player) -> bool:
    return any(award.player == player.name for award in table.awards)


def _likely_sums(
    table: Table,
    player: Player,
    contests: list[Contest],
    net: dict[Contest, Amount],
    gross: dict[Contest, Amount],
) -> list[tuple[Amount, Amount, list[Contest]]]:
    """What a written sum may stand for: after rake, before rake, and the contests that it settles."""
    won = [contest for contest in contests if player in contest.winners]
    due = [amounts_due(table, won, [values[contest] for contest in won])[player] for values in (net, gross)]
    sums = [(due[0], due[1], [contest for contest in won if len(contest.winners) == 1])] if won else []
    groups = [contests, *([other for other in contests if other.pot == contest.pot] for contest in contests)]
    for group in (*groups, *([contest] for contest in contests)):
        sums.append((sum(net[contest] for contest in group), sum(gross[contest] for contest in group), group))
    return sums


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
