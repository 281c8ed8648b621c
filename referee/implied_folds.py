"""Those who name the players by position leave out the folds of seats that play no part."""

from collections.abc import Sequence

from floorcall.model.events import AllIn, Bet, Call, Check, Event, Fold, PlayerEvent, Raise, Street
from floorcall.model.findings import Rule
from floorcall.model.positions import position_named
from floorcall.referee.betting import fold
from floorcall.referee.table import Table
from floorcall.referee.turns import start_round, still_to_act


def imply_folds(table: Table, event: Event, later: Sequence[Event]) -> None:
    """Before the flop, a position that play goes past, and that is never heard of again, has folded."""
    if table.street or not isinstance(event, Check | Call | Bet | Raise | AllIn | Fold | Street):
        return
    if not table.round.started:
        start_round(table)
    heard_of = {other.player for other in (event, *later) if isinstance(other, PlayerEvent)}
    for player in still_to_act(table):
        if player.name in heard_of or not position_named(player.name) or player.bet >= table.round.level:
            return
        if isinstance(event, Street) and len(table.in_hand) < 3:
            return
        fold(table, Fold(event.at, player.name))
        message = f"{player.name} is not heard of again, and is taken to have folded."
        table.report(Rule.READING_TAKEN, event.at, player, message)
