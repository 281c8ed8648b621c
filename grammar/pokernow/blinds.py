"""Works out a hand's stakes. A log announces only some changes, so the posts themselves come first."""

from floorcall.grammar.pokernow.deal import Deal
from floorcall.model.events import Call, Forced, Post, Raise, Street
from floorcall.model.money import Amount
from floorcall.model.stakes import Stakes


class Blinds:
    """The last known sizes, for a hand in which a blind is dead or short. Counted in chips, as the
    size of a chip can change."""

    def __init__(self) -> None:
        self._chips = {Forced.SMALL_BLIND: 0, Forced.BIG_BLIND: 0}

    def announce(self, kind: Forced, chips: int) -> None:
        self._chips[kind] = chips

    def stakes_of(self, deal: Deal) -> Stakes:
        full, short = _sizes_posted(deal)
        for kind, chips in self._chips.items():
            if kind in full:
                self._chips[kind] = full[kind] // deal.chip
            elif chips * deal.chip >= short.get(kind, 0):
                full[kind] = chips * deal.chip
        sizes = short | full
        small_blind, big_blind = sizes.get(Forced.SMALL_BLIND, 0), sizes.get(Forced.BIG_BLIND, 0)
        if Forced.BIG_BLIND in short:
            big_blind = max(big_blind, small_blind)
        return Stakes(
            limit=deal.limit,
            ante=sizes.get(Forced.ANTE, 0),
            small_blind=small_blind,
            big_blind=big_blind,
            bomb_pot=sizes.get(Forced.BOMB_POT, 0),
            chip=deal.chip,
        )


def _sizes_posted(deal: Deal) -> tuple[dict[Forced, Amount], dict[Forced, Amount]]:
    """The largest post of each kind by a player who could pay more, and by one who could not."""
    stacks = {seat.player: seat.stack or 0 for seat in deal.seats}
    full: dict[Forced, Amount] = {}
    short: dict[Forced, Amount] = {}
    for event in deal.play.events:
        if isinstance(event, Raise | Street):
            break
        if isinstance(event, Post) and event.amount:
            stacks[event.player] = left = stacks.get(event.player, 0) - event.amount
            sizes = full if left > 0 else short
            sizes[event.kind] = max(event.amount, sizes.get(event.kind, 0))
        elif isinstance(event, Call) and event.amount and not event.all_in:
            # Behind a short big blind, the others still call a whole one.
            straddled = Forced.STRADDLE in full or Forced.STRADDLE in short
            if not straddled and event.amount > short.get(Forced.BIG_BLIND, event.amount):
                full.setdefault(Forced.BIG_BLIND, event.amount)
            break
    return full, short
