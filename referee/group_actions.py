"""Lines such as "Everyone checks", played out as one action for each player still to act."""

from floorcall.model.events import Call, Check, EveryoneCalls, EveryoneChecks, EveryoneFolds, Fold
from floorcall.model.findings import Rule
from floorcall.referee.betting import call, check, fold
from floorcall.referee.table import Player, Table
from floorcall.referee.turns import is_excused, start_round, still_to_act


def everyone_checks(table: Table, event: EveryoneChecks) -> None:
    players = _in_turn(table)
    if not still_to_act(table):
        return
    for player in players:
        if table.round.level > player.matched and table.has_found(Rule.CHECK_FACING_BET):
            player.skipped = True  # One line is one fault, however many players it speaks for.
        else:
            check(table, Check(event.at, player.name))


def everyone_calls(table: Table, event: EveryoneCalls) -> None:
    for player in _in_turn(table):
        call(table, Call(event.at, player.name))


def everyone_folds(table: Table, event: EveryoneFolds) -> None:
    for player in _in_turn(table):
        if player.name == event.until:
            break
        if not (is_excused(table, player) and player.bet >= table.round.level > 0):
            fold(table, Fold(event.at, player.name))


def _in_turn(table: Table) -> list[Player]:
    if not table.round.started:
        start_round(table)
    return list(table.round.queue)
