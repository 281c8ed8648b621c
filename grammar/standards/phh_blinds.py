"""Names the posts in PHH's ``blinds_or_straddles``, which gives only their sizes."""

from msgspec import Struct

from floorcall.model.events import Forced
from floorcall.model.money import Amount


class Blind(Struct, frozen=True):
    player: str
    kind: Forced
    amount: Amount


def blinds_in(entries: dict[str, Amount]) -> list[Blind]:
    """In the order of posting. ``entries`` runs from the small blind to the button."""
    amounts = list(entries.values())
    has_button_blind = _has_button_blind(amounts)
    big_blind = max(amounts[:2])
    blinds = []
    for place, (player, amount) in enumerate(entries.items()):
        if not amount:
            continue
        if amount < 0:  # PokerKit's mark for a newcomer's post.
            kind = Forced.EXTRA_BLIND
        elif has_button_blind:
            kind = Forced.BUTTON_BLIND if place == len(amounts) - 1 else Forced.STRADDLE
        elif place == 0 and amounts[1] > 0:
            kind = Forced.SMALL_BLIND
        elif place < 2 or big_blind <= 0:
            kind, big_blind = Forced.BIG_BLIND, max(big_blind, amount)
        else:
            kind = Forced.STRADDLE if amount > big_blind else Forced.EXTRA_BLIND
        blinds.append(Blind(player, kind, abs(amount)))
    return sorted(blinds, key=lambda blind: blind.kind is not Forced.BUTTON_BLIND)


def _has_button_blind(amounts: list[Amount]) -> bool:
    """The button's post is the blind if every other is larger: those are then straddles."""
    *others, button = amounts
    return len(others) > 1 and button > 0 and all(other > button for other in others if other > 0)
