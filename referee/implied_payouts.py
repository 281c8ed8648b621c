"""People write "Ana wins", a sum before or after rake, or nothing. This works out what each was paid."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from floorcall.model.events import Award, PotName
from floorcall.model.money import Amount
from floorcall.referee.contests import Amounts, Contest, contest_values, share_out, split
from floorcall.referee.pots import Layer
from floorcall.referee.table import Player, Table


class _Portion(NamedTuple):
    """What one winner is due from one contest. With no player, unseen cards hide the winner."""

    contest: Contest
    player: Player | None
    after_rake: Amount
    before_rake: Amount


def imply_payouts(
    table: Table,
    pots: list[Layer],
    contests: list[Contest],
    rake: Amount,
    written: Amounts,
    uncalled: Amounts,
) -> Amounts | None:
    """Awards take the pots they name, and written sums stand.

    The rest goes to anyone said just to win, or else as the cards say.
    """
    with_sums = dict.fromkeys(
        table.player(award.player) for award in table.awards if award.amount is not None
    )
    bare = [award for award in table.awards if award.amount is None]
    # Beside a written sum, a plain "wins" means what that sum leaves.
    last = [award for award in bare if with_sums and not (award.pot or award.half)]
    first = [award for award in bare if award not in last]
    paid: Amounts = defaultdict(int)
    unpaid: list[_Portion] = []
    values = (contest_values(table, pots, contests, rake), contest_values(table, pots, contests, 0))
    for contest, net, gross in zip(contests, *values, strict=True):
        if takers := _takers(table, first, contests, contest):
            share_out(table, paid, net, takers)
        else:
            unpaid += _portions(table, contest, net, gross)
    for player in with_sums:
        amount, settled = _read_sum(player, written.pop(player), uncalled.get(player, 0), unpaid)
        paid[player] += amount
        unpaid = [portion for portion in unpaid if portion not in settled]
    left = table.pot - rake - sum(paid.values())
    others = [player for player in _named(table, last) if player not in with_sums]
    for portion in unpaid:
        if portion.after_rake <= left and (portion.player in others or not others):
            if portion.player is None:
                return None
            paid[portion.player] += portion.after_rake
            left -= portion.after_rake
    if others and left > 0:
        share_out(table, paid, left, [player for player in others if not paid[player]] or others)
    for player, misreturned in written.items():
        paid[player] += misreturned
    return paid


def _portions(table: Table, contest: Contest, after_rake: Amount, before_rake: Amount) -> list[_Portion]:
    winners: Sequence[Player | None] = contest.winners if contest.certain else [None]
    shares = (split(value, len(winners), table.stakes.chip) for value in (after_rake, before_rake))
    return [_Portion(contest, *parts) for parts in zip(winners, *shares, strict=True)]


def _named(table: Table, awards: list[Award]) -> list[Player]:
    return [player for player in table.players if any(award.player == player.name for award in awards)]


def _read_sum(
    player: Player, written: Amount, uncalled: Amount, unpaid: list[_Portion]
) -> tuple[Amount, list[_Portion]]:
    """What a written sum comes to after rake, and the portions that it stands for."""
    own = [portion for portion in unpaid if portion.player is player]
    for group in (*_groupings(own), *_groupings(unpaid)):
        after_rake = sum(portion.after_rake for portion in group)
        if {written, written - uncalled} & {after_rake, sum(portion.before_rake for portion in group)}:
            return after_rake, group
    return written, own + [other for other in unpaid if not other.player and player in other.contest.possible]


def _groupings(portions: list[_Portion]) -> list[list[_Portion]]:
    """What one sum may stand for: all of these portions, those of one pot, or those of one contest."""
    by_pot = [[other for other in portions if other.contest.pot == one.contest.pot] for one in portions]
    by_contest = [[other for other in portions if other.contest is one.contest] for one in portions]
    return [portions, *by_pot, *by_contest] if portions else []


def _takers(table: Table, bare: list[Award], contests: list[Contest], contest: Contest) -> list[Player]:
    """Who a contest went to according to awards with no amount, such as "Ana wins the low"."""
    awards = [award for award in bare if _covers(table, award, contests, contest)]
    awards = [award for award in awards if award.pot or award.half] or awards
    named = _named(table, awards)
    if len(named) < 2:
        return named
    # Several winners in one hand: each took what the cards gave them, if each has some right to a part.
    meant = [other for other in contests if any(_covers(table, award, contests, other) for award in awards)]
    if all(any(player in other.possible for other in meant) for player in named):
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
