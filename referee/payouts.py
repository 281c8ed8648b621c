"""Compares what was paid with what the cards gave, and works out what must move to put it right."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil, floor, gcd

from floorcall.model.cards import cards_text
from floorcall.model.events import Award, Half, Refund, Span
from floorcall.model.findings import Rule
from floorcall.model.games import Family, Ranking
from floorcall.model.money import Amount, apportion
from floorcall.model.text import listed
from floorcall.referee.contests import Amounts, Contest, amounts_due
from floorcall.referee.dealing import full_boards
from floorcall.referee.pots import Layer
from floorcall.referee.ranking import flush_caveat
from floorcall.referee.table import Player, Table


def check_payout(
    table: Table, pots: list[Layer], contests: list[Contest], values: list[Amount], paid: Amounts
) -> Amounts:
    """Returns what each player should have been paid: the same amounts, unless a fault is proved."""
    due = amounts_due(table, contests, values)
    if paid == due:
        return paid
    total = sum(values)
    bounds = {player: _bounds(table, player, pots, contests, total, due[player]) for player in table.players}
    over = [player for player in table.players if paid.get(player, 0) > bounds[player][1]]
    under = [player for player in table.players if paid.get(player, 0) < bounds[player][0]]
    if not over and not under and sum(paid.values()) == total:
        return paid
    if not all(contest.certain for contest in contests):
        due = _nearest_fair(table, contests, paid, bounds, total)
    player = (over or under or [player for player in paid if paid[player]] or table.in_hand)[0]
    if over and _paid_for_a_lost_pot(player, contests, values, paid[player], bounds[player][1]):
        _report_wrong_winner(table, player, contests, paid, due)
    else:
        _report_wrong_amount(table, player, contests, paid, due)
    return due


def _bounds(
    table: Table, player: Player, pots: list[Layer], contests: list[Contest], total: Amount, due: Amount
) -> tuple[Amount, Amount]:
    """The least and most that could be right, given unseen cards, odd chips and which pot bore the rake."""
    surely, perhaps = [Fraction(0)] * len(pots), [Fraction(0)] * len(pots)
    boards = Counter(contest.pot for contest in contests if contest.half is not Half.LOW)
    roundings = 0
    for contest in contests:
        if player in contest.possible:
            part = Fraction(1, boards[contest.pot] * (2 if contest.half else 1))
            if contest.certain:
                part /= len(contest.winners)
                surely[contest.pot] += part
            perhaps[contest.pot] += part
            roundings += part < 1
    rake = table.pot - total
    least = Fraction(sum(share * pot.amount for share, pot in zip(surely, pots, strict=True)))
    most = Fraction(sum(share * pot.amount for share, pot in zip(perhaps, pots, strict=True)))
    if roundings and not table.rules.winners_share_rake_evenly:
        least -= rake
    else:
        least, most = least - rake * max(surely), most - rake * min(perhaps)
    one_answer = all(contest.certain for contest in contests) and (len(pots) == 1 or not rake)
    if one_answer and table.rules.odd_chip_by_position and table.game.family is not Family.STUD:
        return min(due, floor(least)), max(due, ceil(most))
    slack = roundings * _smallest_chip(table) - 1 if roundings else 0
    return min(due, max(0, floor(least) - slack)) if any(surely) else 0, max(due, ceil(most) + slack)


def _smallest_chip(table: Table) -> Amount:
    """A log does not say what its smallest chip is, but its amounts show how large that could be."""
    if table.hand.conventions.payouts_implied:
        return table.stakes.chip
    fees = (fee.amount for fee in table.fees)
    paid = (award.amount or 0 for award in table.awards)
    return max(table.stakes.chip, gcd(*fees, *paid, *(action.added for action in table.actions)))


def _nearest_fair(
    table: Table,
    contests: list[Contest],
    paid: Amounts,
    bounds: dict[Player, tuple[Amount, Amount]],
    total: Amount,
) -> Amounts:
    """With cards unseen, only what is proved moves: to the best hand seen, or else to those who were paid."""
    fair: Amounts = defaultdict(int)
    for player, (least, most) in bounds.items():
        fair[player] = max(least, min(most, paid.get(player, 0)))
    left = total - sum(fair.values())
    groups = (
        [player for player in fair if fair[player]],
        [player for contest in contests for player in contest.winners],
        [contest.possible[0] for contest in contests if len(contest.possible) == 1],
    )
    for group in groups:
        if takers := [p for p in dict.fromkeys(group) if left < 0 or fair[p] < bounds[p][1]]:
            shares = apportion(abs(left), [fair[player] or 1 for player in takers], table.stakes.chip)
            for player, share in zip(takers, shares, strict=True):
                fair[player] += share if left > 0 else -share
            break
    return fair


def _paid_for_a_lost_pot(
    player: Player, contests: list[Contest], values: list[Amount], paid: Amount, most: Amount
) -> bool:
    lost = [value for contest, value in zip(contests, values, strict=True) if player not in contest.possible]
    return bool(lost) and (not most or paid - most >= min(lost))


def _payment_line(table: Table, player: Player) -> Span:
    payments: list[Award | Refund] = [*table.awards, *table.refunds]
    own = [payment for payment in payments if payment.player == player.name]
    return (own or payments or table.hand.events[-1:])[0].at


def _remedy(table: Table, paid: Amounts, due: Amounts) -> str:
    moves = {player: due.get(player, 0) - paid.get(player, 0) for player in table.players}
    back = [f"{player.name} gives back {table.money(-owed)}" for player, owed in moves.items() if owed < 0]
    gets = [f"{player.name} receives {table.money(owed)}" for player, owed in moves.items() if owed > 0]
    return f"{listed(back + gets)}."


def _hand_text(player: Player, contest: Contest) -> str:
    cards = cards_text(player.holding.cards) if player.holding else ""
    return f"{contest.strengths[player].name} ({cards})"


def _report_wrong_winner(
    table: Table, player: Player, contests: list[Contest], paid: Amounts, due: Amounts
) -> None:
    contest = next(contest for contest in contests if player not in contest.possible)
    start, winners = f"{player.name} is paid {table.money(paid[player])}", contest.winners
    if not player.dealt_in:
        message = f"{start} without being dealt in."
    elif player.folded or player.mucked:
        message = f"{start} after {'folding' if player.folded else 'mucking'}."
    elif player not in contest.contenders:
        message = f"{start}, including a side pot that {player.name} had no chips in."
    elif player in contest.strengths and winners and winners[0] in contest.strengths:
        half = f" for the {contest.half}" if contest.half else ""
        names = listed(winner.name for winner in winners)
        message = (
            f"{start} with {_hand_text(player, contest)}, "
            f"but {names} {'has' if len(winners) == 1 else 'have'} {_hand_text(winners[0], contest)}{half}."
        )
        if table.game.ranking is Ranking.HIGH and contest.half is not Half.LOW:
            message += flush_caveat(table.holding(player).cards + (full_boards(table) or [()])[contest.board])
    else:
        message = f"{start}, including a half of the pot that the hand does not qualify for."
    table.report(Rule.WRONG_WINNER, _payment_line(table, player), player, message, _remedy(table, paid, due))


def _report_wrong_amount(
    table: Table, player: Player, contests: list[Contest], paid: Amounts, due: Amounts
) -> None:
    money = table.money
    got, owed = paid.get(player, 0), due.get(player, 0)
    rake = table.pot - sum(due.values())
    pot = f"the pot is {money(table.pot)}" + (f" less {money(rake)} rake" if rake > 0 else "")
    tied = [other.name for contest in contests if player in contest.winners for other in contest.winners]
    if others := [name for name in dict.fromkeys(tied) if name != player.name]:
        pot += f", shared with {listed(others)}"
    if player.uncalled and table.refunds:
        got, owed = got + player.uncalled, owed + player.uncalled
        pot += f", and {money(player.uncalled)} was uncalled"
    message = f"{player.name} is paid {money(got)}, but is due {money(owed)}: {pot}."
    table.report(Rule.WRONG_PAYOUT, _payment_line(table, player), player, message, _remedy(table, paid, due))
