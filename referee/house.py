"""The house's part in a hand: its rake, its cash-outs and its own totals."""

from typing import NamedTuple

from floorcall.model.cards import UNSEEN, Cards, cards_text
from floorcall.model.events import CashOut, Contradiction, StatedPot
from floorcall.model.findings import Rule, Severity
from floorcall.model.money import Amount
from floorcall.referee.dealing import full_boards
from floorcall.referee.holding import same_card
from floorcall.referee.table import Player, Table
from floorcall.referee.turns import report_not_in_hand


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


def check_cash_out(table: Table, player: Player, event: CashOut) -> None:
    """The house buys a live hand's share of the pot, so it cannot pay more than the pot."""
    if player.folded:
        report_not_in_hand(table, player, event.at, "cashes out the hand")
    elif event.amount > table.pot:
        paid, pot = table.money(event.amount), table.money(table.pot)
        message = f"{player.name} cashes out the hand for {paid}, but the whole pot is {pot}."
        table.report(Rule.WRONG_PAYOUT, event.at, player, message, "Ask the room what it paid.")


def check_stated_totals(table: Table, rake: Amount) -> None:
    """A summary that disagrees is worth a warning, unless a fault already explains it."""
    if table.findings and any(finding.severity is Severity.VIOLATION for finding in table.findings):
        return
    boards = None
    for event in table.restated:
        if isinstance(event, StatedPot):
            # Some rooms count an uncalled blind in the pot, and some leave a called one out.
            if event.amount != table.pot and event.amount != rake + sum(a.amount or 0 for a in table.awards):
                stated, rebuilt = table.money(event.amount), table.money(table.pot)
                message = f"The record gives a pot of {stated}, but the bets add up to {rebuilt}."
                table.report(Rule.RECORD_MISMATCH, event.at, None, message)
        elif isinstance(event, Contradiction):
            table.report(Rule.RECORD_MISMATCH, event.at, None, event.message)
        elif event.board < len(table.boards):
            boards = boards or full_boards(table)
            dealt = boards[event.board]
            if event.cards != dealt[: len(event.cards)] and not _among(event.cards, dealt):
                message = (
                    f"The board is given as {cards_text(event.cards)}, but {cards_text(dealt)} was dealt."
                )
                table.report(Rule.RECORD_MISMATCH, event.at, None, message)
                return


def _among(cards: Cards, dealt: Cards) -> bool:
    return UNSEEN in dealt or all(
        card == UNSEEN or any(same_card(card, other) for other in dealt) for card in cards
    )
