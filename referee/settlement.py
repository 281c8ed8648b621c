"""Ends a hand: decides whether it was played out, and where the money went and should have gone."""

from collections import defaultdict

from msgspec import Struct

from floorcall.model.events import CashOut, Span
from floorcall.model.findings import Rule
from floorcall.model.money import Amount, apportion
from floorcall.model.ruling import Pot, Share
from floorcall.referee.awards import amounts_paid
from floorcall.referee.contests import Amounts, Contest, amounts_due, contest_values, hold_contests
from floorcall.referee.dealing import advance, forget_unwritten_draws
from floorcall.referee.deck import check_deck
from floorcall.referee.drawing import check_aces_were_kept
from floorcall.referee.house import Rake, check_cash_out, check_stated_totals, take_rake
from floorcall.referee.openers import check_openers
from floorcall.referee.payouts import check_payout
from floorcall.referee.pots import Layer, build_pots, return_unmatched_ante
from floorcall.referee.showdown import check_show_order
from floorcall.referee.table import Player, Table
from floorcall.referee.turns import end_round, give_back, is_unopened, still_to_act

_NO_RAKE = Rake(0)


class Outcome(Struct):
    decided: bool
    paid: Amounts = {}
    due: Amounts = {}
    """What each player would have from the pot once the remedies are applied."""
    pots: tuple[Pot, ...] = ()
    rake: Rake = _NO_RAKE
    outside_pot: Amounts = {}
    cashed_out: list[Player] = []
    """The house keeps what these players' hands won."""
    passed_out: bool = False
    cancelled: bool = False


def settle(table: Table) -> Outcome:
    end = table.hand.events[-1].at if table.hand.events else Span(table.hand.line)
    if table.cancelled_at:
        return _cancel(table, table.cancelled_at)
    passed_out = _pass_out(table, end)
    played_out = not passed_out and _finish_betting(table, end)
    if table.rules.draw_four_with_ace:
        check_aces_were_kept(table)
    fouled = check_deck(table)
    false_openers = check_openers(table) if table.game.needs_openers else []
    if played_out:
        outcome = _pay_out(table, end, fouled, false_openers)
    else:
        outcome = Outcome(passed_out, passed_out=passed_out, pots=_unplayed(table))
    if fouled and outcome.decided:
        outcome.due = {player: player.put_in for player in table.players}
    for event in table.outside_pot:
        player = table.player(event.player)
        outcome.outside_pot[player] = outcome.outside_pot.get(player, 0) + event.amount
        if isinstance(event, CashOut):
            outcome.cashed_out.append(player)
            check_cash_out(table, player, event)
    return outcome


def _unplayed(table: Table) -> tuple[Pot, ...]:
    return (Pot(table.pot, tuple(player.name for player in table.in_hand)),)


def _cancel(table: Table, at: Span) -> Outcome:
    for player in table.players:
        if player.put_in:
            give_back(table, player, player.put_in, at)
            player.ante = player.dead = player.live = 0
    table.pot, table.house_added = table.hand.carried_in, 0
    return Outcome(True, cancelled=True)


def _pass_out(table: Table, end: Span) -> bool:
    """Nobody opened, or the open was given up and nobody could take it over."""
    if table.awards or table.street or table.unknown_wager_at:
        return False
    if not table.passed_out_at:
        return is_unopened(table) and table.hand.conventions.payouts_implied
    opener = table.round.opener
    if opener and not table.game.needs_openers:
        message = f"The hand is passed out although {opener.name} has bet."
        table.report(Rule.ROUND_NOT_FINISHED, table.passed_out_at, opener, message, "The hand plays on.")
    if opener:
        for player in table.players:
            if player is not opener and player.bet:
                player.live -= player.bet
                give_back(table, player, player.bet, end)
    elif table.round.started:
        end_round(table, table.passed_out_at, "The hand is passed out")
    return True


def _finish_betting(table: Table, end: Span) -> bool:
    """Close the rounds that are left. False if the record stops while there is still betting to do."""
    if table.unknown_wager_at:
        line = table.unknown_wager_at.line
        table.not_checked.append(
            f"The wager on line {line} is of unknown size, so later money was not checked."
        )
        return False
    last = len(table.game.rounds) - 1
    if len(table.in_hand) > 1:
        unfinished = still_to_act(table) or (table.street < last and len(table.able) > 1)
        settled = table.awards or (table.showdown_at and table.hand.conventions.payouts_implied)
        if unfinished and not settled:
            table.not_checked.append("The record stops before the betting ends, so the hand has no result.")
            return False
        at, never_opened = table.showdown_at or end, table.game.needs_openers and is_unopened(table)
        what = "The showdown starts" if table.shows else "The pot is awarded"
        if table.street < last:
            advance(table, last, at, what)
        if never_opened:
            table.round.queue = []
        end_round(table, at, what)
        forget_unwritten_draws(table, table.in_hand)
        if table.rules.show_in_order and table.shows and not unfinished:
            check_show_order(table)
    else:
        end_round(table, end, "")
    return True


def _pay_out(table: Table, end: Span, fouled: bool, false_openers: list[Player]) -> Outcome:
    return_unmatched_ante(table, end)
    findings_so_far = len(table.findings)
    rake = take_rake(table)
    if not table.findings and _lone_winner_was_paid(table, rake):
        check_stated_totals(table, rake.taken)
        winner, won = table.in_hand[0], table.pot - rake.taken
        pot, takings = Pot(table.pot, (winner.name,), (Share(won, (winner.name,)),)), {winner: won}
        return Outcome(True, takings, takings, (pot,), rake)
    pots = build_pots(table)
    contests = hold_contests(table, pots)
    paid = amounts_paid(table, pots, contests, rake.taken)
    if paid is None:
        del table.findings[findings_so_far:]
        table.not_checked.append(
            "No payout is written and the cards do not decide it, so the hand has no result."
        )
        return Outcome(False, pots=_unplayed(table))
    values = contest_values(table, pots, contests, rake.taken)
    due = paid
    if any(player in table.in_hand for player in false_openers):
        # The pot may have been paid as the cards lay or as the remedy asks; neither is a second fault.
        contests = hold_contests(table, pots, dead=false_openers)
        values = contest_values(table, pots, contests, rake.taken)
        if any(paid.get(player) for player in false_openers):
            due = _without_false_openers(table, contests, values, paid)
        else:
            due = check_payout(table, pots, contests, values, paid)
    elif not fouled:
        due = check_payout(table, pots, contests, values, paid)
    if rake.excess:
        due = _with_rake_put_right(table, due, rake.excess)
    if not all(contest.certain for contest in contests):
        table.not_checked.append(
            "Not every card at the showdown is known, so the winner was not fully checked."
        )
    check_stated_totals(table, rake.taken)
    return Outcome(True, paid, due, _describe(pots, contests, values, paid), rake)


def _lone_winner_was_paid(table: Table, rake: Rake) -> bool:
    """Most hands end so, and then there are no pots to build or cards to rank."""
    if len(table.in_hand) != 1 or len(table.awards) != 1 or table.in_hand[0].all_in:
        return False
    winner, award = table.in_hand[0], table.awards[0]
    for refund in table.refunds:
        if refund.player != winner.name or refund.amount != winner.uncalled or len(table.refunds) > 1:
            return False
    return award.player == winner.name and award.amount == table.pot - rake.taken


def _without_false_openers(
    table: Table, contests: list[Contest], values: list[Amount], paid: Amounts
) -> Amounts:
    """With no other live hand the pot goes to nobody; with several unseen ones it cannot be worked out."""
    if any(contest.possible and not contest.winners for contest in contests):
        return paid
    return amounts_due(table, contests, values)


def _with_rake_put_right(table: Table, due: Amounts, excess: Amount) -> Amounts:
    weights = [max(0, amount) for amount in due.values()]
    shares = apportion(abs(excess), weights if any(weights) else [1] * len(due), table.stakes.chip)
    sign = 1 if excess > 0 else -1
    return defaultdict(
        int, {player: due[player] + sign * share for player, share in zip(due, shares, strict=True)}
    )


def _describe(
    pots: list[Layer], contests: list[Contest], values: list[Amount], paid: Amounts
) -> tuple[Pot, ...]:
    shares: list[list[Share]] = [[] for _ in pots]
    for contest, value in zip(contests, values, strict=True):
        winners = contest.winners
        if not contest.certain:
            were_paid = [player for player in contest.possible if paid.get(player)]
            winners = [player for player in winners if player in were_paid] or were_paid or winners
        strength = contest.strengths.get(winners[0]) if winners else None
        names = tuple([player.name for player in winners])
        shares[contest.pot].append(
            Share(value, names, strength.name if strength else "", contest.board, contest.half)
        )
    return tuple(
        [
            Pot(pot.amount, tuple([player.name for player in pot.contenders]), tuple(own))
            for pot, own in zip(pots, shares, strict=True)
        ]
    )
