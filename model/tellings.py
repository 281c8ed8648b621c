"""How a hand that was told in someone's own words was understood."""

from msgspec import Struct


class PlainLine(Struct, frozen=True):
    """A line of the plain notation."""

    text: str
    line: int | None = None
    """Where the teller said it."""
    assumed: str = ""
    """Why it was filled in, if the teller did not say it."""


class SetAside(Struct, frozen=True):
    """Words that were not taken as part of the hand."""

    text: str
    line: int
    may_hold_play: bool = False


class Telling(Struct, frozen=True):
    lines: tuple[PlainLine, ...]
    """The hand was read from these, so they give the same ruling as the teller's words."""
    set_aside: tuple[SetAside, ...] = ()
