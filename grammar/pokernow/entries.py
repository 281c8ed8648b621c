"""Parses one entry of a game log: lifts out the players, and lets the grammar place the rest."""

import re
from typing import TypeAlias

from floorcall.grammar.limits import LINE_LENGTH
from floorcall.grammar.shapes import NAME, LineError, Shape, Shapes, quoted
from floorcall.model.cards import DECK, NO_SUIT, RANKS, SUIT_SIGNS, Cards
from floorcall.model.money import Amount, to_amount

Player: TypeAlias = tuple[str, str]
"""A nickname and an id."""
Entry: TypeAlias = tuple[Shape, str, list[Player]]
"""What the grammar found, the text that its columns refer to, and the players in order."""

STACKS = "Player stacks: "

# A nickname may itself hold quotation marks and " @ ", so only the id and what follows it end a player.
_PLAYER = re.compile(r'"(.{1,80}?) @ ([\w-]{1,32})"(?![^ .)])', re.DOTALL)
_CARD_OR_RANK = re.compile(rb"[9JQKA](?:\xe2\x99[\xa0\xa3\xa5\xa6]|(?='s| High))")
_HAND_ID = re.compile(rb"(?<=\(id: )\w+")
_SPADE = "♠".encode()

_CARDS = {card[0].replace("T", "10") + SUIT_SIGNS[card[1]]: card for card in DECK}
_CARDS |= {rank.replace("T", "10") + "?": rank + NO_SUIT for rank in RANKS}


def _blur(shape: bytes) -> bytes:
    if b"\xe2\x99" in shape:
        return _CARD_OR_RANK.sub(lambda found: b"9" + _SPADE if len(found[0]) > 1 else b"9", shape)
    if b"(id: " in shape:
        return _HAND_ID.sub(lambda found: b"9" * len(found[0]), shape)
    return shape


SHAPES = Shapes(
    "pokernow/log.lark",
    blur=_blur,
    words={"CHIPS": "an amount", "_CARD": "a card such as 10♠", "HAND_NAME": "the name of a hand"},
)


def parse_entry(entry: str) -> Entry:
    """Raises LineError."""
    if '"' not in entry:
        text, players = entry, []
    elif len(entry) > LINE_LENGTH.most:
        raise LineError(LINE_LENGTH.refusal)
    else:
        parts = _PLAYER.split(entry)
        text = NAME.join(parts[::3])
        players = (
            [(parts[1], parts[2])] if len(parts) == 4 else list(zip(parts[1::3], parts[2::3], strict=True))
        )
    if NAME in entry:
        raise LineError("found a control character, expected a line of a Poker Now log")
    try:
        return SHAPES.parse(text), text, players
    except LineError:
        return SHAPES.parse(text, *(nickname for nickname, _ in players)), text, players


def parse_stacks(entry: str) -> list[tuple[int, Player, str]]:
    """The seat number, player and stack of everyone in a ``Player stacks:`` entry."""
    if len(entry) > LINE_LENGTH.most:
        raise LineError(LINE_LENGTH.refusal)
    parts = _PLAYER.split(entry.removeprefix(STACKS))
    seats = NAME.join(parts[::3]).split("|")
    found = []
    for text, nickname, player_id in zip(seats, parts[1::3], parts[2::3], strict=False):
        shape = SHAPES.parse(text, nickname)
        if shape.kind == "seat":
            found.append(
                (
                    whole_number(text[shape.first["INTEGER"]]),
                    (nickname, player_id),
                    text[shape.first["CHIPS"]],
                )
            )
    if not len(found) == len(seats) == len(parts) // 3:
        raise LineError(f'found {quoted(entry)}, expected seats such as #1 "Ana @ a1b2c3d4e5" (200)')
    return found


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
    whole, _, fraction = text.partition(".")
    return int(whole + fraction.ljust(4, "0")) if len(whole) < 10 and len(fraction) < 5 else to_amount(text)
