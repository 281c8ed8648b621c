"""The house's part in a hand: its rake, and its own totals."""

from typing import NamedTuple

from floorcall.model.cards import cards_text
from floorcall.model.events import Contradiction, HouseTakes, StatedBoard, StatedPot
from floorcall.model.findings import Rule, Severity
from floorcall.model.money import Amount
from floorcall.referee.dealing import full_boards
from floorcall.referee.table import Table


class Rake(NamedTuple):
    taken: Amount
    """Jackpot drops included."""
    jackpot: Amount = 0
    excess: Amount = 0
    """What was taken beyond the schedule; negative if less was."""


def take_rake(table: Table) -> Rake:
    lines = [event for event in table.accounts if isinstance(event, HouseTakes)]
    taken = sum([line.amount for line in lines])
    jackpot = sum([line.amount for line in lines if line.jackpot])
    if table.hand.conventions.rake_implied and not lines:
        taken = max(0, table.pot - sum(award.amount or 0 for award in table.awards))
    schedule = table.rules.rake
    if schedule is None:
        return Rake(taken, jackpot)
    chip, players = table.stakes.chip, len(table.hand.seats)
    due = schedule.rake_on(table.pot, players=players, past_first_round=table.street > 0, chip=chip)
    typed = table.hand.conventions.payouts_implied
    if typed and all(line.jackpot for line in lines):
        return Rake(due + jackpot, jackpot)
    excess = taken - jackpot - due
    # Rooms round a percentage to the nearest chip, where a home game rounds down.
    exact = schedule.rake_on(table.pot, players=players, past_first_round=table.street > 0, chip=1)
    if not excess or (not typed and excess == chip and exact > due):
        return Rake(taken, jackpot)
    money, terms = table.money, schedule.text(table.hand.currency)
    table.report(
        Rule.WRONG_RAKE,
        (lines[0] if lines else table.hand.events[-1]).at,
        None,
        f"The house takes {money(taken - jackpot)} from a pot of {money(table.pot)}, "
        f"but its schedule ({terms}) gives {money(due)}.",
        f"The house gives {money(excess)} back to the pot."
        if excess > 0
        else f"The house is owed {money(-excess)} from the pot.",
    )
    return Rake(taken, jackpot, excess)


def check_stated_totals(table: Table, rake: Amount) -> None:
    """A summary that disagrees is worth a warning, unless a fault already explains it."""
    if table.findings and any(finding.severity is Severity.VIOLATION for finding in table.findings):
        return
    for event in table.accounts:
        if isinstance(event, StatedPot) and event.amount != table.pot:
            # Some rooms count an uncalled blind in the pot, and some leave a called one out.
            if event.amount != rake + sum(award.amount or 0 for award in table.awards):
                stated, rebuilt = table.money(event.amount), table.money(table.pot)
                message = f"The summary gives a pot of {stated}, but the bets add up to {rebuilt}."
                table.report(Rule.RECORD_MISMATCH, event.at, None, message)
        elif isinstance(event, Contradiction):
            table.report(Rule.RECORD_MISMATCH, event.at, None, event.message)
        elif isinstance(event, StatedBoard) and event.board < len(table.boards):
            dealt = full_boards(table)[event.board]
            if not set(event.cards) <= set(dealt):
                message = (
                    f"The board is given as {cards_text(event.cards)}, but {cards_text(dealt)} was dealt."
                )
                table.report(Rule.RECORD_MISMATCH, event.at, None, message)
                return
