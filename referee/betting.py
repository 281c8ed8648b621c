"""Plays each betting action. A faulty one is reported once and then stands, as it did at the table."""

from floorcall.model.events import (
    AddsChips,
    AllIn,
    Bet,
    BringIn,
    Call,
    Check,
    EveryoneCalls,
    EveryoneChecks,
    EveryoneFolds,
    Fold,
    Measure,
    Raise,
    Span,
)
from floorcall.model.findings import Rule
from floorcall.model.games import Family
from floorcall.model.money import Amount
from floorcall.model.ruling import Action, Choices, Move
from floorcall.referee import wagers
from floorcall.referee.bet_sizes import count_wager, least_bet
from floorcall.referee.table import Player, Table
from floorcall.referee.turns import is_excused, report_not_in_hand, start_round, still_to_act, take_turn

Options = tuple[Amount, bool, Choices | None]
"""Before an action: the price of a call, whether a raise was open, and the choices if they are wanted."""


def fold(table: Table, event: Fold) -> None:
    player = table.player(event.player)
    if player.folded:
        _fold_again(table, player, event.at)
    elif len(table.in_hand) > 1:
        options = _options(table, player)
        # Rooms fold an absent player who was put all in by a blind.
        if not table.unknown_wager_at and not (player.all_in and _only_posted(table, player)):
            take_turn(table, player, event.at, "folds")
        table.fold(player)
        _record(table, player, event.at, Move.FOLD, 0, options)


def check(table: Table, event: Check) -> None:
    player, round_ = table.player(event.player), table.round
    options = _options(table, player)
    if take_turn(table, player, event.at, "checks") and round_.level > player.matched:
        if any(other.bet > player.matched for other in table.players) or len(table.able) > 1:
            message = f"{player.name} checks when it is {table.money(options[0])} to call."
            table.report(
                Rule.CHECK_FACING_BET, event.at, player, message, f"{player.name} must call or fold."
            )
            player.matched, player.skipped = round_.level, True
            round_.queue.append(player)
    elif not round_.level:
        round_.checked.append(player)
    _record(table, player, event.at, Move.CHECK, 0, options)


def call(table: Table, event: Call) -> None:
    player = table.player(event.player)
    if event.all_in and event.amount is None and player.stack is None:
        _lose_track(table, player, event.at)
        return
    added = _call_amount(table, player, event)
    _call(table, player, added, event.at, event.all_in)


def wager(table: Table, event: Bet | Raise | AllIn) -> None:
    player, round_ = table.player(event.player), table.round
    all_in = isinstance(event, AllIn) or event.all_in
    total = wagers.wager_total(table, player, event)
    if total is None:
        _lose_track(table, player, event.at)
    elif total > round_.level:
        _raise_the_price(table, player, total, event.at, all_in)
    elif total < round_.level and not all_in and total - player.bet != player.stack:
        _call(table, player, max(0, total - player.bet), event.at, False, as_raise=True)
    else:
        as_raise = isinstance(event, Raise) and not all_in and not _covers_everyone(table, player, total)
        _call(table, player, max(0, total - player.bet), event.at, all_in, as_raise=as_raise)


def bring_in(table: Table, event: BringIn) -> None:
    player, round_, asked = table.player(event.player), table.round, table.stakes.bring_in
    amount = event.amount or (asked if player.stack is None else min(asked, player.stack))
    if not amount:
        _lose_track(table, player, event.at)
        return
    if round_.level or table.street or (amount >= least_bet(table.stakes) > asked > 0):
        wager(table, Bet(event.at, event.player, amount, event.all_in))
        return
    options = _options(table, player)
    take_turn(table, player, event.at, "brings in")
    all_in = event.all_in if player.stack is None else amount == player.stack
    if player.stack is not None and amount > player.stack:
        wagers.report_over_stack(table, player, amount, event.at)
    elif asked and (amount > asked or (amount < asked and not all_in)):
        message = (
            f"{player.name} brings in for {table.money(amount)}, but the bring-in is {table.money(asked)}."
        )
        table.report(Rule.WRONG_FORCED_BET, event.at, player, message, "The bring-in is put right.")
    _pay(table, player, amount, event.at, event.all_in)
    round_.level = max(amount, asked) if all_in and not table.rules.short_blind_lowers_bet else amount
    round_.completes_to = least_bet(table.stakes)
    round_.queue = table.able_from(player.place + 1)
    # Some tables give a bring-in that is only called the option to raise.
    round_.optional.append(player)
    _record(table, player, event.at, Move.BRING_IN, amount, options)
    del round_.last_turn[player]


def everyone_checks(table: Table, event: EveryoneChecks) -> None:
    if not table.round.started:
        start_round(table)
    for player in list(table.round.queue) if still_to_act(table) else ():
        if table.round.level > player.matched and table.has_found(Rule.CHECK_FACING_BET):
            player.skipped = True
        else:
            check(table, Check(event.at, player.name))


def everyone_calls(table: Table, event: EveryoneCalls) -> None:
    if not table.round.started:
        start_round(table)
    for player in list(table.round.queue):
        call(table, Call(event.at, player.name))


def everyone_folds(table: Table, event: EveryoneFolds) -> None:
    round_ = table.round
    if not round_.started:
        start_round(table)
    for player in list(round_.queue):
        if player.name == event.until:
            break
        if not (is_excused(table, player) and player.bet >= round_.level > 0):
            fold(table, Fold(event.at, player.name))


def add_chips(table: Table, event: AddsChips) -> None:
    player = table.player(event.player)
    table.report(
        Rule.CHIPS_ADDED_MID_HAND,
        event.at,
        player,
        f"{player.name} adds {table.money(event.amount)} during the hand.",
        "Only chips that were on the table at the deal play; the new ones wait for the next hand.",
    )
    if player.stack is not None:
        player.stack += event.amount
    if player.all_in and not player.folded:
        player.all_in, player.may_pass = False, True
        table.able = [other for other in table.in_hand if not other.all_in]
        table.round.queue.append(player)


def _call_amount(table: Table, player: Player, event: Call) -> Amount:
    due = max(0, table.round.level - player.bet)
    if player.stack is not None:
        due = min(due, player.stack)
    if event.amount is None:
        return due
    if event.measure is Measure.TOTAL:
        return max(0, event.amount - player.bet)
    if event.measure is Measure.UNSTATED and event.amount != due:
        as_total = event.amount - player.bet
        short_all_in = event.all_in and 0 < as_total < due < event.amount
        if as_total == due or event.amount == table.round.level or short_all_in:
            return as_total
    return event.amount


def _call(
    table: Table, player: Player, added: Amount, at: Span, claims_all_in: bool, *, as_raise: bool = False
) -> None:
    round_ = table.round
    options = _options(table, player)
    due = options[0]
    in_turn = take_turn(table, player, at, "calls")
    all_in = claims_all_in if player.stack is None else added == player.stack
    if player.stack is not None and added > player.stack:
        wagers.report_over_stack(table, player, added, at)
    elif as_raise:
        wagers.check_size(table, player, player.bet + added, at, claims_all_in)
    elif (
        in_turn and added != due and not (all_in and added < due) and not _is_fair_call(table, player, added)
    ):
        table.report(
            Rule.WRONG_CALL_AMOUNT,
            at,
            player,
            f"{player.name} calls {table.money(added)}, but it is {table.money(due)} to call.",
            f"{player.name} {'takes back' if added > due else 'makes up'} {table.money(abs(due - added))}.",
        )
    _pay(table, player, added, at, claims_all_in)
    if not player.all_in or added > due:
        player.matched = round_.level
    _record(table, player, at, Move.CALL if added else Move.CHECK, added, options)


def _is_fair_call(table: Table, player: Player, added: Amount) -> bool:
    """A call that leaves an earlier shortfall unpaid, or that meets every bet of a short blind."""
    if added == table.round.level - player.matched:
        return True
    top = max(other.bet for other in table.players)
    return player.bet + added >= top and added < table.round.level - player.bet and len(table.able) == 1


def _raise_the_price(table: Table, player: Player, total: Amount, at: Span, claims_all_in: bool) -> None:
    round_, players_before = table.round, len(table.able)
    options = _options(table, player)
    first = wagers.is_first_bet(table)
    barred = None if options[1] else wagers.barred_from_raising(table, player)
    in_hand = not player.folded and not player.all_in
    if barred is Rule.RAISE_OWN_BET and in_hand:
        wagers.report_barred_raise(table, player, barred, at)
    elif take_turn(table, player, at, "bets" if first else "raises"):
        if players_before == 1 and not round_.level and not table.has_found(Rule.NOT_IN_HAND):
            message = f"{player.name} bets when nobody is left who could call."
            table.report(Rule.OUT_OF_TURN, at, player, message, "The bet goes back.")
        elif barred and players_before > 1:
            wagers.report_barred_raise(table, player, barred, at)
        else:
            wagers.check_size(table, player, total, at, claims_all_in)
    added = total - player.bet
    _pay(table, player, added, at, claims_all_in)
    count_wager(table, player, total, players_before)
    if not round_.opener:
        round_.opener = player
        table.open_at = table.open_at or at
    round_.aggressor = player
    if round_.optional and table.game.family is Family.STUD:
        round_.optional = []
    round_.queue = table.able_from(player.place)
    if not player.all_in and not player.folded:
        del round_.queue[0]
    _record(table, player, at, Move.BET if first else Move.RAISE, added, options)


def _covers_everyone(table: Table, player: Player, total: Amount) -> bool:
    others = (other for other in table.able if other is not player)
    return all(other.stack is not None and other.bet + other.stack <= total for other in others)


def _pay(table: Table, player: Player, amount: Amount, at: Span, claims_all_in: bool) -> None:
    table.take_bet(player, amount)
    if claims_all_in and not player.all_in:
        if player.stack and not _covers_everyone(table, player, player.bet):
            message = f"{player.name} is said to be all in, but should have {table.money(player.stack)} left."
            table.report(Rule.STACK_MISMATCH, at, player, message, "Count the stacks.")
        table.put_all_in(player)


def _only_posted(table: Table, player: Player) -> bool:
    return all(action.move is Move.POST for action in table.actions if action.player == player.name)


def _fold_again(table: Table, player: Player, at: Span) -> None:
    last = table.actions[-1] if table.actions else None
    repeated = last and last.move is Move.FOLD and last.player == player.name
    if repeated and not table.hand.conventions.streets_implied:
        table.report(Rule.RECORD_MISMATCH, at, player, f"The log has {player.name}'s fold twice.")
    else:
        report_not_in_hand(table, player, at, "folds")


def _lose_track(table: Table, player: Player, at: Span) -> None:
    take_turn(table, player, at, "bets")
    table.unknown_wager_at, table.round.queue = at, []


def _options(table: Table, player: Player) -> Options:
    round_, stack = table.round, player.stack
    faced = round_.level - player.bet if round_.level > player.bet else 0
    could_raise = (stack is None or stack > faced) and len(table.able) > 1
    if could_raise and (round_.capped or player in round_.last_turn):
        could_raise = not wagers.barred_from_raising(table, player)
    return faced, could_raise, wagers.choices(table, player, faced, could_raise) if table.explain else None


def _record(table: Table, player: Player, at: Span, move: Move, added: Amount, options: Options) -> None:
    round_ = table.round
    faced, could_raise, choices = options
    round_.last_turn[player] = (round_.level, round_.reopenings)
    table.actions.append(
        Action(
            at,
            table.street,
            player.name,
            move,
            added,
            player.bet,
            faced,
            table.pot,
            player.all_in,
            could_raise,
            choices,
        )
    )
