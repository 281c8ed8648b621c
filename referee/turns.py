"""Whose turn it is, and when a betting round is over."""

from floorcall.model.events import Span
from floorcall.model.findings import Rule
from floorcall.model.games import Family, Ranking
from floorcall.model.ruling import Action, Move
from floorcall.model.text import listed
from floorcall.referee.bet_sizes import least_bet
from floorcall.referee.leaders import leaders
from floorcall.referee.table import Player, Round, Table

OUT_OF_TURN_REMEDY = (
    "Play goes back to the right player. The early action binds unless someone in between bets or raises."
)


def still_to_act(table: Table) -> list[Player]:
    """Those without whom the round cannot end."""
    queue = table.round.queue
    if not queue or len(table.in_hand) < 2:
        return []
    with_chips = [player for player in table.able if not player.may_pass]
    if len(with_chips) == 1 and all(player.bet <= with_chips[0].matched for player in table.in_hand):
        return []
    return [player for player in queue if not is_excused(table, player)]


def is_excused(table: Table, player: Player) -> bool:
    return player.skipped or player.may_pass or player in table.round.optional


def start_round(table: Table, first: Player | None = None) -> None:
    """Line the players up, from ``first`` if the rules allow that player to lead."""
    round_ = table.round
    round_.started = True
    if table.street and table.game.board and table.position_known:
        return  # After the flop the queue already runs from the button's left.
    if round_.queue and (allowed := leaders(table)):
        round_.queue = table.able_from((first if first and first in allowed else allowed[0]).place)


def take_turn(table: Table, player: Player, at: Span, verb: str) -> bool:
    """Pass the turn to this player's left. False if the player had no turn coming at all."""
    round_ = table.round
    table.showdown_at = None
    if not round_.started:
        if table.stakes.bring_in and not table.street and player in still_to_act(table):
            _check_bring_in(table, player, at, made=verb in ("brings in", "bets"))
        else:
            start_round(table, player)
    queue = round_.queue
    if queue and queue[0] is player:
        del queue[0]
    elif player not in queue:
        _report_no_turn(table, player, at, verb)
        return False
    elif player.skipped:
        queue.remove(player)
    else:
        index = queue.index(player)
        if due := [other for other in queue[:index] if not is_excused(table, other)]:
            message = f"{player.name} {verb} when it is {due[0].name}'s turn."
            table.report(Rule.OUT_OF_TURN, at, player, message, OUT_OF_TURN_REMEDY)
        for other in due:
            other.skipped = True
        round_.queue = queue[index + 1 :] + queue[:index]
    player.skipped = False
    return True


def report_not_in_hand(table: Table, player: Player, at: Span, verb: str) -> None:
    if not table.has_found(Rule.NOT_IN_HAND, player):
        state = "was not dealt in" if not player.dealt_in else "has folded" if player.folded else "is all in"
        remedy = "The action is void: any chips go back, and a folded hand stays dead."
        table.report(Rule.NOT_IN_HAND, at, player, f"{player.name} {verb}, but {state}.", remedy)


def is_unopened(table: Table) -> bool:
    """Whether everyone has checked in the first round of a draw game."""
    first_round = table.game.family is Family.DRAW and table.street == 0
    return first_round and not table.round.level and len(table.in_hand) > 1 and not still_to_act(table)


def go_to_street(table: Table, number: int, at: Span, what: str) -> None:
    """End this round and any that the record jumps over. ``what`` names the thing that starts."""
    while table.street < number:
        end_round(table, at, what)
        table.past_rounds.append(table.round)
        table.street += 1
        queue = [] if table.unknown_wager_at else table.able[:]
        table.round = Round(queue, least_bet(table.stakes), len(table.able) == 2)
        table.draws = []


def end_round(table: Table, at: Span, what: str) -> None:
    """Return any uncalled bet and clear the bets."""
    round_ = table.round
    waiting = still_to_act(table) if round_.queue else []
    # A record that leaves out whole rounds has one fault, not one for each round.
    if waiting and (round_.started or not table.has_found(Rule.ROUND_NOT_FINISHED)):
        names, owed = listed(player.name for player in waiting), round_.level - waiting[0].bet
        still = f"answer a bet of {table.money(round_.level)}" if owed > 0 else "act"
        table.report(
            Rule.ROUND_NOT_FINISHED,
            at,
            waiting[0],
            f"{what} while {names} still {'has' if len(waiting) == 1 else 'have'} to {still}.",
            "Finish the betting first. A card dealt too early does not play."
            if round_.started
            else "If nobody bet, the record should say that everyone checked, or who was all in.",
        )
    for player in waiting:
        player.skipped = round_.started
    for finding, opponents in round_.short_wagers:
        callers = [player for player in opponents if not player.folded]
        if callers and all(player.all_in for player in callers):
            table.findings.remove(finding)
    round_.queue = []
    if round_.level:
        _return_uncalled(table, at)


def _check_bring_in(table: Table, player: Player, at: Span, made: bool) -> None:
    """Right or wrong, third street goes round from the first player to act."""
    allowed = leaders(table)
    due = player if player in allowed else allowed[0]
    remedy = f"{due.name} brings in, unless the next player has already acted."
    if not made:
        message = f"The betting starts without {due.name}'s bring-in of {table.money(table.stakes.bring_in)}."
        table.report(Rule.WRONG_FORCED_BET, at, due, message, remedy)
    elif due is not player:
        worst = "lowest" if table.game.ranking is Ranking.HIGH else "highest"
        message = f"{player.name} starts the betting, but {due.name} has the {worst} upcard."
        table.report(Rule.WRONG_FORCED_BET, at, player, message, remedy)
    table.round.started, table.round.queue = True, table.able_from(player.place)


def _report_no_turn(table: Table, player: Player, at: Span, verb: str) -> None:
    if player.folded or player.all_in:
        report_not_in_hand(table, player, at, verb)
    elif waiting := still_to_act(table):
        message = f"{player.name} {verb} again when it is {waiting[0].name}'s turn."
        table.report(Rule.OUT_OF_TURN, at, player, message, OUT_OF_TURN_REMEDY)
    else:
        message = f"{player.name} {verb} after the betting round is over."
        table.report(Rule.OUT_OF_TURN, at, player, message, "The action is void, and any chips go back.")


def _return_uncalled(table: Table, at: Span) -> None:
    """A wrong call counts as a call here, so that its fault is not paid out a second time."""
    bettor, top, called = None, 0, 0
    for player in table.players:
        if player.bet or player.matched:
            wagered = met = player.bet
            if player.matched < wagered:
                wagered = player.matched
            elif not player.folded:
                met = player.matched
            if wagered > top:
                bettor, top, called = player, wagered, max(called, top)
            elif met > called:
                called = met
            player.bet = player.matched = 0
    if bettor and top > called:
        bettor.live -= top - called
        give_back(table, bettor, top - called, at, total=called)


def give_back(table: Table, player: Player, amount: int, at: Span, total: int = 0) -> None:
    player.uncalled += amount
    table.pot -= amount
    if player.stack is not None:
        player.stack += amount
    at = table.actions[-1].at if table.actions else at
    table.actions.append(Action(at, table.street, player.name, Move.REFUND, -amount, total, 0, table.pot))
