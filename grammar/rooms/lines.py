"""A parsed line of a room's history, and the amounts, cards and times in it."""

import re
from datetime import datetime, tzinfo

from msgspec import Struct

from floorcall.grammar.shapes import LineError, Shape, quoted
from floorcall.model.cards import DECK, SUITS, UNSEEN, Cards
from floorcall.model.events import Span
from floorcall.model.money import MAX_DIGITS, SIGNS, Amount, AmountError, to_amount

_SIGN_CHARACTERS = "".join(SIGNS.values()) + "Rs. "
_CARDS = {card: card for card in DECK} | {f"10{suit}": f"T{suit}" for suit in SUITS} | {"X": UNSEEN}
_CARD_LIST = re.compile(rb"\[[9TJQKAcdhs ]+\]")
_CARDS_ALIKE = bytes.maketrans(b"TJQKAcdh", b"99999sss")
_RANK_NAME = re.compile(rb"Ace|King|Queen|Jack|Ten|Nine|Eight|Seven|Six|Five|Four|Three|Trey|Deuce|Two")


class Line(Struct, gc=False):
    """``part`` is the name of a rule or terminal in the room's grammar."""

    number: int
    text: str
    """With the player's name lifted out."""
    shape: Shape
    player: str
    """Empty if the line names nobody."""
    name_column: int
    indent: int

    def has(self, part: str) -> bool:
        return part in self.shape.first

    def words(self, part: str) -> str:
        return self.text[self.shape.first[part]]

    def span(self, part: str) -> Span:
        return self.span_of(self.shape.first[part])

    def span_of(self, place: slice) -> Span:
        shift = self.indent
        if self.player and place.start > self.name_column:
            shift += len(self.player) - 1
        return Span(self.number, place.start + shift, place.stop + shift)

    def integer(self, part: str = "INTEGER") -> int:
        digits = self.text[self.shape.first[part]]
        if len(digits) > MAX_DIGITS:
            raise LineError(f"a number may have at most {MAX_DIGITS} digits")
        return int(digits)

    def amount(self, part: str = "AMOUNT") -> Amount:
        """Zero if the line lacks the part."""
        place = self.shape.first.get(part)
        return amount_of(self.text[place]) if place else 0

    def amounts(self, part: str) -> list[Amount]:
        return [amount_of(self.text[place]) for place in self.shape.every.get(part, ())]

    def card_lists(self) -> list[Cards]:
        return [cards_of(self.text[place]) for place in self.shape.every.get("CARDS", ())]

    def cards_span(self) -> Span:
        """The last list of cards, which holds the new ones; failing that, the whole line."""
        places = self.shape.every.get("CARDS")
        return self.span_of(places[-1]) if places else Span(self.number)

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


def amount_of(text: str) -> Amount:
    number = text.strip(_SIGN_CHARACTERS).replace(",", "")
    whole, _, fraction = number.partition(".")
    if len(whole) <= MAX_DIGITS and len(fraction) <= 4:
        return int(whole + fraction.ljust(4, "0"))  # Several times quicker than going through Decimal.
    try:
        return to_amount(number)
    except AmountError as error:
        raise LineError(str(error)) from None


def cards_of(text: str) -> Cards:
    try:
        return tuple([_CARDS[card] for card in text[1:-1].split()])
    except KeyError as error:
        raise LineError(f"found {quoted(error.args[0])}, expected a card such as Ah or Td") from None


def blur_cards(shape: bytes) -> bytes:
    """Makes all cards alike, and the ranks in a description such as "two pair, Kings and Fives"."""
    if b"[" not in shape:
        return shape
    shape = _CARD_LIST.sub(lambda cards: cards[0].translate(_CARDS_ALIKE), shape)
    if shape.endswith(b"]"):
        return shape
    cards, bracket, description = shape.partition(b"]")
    return cards + bracket + _RANK_NAME.sub(lambda name: b"x" * len(name[0]), description)
