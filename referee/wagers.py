"""Bets and raises: who may make one, and whether its size was legal."""

from floorcall.model.events import AllIn, Bet, Measure, Raise, Span
from floorcall.model.findings import Finding, Rule
from floorcall.model.money import Amount
from floorcall.model.ruling import Choices
from floorcall.model.stakes import Limit
from floorcall.model.text import counted
from floorcall.referee.bet_sizes import (
    Sizes,
    fixed_steps,
    legal_sizes,
    limit_now,
    pot_limit_raise,
    raise_cap,
)
from floorcall.referee.table import Player, Table

_TREAT_AS_CALL = "The raise is treated as a call, and the extra chips go back."


def barred_from_raising(table: Table, player: Player) -> Rule | None:
    round_ = table.round
    if not round_.level:
        return None
    if round_.aggressor is player:
        return Rule.RAISE_OWN_BET
    if round_.capped and round_.completes_to <= round_.level:
        return Rule.RAISE_OVER_CAP
    if last_turn := round_.last_turn.get(player):
        level_then, reopenings_then = last_turn
        adds_up = limit_now(table) is not Limit.FIXED and round_.level - level_then >= round_.raise_size
        if round_.reopenings == reopenings_then and not adds_up:
            return Rule.RAISE_NOT_REOPENED
        if not table.rules.check_raise and player in round_.checked:
            return Rule.CHECK_RAISE
    return None


def choices(table: Table, player: Player, faced: Amount, could_raise: bool) -> Choices:
    call = faced if player.stack is None else min(faced, player.stack)
    if not could_raise:
        return Choices(call)
    sizes = legal_sizes(table, player)
    least, most = sizes.least, sizes.most
    if table.stakes.limit is None:
        least = table.round.level + table.stakes.chip
    if player.stack is not None:
        all_in = player.bet + player.stack
        least, most = min(least, all_in), min(most or all_in, all_in)
    return Choices(call, least, most, bool(sizes.exactly))


def wager_total(table: Table, player: Player, event: Bet | Raise | AllIn) -> Amount | None:
    """The player's total for the round after this wager, or None if the record does not tell."""
    amount, level = event.amount, table.round.level
    if isinstance(event, Raise) and event.seen not in (None, level, level - player.bet):
        _report_wrong_price(table, player, event)
    if amount is None:
        if isinstance(event, AllIn) or event.all_in:
            return None if player.stack is None else player.bet + player.stack
        usual = legal_sizes(table, player).exactly[:1]
        # At a fixed or spread limit, "raises the pot" only means "raises".
        if event.pot_sized and limit_now(table) not in (Limit.FIXED, Limit.SPREAD):
            usual = (level + pot_limit_raise(table, player),)
        if usual and player.stack is not None:
            return min(usual[0], player.bet + player.stack)
        return usual[0] if usual else None
    if isinstance(event, Bet) or event.measure is Measure.TOTAL:
        return amount
    if event.measure is not Measure.UNSTATED:
        return amount + (level if event.measure is Measure.BY else player.bet)
    if isinstance(event, AllIn):
        is_total = player.stack is not None and amount == player.bet + player.stack
        return amount if is_total else player.bet + amount
    return _read_bare_raise(table, player, event, amount)


def _report_wrong_price(table: Table, player: Player, event: Raise) -> None:
    seen, due = table.money(event.seen or 0), table.money(table.round.level - player.bet)
    message = f"{player.name} sees {seen} before raising, but it is {due} to call."
    table.report(Rule.WRONG_CALL_AMOUNT, event.at, player, message, "The raise comes on top of a full call.")


def _read_bare_raise(table: Table, player: Player, event: Raise, amount: Amount) -> Amount:
    level = table.round.level
    if not level or amount <= level:
        return level + amount
    everything = None if player.stack is None else player.bet + player.stack
    if event.all_in and everything == player.bet + amount:
        return player.bet + amount
    sizes = legal_sizes(table, player)

    def legal(total: Amount) -> bool:
        if everything is not None and (event.all_in or total >= everything):
            return total == everything and (sizes.most is None or total <= sizes.most)
        return sizes.allow(total)

    total = level + amount if legal(level + amount) and not legal(amount) else amount
    if total != amount or legal(amount) == legal(level + amount):
        reading = "to" if total == amount else "by"
        message = f"{player.name}'s raise of {table.money(amount)} is read as a raise {reading} that amount."
        table.report(Rule.READING_TAKEN, event.at, player, message)
    return total


def report_barred_raise(table: Table, player: Player, rule: Rule, at: Span) -> None:
    round_, name = table.round, player.name
    remedy = _TREAT_AS_CALL
    if rule is Rule.RAISE_OWN_BET:
        message = f"{name} raises their own bet of {table.money(round_.level)}, with no raise in between."
        remedy = "The raise is void, and the chips go back."
    elif rule is Rule.RAISE_OVER_CAP:
        message = f"{name} raises, but the round is capped at {counted(raise_cap(table) or 0, 'raise')}."
    elif rule is Rule.CHECK_RAISE:
        message = f"{name} raises after checking, which the house rules forbid."
    else:
        more = table.money(round_.level - round_.last_turn[player][0])
        message = (
            f"{name} has acted and faces only {more} more from a short all-in, so may only call or fold."
        )
    table.report(rule, at, player, message, remedy)


def check_size(table: Table, player: Player, total: Amount, at: Span, claims_all_in: bool) -> None:
    added = total - player.bet
    if player.stack is not None and added > player.stack:
        report_over_stack(table, player, added, at)
        return
    sizes = legal_sizes(table, player)
    if sizes.allow(total):
        return
    too_large = sizes.most is not None and total > sizes.most
    all_in = claims_all_in if player.stack is None else added == player.stack
    rivals = [other for other in table.able if other is not player]
    covers = all(other.stack is None or other.bet + other.stack <= total for other in rivals)
    unknown = [other for other in rivals if other.stack is None]
    if too_large or not (all_in or (covers and not unknown)):
        finding = _size_finding(table, player, total, at, sizes)
        table.findings.append(finding)
        if covers and not too_large:
            table.round.short_wagers.append((finding, unknown))


def report_over_stack(table: Table, player: Player, added: Amount, at: Span) -> None:
    left = table.money(player.stack or 0)
    under = " under the cap" if table.stakes.cap else ""
    message = f"{player.name} puts in {table.money(added)} with only {left} left{under}."
    remedy = f"{player.name} is all in for {left}; the rest goes back, to any callers too."
    table.report(Rule.EXCEEDS_STACK, at, player, message, remedy)


def is_first_bet(table: Table) -> bool:
    """Whether a wager now would be a bet or a stud completion, not a raise."""
    return not table.round.aggressor and not table.round.wagers


def _size_finding(table: Table, player: Player, total: Amount, at: Span, sizes: Sizes) -> Finding:
    small, first = total < sizes.least, is_first_bet(table)
    if first:
        rule, did = Rule.BET_TOO_SMALL if small else Rule.BET_TOO_LARGE, "bets"
    else:
        rule, did = Rule.RAISE_TOO_SMALL if small else Rule.RAISE_TOO_LARGE, "raises to"
    legal = sizes.least if small or len(sizes.exactly) > 1 else sizes.most or sizes.least
    wager, to = ("bet", "") if first else ("raise", "to ")
    if sizes.exactly:
        allowed = " or ".join(table.money(size) for size in sorted(set(sizes.exactly)))
        required = f"a {wager} must be {to}exactly {allowed}"
    else:
        required = f"the {'smallest' if small else 'largest'} {wager} is {to}{table.money(legal)}"
    message = f"{player.name} {did} {table.money(total)}, but {required}{_because(table, player, small)}."
    remedy = (
        f"The {wager} is {'brought up' if small else 'cut'} to {table.money(legal)}, for its callers too."
    )
    half_a_raise = 2 * (total - table.round.level) >= legal - table.round.level
    if small and not first and not half_a_raise:
        remedy += " If “raise” was not said, so small a raise is only a call."
    return Finding(rule, at, player.name, message, remedy)


def _because(table: Table, player: Player, small: bool) -> str:
    round_, limit, money = table.round, limit_now(table), table.money
    if limit is Limit.FIXED:
        step = f"the limit is {money(fixed_steps(table)[0])}"
        return f": the bet was {money(round_.level)} and {step}" if round_.level else ""
    if small and round_.level:
        return f": the bet was {money(round_.level)} and a full raise adds {money(round_.raise_size)}"
    if limit is Limit.POT and not small:
        call = round_.level > player.bet and table.rules.pot_limit_counts_call
        return f": the pot is {money(pot_limit_raise(table, player))}{' after the call' if call else ''}"
    return ""
