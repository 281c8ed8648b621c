"""Parses one entry of a game log: lifts out the players, and lets the grammar place the rest."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from floorcall.grammar.limits import LINE_LENGTH
from floorcall.grammar.shapes import NAME, LineError, Shape, Shapes, quoted
from floorcall.model.cards import DECK, NO_SUIT, RANKS, SUIT_SIGNS, Cards
from floorcall.model.money import CENT, MAX_DIGITS, UNIT, Amount, to_amount

Player: TypeAlias = tuple[str, str]
"""A nickname and an id."""
Entry: TypeAlias = tuple[Shape, str, list[Player]]
"""What the grammar found, the text that its columns refer to, and the players in order."""

STACKS = "Player stacks: "

# A nickname may itself hold quotation marks and " @ ", so only the id and what follows it end a player.
_PLAYER = re.compile(r'"(.{1,80}?) @ ([\w-]{1,32})"(?![^ .)\n])')
_USUAL_LENGTH = 300
_HAND_ID = re.compile(rb"(?<=\(id: )\w+")
_ALIKE = [
    (one.encode(), other.encode())
    for one, other in (
        *((suit, "♠") for suit in "♥♦♣"),
        *((rank + after, "9" + after) for rank in "JQKA" for after in ("♠", "'s", " High")),
    )
]

_CARDS = {card[0].replace("T", "10") + SUIT_SIGNS[card[1]]: card for card in DECK}
_CARDS |= {rank.replace("T", "10") + "?": rank + NO_SUIT for rank in RANKS}


def _blur(shape: bytes) -> bytes:
    if b"\xe2\x99" in shape:  # The first two bytes of every suit.
        for one, other in _ALIKE:
            shape = shape.replace(one, other)
    return _HAND_ID.sub(lambda found: b"9" * len(found[0]), shape) if b"(id: " in shape else shape


SHAPES = Shapes(
    "pokernow/log.lark",
    blur=_blur,
    words={"CHIPS": "an amount", "_CARD": "a card such as 10♠", "HAND_NAME": "the name of a hand"},
)


def parse_entries(entries: list[str]) -> Iterator[Entry | None]:
    """Many at once, which is far quicker. None leaves an entry to ``parse_entry`` or ``parse_stacks``."""
    plain = [
        ""
        if entry.startswith(STACKS) or len(entry) > _USUAL_LENGTH or "\n" in entry or NAME in entry
        else entry
        for entry in entries
    ]
    passage, players = _lift("\n".join(plain))
    end = 0
    for _, text, shape in zip(entries, passage.split("\n"), SHAPES.fit_lines(passage), strict=False):
        start, end = end, end + text.count(NAME)
        yield (shape, text, players[start:end]) if type(shape) is Shape else None


def parse_entry(entry: str) -> Entry:
    """Raises LineError."""
    _check(entry)
    text, players = _lift(entry)
    return SHAPES.parse(text, *(nickname for nickname, _ in players)), text, players


def parse_stacks(entry: str) -> list[tuple[int, Player, str]]:
    """The seat number, player and stack of everyone in a ``Player stacks:`` entry. Raises LineError."""
    _check(entry)
    passage, players = _lift(entry.removeprefix(STACKS))
    passage = passage.replace("|", "\n")
    seats: list[tuple[int, Player, str]] = []
    for text, shape in zip(passage.split("\n"), SHAPES.fit_lines(passage), strict=True):
        if type(shape) is not Shape or shape.kind != "seat":
            found = quoted(text.replace(NAME, players[len(seats)][0] if NAME in text else "").strip())
            raise LineError(
                f'found {found} among the stacks, expected a seat such as #1 "Ana @ a1b2c3" (200)'
            )
        seats.append(
            (whole_number(text[shape.first["INTEGER"]]), players[len(seats)], text[shape.first["CHIPS"]])
        )
    return seats


def _lift(text: str) -> tuple[str, list[Player]]:
    parts = _PLAYER.split(text)
    return NAME.join(parts[::3]).replace("\xa0", " "), list(zip(parts[1::3], parts[2::3], strict=True))


def _check(entry: str) -> None:
    if len(entry) > LINE_LENGTH.most:
        raise LineError(LINE_LENGTH.refusal)
    if NAME in entry:
        raise LineError("found a control character, expected a line of a Poker Now log")


def whole_number(digits: str) -> int:
    if len(digits) > 9:
        raise LineError(f"{quoted(digits)} is too large for the number of a hand or a seat")
    return int(digits)


def read_cards(text: str) -> Cards:
    try:
        return tuple([_CARDS[card.strip()] for card in text.split(",")])
    except KeyError as error:
        raise LineError(f"{quoted(error.args[0])} is not a card") from None


def read_amount(text: str) -> Amount:
    """Raises AmountError."""
    if len(text) <= MAX_DIGITS:
        if "." not in text:
            return int(text) * UNIT
        if text[-3] == ".":
            return int(text.replace(".", "")) * CENT
    return to_amount(text)
