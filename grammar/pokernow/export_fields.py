"""The fields of Poker Now's JSON export that Floorcall reads, with their bounds."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct

from floorcall.model.money import MAX_DIGITS

_Chips = Annotated[int, Meta(ge=0, lt=10**MAX_DIGITS)]
_Small = Annotated[int, Meta(ge=0, lt=10**9)]


class EventType(IntEnum):
    CHECK = 0
    ANTE = 1
    BIG_BLIND = 2
    SMALL_BLIND = 3
    MISSED_BIG_BLIND = 4
    MISSING_SMALL_BLIND = 5
    STRADDLE = 6
    CALL = 7
    WAGER = 8
    BOARD = 9
    AWARD = 10
    FOLD = 11
    SHOW = 12
    RUN_IT_TWICE = 14
    PLAY_OVER = 15
    UNCALLED = 16
    BOUNTY = 18


class Payload(Struct, rename="camel"):
    type: int
    seat: int | None = None
    value: _Chips | None = None
    all_in: bool | None = None
    turn: Annotated[int, Meta(ge=1, le=3)] | None = None
    run: Annotated[int, Meta(ge=1, le=2)] = 1
    cards: list[str | None] | None = None
    hi_lo: str | None = None
    received_bounties: list[tuple[int, _Chips]] = []
    paid_bounties: list[tuple[int, _Chips]] = []


class _Event(Struct):
    payload: Payload


class _Player(Struct):
    id: str
    seat: _Small
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    stack: _Chips
    hand: list[str | None] | None = None


class ExportedHand(Struct, rename="camel"):
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,40}$")]
    number: _Small
    game_type: str
    small_blind: _Chips
    big_blind: _Chips
    players: list[_Player]
    events: list[_Event]
    cents: bool | None = None
    ante: _Chips | None = None
    dealer_seat: _Small | None = None
    started_at: int | None = None
    bomb_pot: bool | None = None
