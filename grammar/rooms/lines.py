"""A parsed line of a room's history, and the amounts, cards and times in it."""

from datetime import datetime, tzinfo

from msgspec import Struct

from floorcall.grammar.errors import LineError, quoted
from floorcall.grammar.shapes import Shape
from floorcall.model.cards import DECK, SUITS, UNSEEN, Cards
from floorcall.model.events import Span
from floorcall.model.money import MAX_DIGITS, SIGNS, Amount, AmountError, to_amount

_SIGN_CHARACTERS = "".join(SIGNS.values()) + "Rs. "
_CARDS = {card: card for card in DECK} | {f"10{suit}": f"T{suit}" for suit in SUITS} | {"X": UNSEEN}


class Line(Struct, gc=False):
    """``part`` is the name of a rule or terminal in the room's grammar."""

    number: int
    text: str
    """With the player's name lifted out."""
    shape: Shape
    player: str
    """Empty if the line names nobody."""

    def has(self, part: str) -> bool:
        return part in self.shape.first

    def words(self, part: str) -> str:
        return self.text[self.shape.first[part]]

    def span(self, part: str, index: int = 0) -> Span:
        place = self.shape.every[part][index]
        if self.player and place.start > self.shape.name_columns[0]:
            shift = len(self.player) - 1
            return Span(self.number, place.start + shift, place.stop + shift)
        return Span(self.number, place.start, place.stop)

    def integer(self, part: str = "INTEGER") -> int:
        digits = self.text[self.shape.first[part]]
        if len(digits) > MAX_DIGITS:
            raise LineError(f"a number may have at most {MAX_DIGITS} digits")
        return int(digits)

    def amount(self, part: str = "AMOUNT") -> Amount:
        """Zero if the line lacks the part."""
        if plain := self.shape.plain_amounts.get(part):
            digits, worth = plain
            return int(self.text[digits].replace(".", "")) * worth
        return _amount_of(self.words(part)) if part in self.shape.first else 0

    def amounts(self, part: str) -> list[Amount]:
        places = self.shape.every.get(part, ())
        return [self.amount(part)] if len(places) == 1 else [_amount_of(self.text[at]) for at in places]

    def card_lists(self) -> list[Cards]:
        return [_cards_of(self.text[place]) for place in self.shape.every.get("CARDS", ())]

    def cards_span(self) -> Span:
        """The last list of cards, which holds the new ones; failing that, the whole line."""
        return self.span("CARDS", -1) if "CARDS" in self.shape.first else Span(self.number)

    def time(self, zone: tzinfo | None = None, index: int = 0) -> datetime:
        date, clock = self.text[self.shape.every["DATE"][index]], self.text[self.shape.every["CLOCK"][index]]
        try:
            year, month, day = date.replace("-", "/").split("/")
            hour, minute, second, *_ = f"{clock}:0".split(":")
            return datetime(int(year), int(month), int(day), int(hour), int(minute), int(second), 0, zone)
        except ValueError:
            raise LineError(
                f"found {quoted(f'{date} {clock}')}, expected a date and time that exist"
            ) from None


def _amount_of(text: str) -> Amount:
    try:
        return to_amount(text.strip(_SIGN_CHARACTERS).replace(",", ""))
    except AmountError as error:
        raise LineError(str(error)) from None


def _cards_of(text: str) -> Cards:
    try:
        return tuple(map(_CARDS.__getitem__, text[1:-1].split()))
    except KeyError as error:
        raise LineError(f"found {quoted(error.args[0])}, expected a card such as Ah or Td") from None
