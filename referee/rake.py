"""What the house took from a pot, checked against its schedule."""

from typing import NamedTuple

from floorcall.model.findings import Rule
from floorcall.model.money import Amount
from floorcall.model.stakes import RakeSchedule
from floorcall.referee.table import Table


class Rake(NamedTuple):
    taken: Amount
    """Jackpot drops included."""
    jackpot: Amount = 0
    excess: Amount = 0
    """What was taken beyond the schedule; negative if less was."""


def take_rake(table: Table) -> Rake:
    lines, taken, jackpot = table.fees, 0, 0
    for line in lines:
        taken += line.amount
        jackpot += line.amount if line.jackpot else 0
    if table.hand.conventions.rake_implied and not lines:
        taken = max(0, table.pot - sum(award.amount or 0 for award in table.awards))
    schedule = table.rules.rake
    if schedule is None:
        if taken:
            table.not_checked.append("No rake schedule was stated, so the rake was not checked.")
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
    _report_wrong_rake(table, schedule, taken - jackpot, due)
    return Rake(taken, jackpot, excess)


def _report_wrong_rake(table: Table, schedule: RakeSchedule, taken: Amount, due: Amount) -> None:
    money = table.money
    message = (
        f"The house takes {money(taken)} from a pot of {money(table.pot)}, "
        f"but its schedule ({schedule.text(table.hand.currency)}) gives {money(due)}."
    )
    if taken > due:
        remedy = f"The house gives {money(taken - due)} back to the pot."
    else:
        remedy = f"The house is owed {money(due - taken)} from the pot."
    table.report(Rule.WRONG_RAKE, (table.fees or table.hand.events[-1:])[0].at, None, message, remedy)
