"""Works out whose cards ``Your hand is`` shows. The log never says who downloaded it."""

from collections import Counter
from collections.abc import Iterable

from floorcall.grammar.pokernow.deal import Deal
from floorcall.model.events import Show
from floorcall.model.records import Seat


def named_hero(seats: Iterable[Seat], name: str) -> set[str | None]:
    """The ids of the player whom the user named by nickname, by id, or by both as the log does."""
    wanted = name.casefold()
    return {
        seat.player_id
        for seat in seats
        if name == seat.player_id
        or wanted in (seat.player.casefold(), f"{seat.player} @ {seat.player_id}".casefold())
    }


def proven_hero(deals: list[Deal]) -> str | None:
    """The id of the player who shows those cards, or failing that, of the only one who can have held them."""
    matches: Counter[str | None] = Counter()
    possible: set[str | None] | None = None
    for deal in deals:
        if not deal.your_hand:
            continue
        own = set(deal.your_hand)
        ids = {seat.player: seat.player_id for seat in deal.seats}
        possible = set(ids.values()) if possible is None else possible.intersection(ids.values())
        for event in deal.play.events:
            if type(event) is Show and event.player in ids:
                if own.issuperset(event.cards):
                    matches[ids[event.player]] += 1
                else:
                    possible.discard(ids[event.player])
    if matches:
        (best, count), *others = matches.most_common(2)
        return best if not others or count > others[0][1] else None
    return possible.pop() if possible and len(possible) == 1 else None
