"""What holds at every Poker Now table, whichever file describes it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from floorcall.grammar.limits import PLAYERS
from floorcall.grammar.shapes import LineError, quoted
from floorcall.grammar.sheets.keys import digest
from floorcall.model.events import Award, Bet, Call, Event, Measure, Raise, Span
from floorcall.model.house_rules import HouseRules, PotLimitBlinds
from floorcall.model.money import Amount
from floorcall.model.records import Seat, Session

RULES = HouseRules(
    straddle_sets_minimum_raise=False,
    pot_limit_blinds=PotLimitBlinds.IN_FULL,
    show_in_order=False,
    odd_chip_by_position=False,
)


def session_from(first_deal: datetime | None, *content: object) -> Session:
    """The game's id is only in a file's name, which people change; its log, ledger and export all hold
    the second of the first deal. ``content`` tells games apart where there are no times."""
    key = f"{first_deal:%Y-%m-%dT%H:%M:%S}" if first_deal else digest(*content)
    return Session(f"pokernow:{key}", "Poker Now")


def hand_id(rooms_id: str) -> str:
    return f"pokernow:{rooms_id}"


def seats_from(listed: Sequence[tuple[int, str, str, Amount]]) -> tuple[Seat, ...]:
    """From (number, nickname, id, stack). Players who share a nickname go by ``nickname @ id``."""
    if len(listed) > PLAYERS.most:
        raise LineError(PLAYERS.refusal)
    if not listed:
        raise LineError("the hand lists no players")
    numbers, nicknames, ids, _ = zip(*listed, strict=True)
    for what, values in (("seat", numbers), ("player id", ids)):
        if len(set(values)) < len(listed):
            raise LineError(f"{what} {quoted(str(Counter(values).most_common(1)[0][0]))} is listed twice")
    return tuple(
        [
            Seat(number, nickname if nicknames.count(nickname) == 1 else f"{nickname} @ {id_}", stack, id_)
            for number, nickname, id_, stack in sorted(listed)
        ]
    )


def without_payout(events: Iterable[Event]) -> tuple[Event, ...]:
    """For a hand that is cut off: half a payout would look like a wrong one."""
    return tuple(event for event in events if not isinstance(event, Award))


class Wagers:
    """The highest bet of the street: all the betting state that is needed to name a wager."""

    def __init__(self) -> None:
        self.highest: Amount = 0
        self.someone_all_in = False

    def note(self, total: Amount, all_in: bool) -> None:
        if total > self.highest:
            self.highest = total
        if all_in:
            self.someone_all_in = True

    def bet(self, at: Span, player: str, total: Amount, all_in: bool) -> Event:
        self.note(total, all_in)
        return Bet(at, player, total, all_in)

    def raise_to(self, at: Span, player: str, total: Amount, all_in: bool) -> Event:
        # A raise is trimmed to what the opponents can match, and that may leave only a call.
        if total == self.highest and self.someone_all_in:
            return Call(at, player, total, Measure.TOTAL, all_in)
        self.note(total, all_in)
        return Raise(at, player, total, Measure.TOTAL, all_in)
