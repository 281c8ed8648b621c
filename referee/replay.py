"""The one replay loop: set the table, post the forced bets, play each event, settle, rule."""

from collections.abc import Callable
from typing import Any

from floorcall.model import events
from floorcall.model.events import Event
from floorcall.model.findings import Severity
from floorcall.model.money import Amount
from floorcall.model.records import Hand
from floorcall.model.ruling import PlayerResult, Ruling, Verdict
from floorcall.referee import betting, dealing, drawing, openers, showdown
from floorcall.referee.forced_bets import post_forced_bets
from floorcall.referee.implied_streets import imply_street
from floorcall.referee.seating import set_table
from floorcall.referee.settlement import Outcome, settle
from floorcall.referee.table import Table


def rule_on(hand: Hand, *, explain: bool = False) -> Ruling:
    """Referee one hand. With ``explain``, each action also carries the player's legal choices."""
    table = set_table(hand, explain)
    post_forced_bets(table, [event for event in hand.events if type(event) is events.Post])
    table.round.queue = [] if hand.stakes.bomb_pot else table.able[:]
    streets_implied = hand.conventions.streets_implied
    for index, event in enumerate(hand.events):
        if streets_implied:
            imply_street(table, event, hand.events[index + 1 :])
        if not (table.unknown_wager_at and type(event) in _NEED_AMOUNTS):
            _PLAY[type(event)](table, event)
    return _ruling(table, settle(table))


def _award(table: Table, event: events.Award) -> None:
    table.showdown_at = table.showdown_at or event.at
    table.awards.append(event)


def _note_for_the_end(table: Table, event: Event) -> None:
    table.accounts.append(event)


def _house_adds(table: Table, event: events.HouseAdds) -> None:
    table.pot += event.amount
    table.house_added += event.amount


def _reshuffle(table: Table, event: events.Reshuffle) -> None:
    table.reshuffled = True


def _passed_out(table: Table, event: events.PassedOut) -> None:
    table.passed_out_at = event.at


_NEED_AMOUNTS: dict[type[Event], Callable[[Table, Any], None]] = {
    events.BringIn: betting.bring_in,
    events.Check: betting.check,
    events.Call: betting.call,
    events.Bet: betting.wager,
    events.Raise: betting.wager,
    events.AllIn: betting.wager,
    events.EveryoneChecks: betting.everyone_checks,
    events.EveryoneFolds: betting.everyone_folds,
}
_PLAY: dict[type[Event], Callable[[Table, Any], None]] = {
    **_NEED_AMOUNTS,
    events.Post: lambda table, event: None,
    events.Fold: showdown.fold_or_muck,
    events.AddsChips: betting.add_chips,
    events.DeclaresOpen: openers.declare_open,
    events.Street: dealing.begin_street,
    events.Holds: dealing.holds,
    events.Receives: dealing.receives,
    events.Draw: drawing.draw,
    events.Reshuffle: _reshuffle,
    events.Showdown: showdown.begin_showdown,
    events.Show: showdown.show,
    events.Muck: showdown.muck,
    events.PassedOut: _passed_out,
    events.Award: _award,
    events.Cancelled: _note_for_the_end,
    events.Refund: _note_for_the_end,
    events.HouseTakes: _note_for_the_end,
    events.HouseAdds: _house_adds,
    events.SidePayment: _note_for_the_end,
    events.CashOut: _note_for_the_end,
    events.StatedPot: _note_for_the_end,
    events.StatedBoard: dealing.restate_board,
    events.Contradiction: _note_for_the_end,
}


def _ruling(table: Table, outcome: Outcome) -> Ruling:
    findings = table.findings
    verdict = Verdict.LEGAL if outcome.decided else Verdict.INCOMPLETE
    if findings:
        newest_first = table.hand.last_line < table.hand.line
        findings.sort(key=lambda finding: -finding.at.line if newest_first else finding.at.line)
        if any(finding.severity is Severity.VIOLATION for finding in findings):
            verdict = Verdict.ILLEGAL
    return Ruling(
        hand=table.hand,
        verdict=verdict,
        decided=outcome.decided,
        findings=tuple(findings),
        not_checked=(*_unstated_terms(table.hand), *table.not_checked),
        actions=tuple(table.actions),
        players=_results(table, outcome),
        pots=outcome.pots,
        boards=tuple(dealing.full_boards(table)) if table.boards else (),
        last_street=table.street,
        pot=table.pot,
        rake=outcome.rake.taken,
        jackpot=outcome.rake.jackpot,
        house_added=table.house_added,
        carried_out=table.pot if outcome.passed_out else table.hand.carried_in if outcome.cancelled else 0,
        passed_out=outcome.passed_out,
        cancelled=outcome.cancelled,
    )


def _unstated_terms(hand: Hand) -> list[str]:
    gaps = []
    if unknown := [seat.player for seat in hand.seats if seat.stack is None]:
        whose = "No stacks were" if len(unknown) == len(hand.seats) else "Not every stack was"
        gaps.append(f"{whose} given, so table stakes were not checked.")
    if hand.stakes.limit is None:
        gaps.append("No limit was stated, so bet sizes were not checked.")
    return gaps


def _results(table: Table, outcome: Outcome) -> tuple[PlayerResult, ...]:
    outside: dict[str, Amount] = {}
    cashed_out = set()
    for event in table.accounts:
        if isinstance(event, events.SidePayment | events.CashOut):
            outside[table.player(event.player).name] = outside.get(event.player, 0) + event.amount
            if isinstance(event, events.CashOut):
                cashed_out.add(event.player)
    contested = (
        outcome.decided and len(table.in_hand) > 1 and not outcome.passed_out and not outcome.cancelled
    )
    results = []
    for player in table.players:
        name, holding, paid = player.name, player.holding, outcome.paid.get(player, 0)
        results.append(
            PlayerResult(
                name,
                player.ante + player.dead + player.live,
                0 if name in cashed_out else paid,
                outside.get(name, 0),
                outcome.due.get(player, 0) - paid,
                player.last_street if player.folded else table.street,
                player.folded,
                player.all_in,
                contested and not player.folded,
                holding.dealt_cards if holding else (),
                holding.cards if holding else (),
                openers.had_openers(table, player) if table.game.needs_openers else None,
            )
        )
    return tuple(results)
