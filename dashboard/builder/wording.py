"""How a step, the notation that one answer writes, stands for players, money and cards.

A step has ``{2}`` for the player in the third seat and ``$`` for the currency's sign, so that a name or the
currency can be corrected after the play has been tapped in. It never holds anything that the user typed.
"""

from floorcall.export import notation_lines
from floorcall.model.cards import JOKER, UNSEEN, Cards, card_text
from floorcall.model.money import Amount

_SPELLINGS = {JOKER: JOKER, UNSEEN: "x"}


def seat(place: int) -> str:
    return f"{{{place}}}"


def money(amount: Amount) -> str:
    return notation_lines.money(amount, "USD")


def cards(held: Cards) -> str:
    return " ".join(_SPELLINGS.get(card) or card_text(card) for card in held)


def remark(text: str) -> str:
    """A question that got no answer leaves a comment, which keeps it from being asked again."""
    return f"# {text}"
