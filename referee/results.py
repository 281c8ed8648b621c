"""Writes a replayed hand down as a ruling."""

from floorcall.model.findings import Severity
from floorcall.model.records import Hand
from floorcall.model.ruling import PlayerResult, Ruling, Verdict
from floorcall.referee.dealing import full_boards
from floorcall.referee.openers import had_openers
from floorcall.referee.settlement import Outcome
from floorcall.referee.table import Table


def write_ruling(table: Table, outcome: Outcome) -> Ruling:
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
        boards=tuple(full_boards(table)) if table.boards else (),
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
    contested = len(table.in_hand) > 1 and outcome.decided and not (outcome.passed_out or outcome.cancelled)
    paid, due, outside, street = outcome.paid, outcome.due, outcome.outside_pot, table.street
    needs_openers = table.game.needs_openers
    return tuple(
        [
            PlayerResult(
                player.name,
                player.put_in,
                paid[player] if player in paid and player not in outcome.cashed_out else 0,
                outside.get(player, 0) if outside else 0,
                0 if due is paid else due.get(player, 0) - paid.get(player, 0),
                player.last_street if player.folded else street,
                player.folded,
                player.all_in,
                contested and not player.folded,
                player.holding.dealt_cards if player.holding else (),
                player.holding.cards if player.holding else (),
                had_openers(table, player) if needs_openers else None,
            )
            for player in table.players
        ]
    )
