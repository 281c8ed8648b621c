"""The fields of a PHH hand that Floorcall uses, and the standard's eleven variants."""

from datetime import time as clock
from decimal import Decimal

from msgspec import Struct, field

from floorcall.grammar.exported import PHH_FIELD
from floorcall.model.games import GAMES, Game
from floorcall.model.stakes import Limit

VARIANTS: dict[str, tuple[Game, Limit]] = {
    "FT": (GAMES["holdem"], Limit.FIXED),
    "NT": (GAMES["holdem"], Limit.NONE),
    "NS": (GAMES["short-deck"], Limit.NONE),
    "PO": (GAMES["omaha"], Limit.POT),
    "FO/8": (GAMES["omaha-eight-or-better"], Limit.FIXED),
    "F7S": (GAMES["seven-card-stud"], Limit.FIXED),
    "F7S/8": (GAMES["seven-card-stud-eight-or-better"], Limit.FIXED),
    "FR": (GAMES["razz"], Limit.FIXED),
    "N2L1D": (GAMES["2-7-single-draw"], Limit.NONE),
    "F2L3D": (GAMES["2-7-triple-draw"], Limit.FIXED),
    "FB": (GAMES["badugi"], Limit.FIXED),
}

PER_PLAYER = ("antes", "blinds_or_straddles", "players", "seats", "finishing_stacks", "winnings")


class PhhHand(Struct, frozen=True, kw_only=True):
    variant: str
    antes: list[Decimal]
    starting_stacks: list[Decimal]
    actions: list[str]

    blinds_or_straddles: list[Decimal] | None = None
    bring_in: Decimal | None = None
    small_bet: Decimal | None = None
    big_bet: Decimal | None = None
    min_bet: Decimal | None = None

    ante_trimming_status: bool = False
    players: list[str] | None = None
    seats: list[int] | None = None
    finishing_stacks: list[Decimal] | None = None
    winnings: list[Decimal] | None = None
    currency: str | None = None
    currency_symbol: str | None = None

    hand: int | str | None = None
    table: int | str | None = None
    level: int | None = None
    event: str | None = None
    venue: str | None = None
    city: str | None = None
    region: str | None = None
    country: str | None = None
    year: int | None = None
    month: int | None = None
    day: int | None = None
    time: clock | None = None
    time_zone: str | None = None
    time_zone_abbreviation: str | None = None
    original_id: str | None = field(default=None, name=PHH_FIELD)
