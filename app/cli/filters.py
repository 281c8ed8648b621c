"""The options that choose what a report covers. A command gets them all with ``@takes_filters``."""

from typing import Annotated, Any

import typer

from floorcall.analytics.filters import Filters
from floorcall.cli.options import option_group
from floorcall.model.days import parse_day


def _option(name: str, metavar: str | None, help_text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help_text, rich_help_panel="What to count")


def _typed_filters(
    player: Annotated[list[str] | None, _option("--player", "NAME", "Only this player. Repeatable.")] = None,
    since: Annotated[str | None, _option("--since", "YYYY-MM-DD", "Sessions from this day on.")] = None,
    until: Annotated[str | None, _option("--until", "YYYY-MM-DD", "Sessions up to this day.")] = None,
    session: Annotated[
        list[str] | None, _option("--session", "NAME", "A session's name or date, or latest. Repeatable.")
    ] = None,
    game: Annotated[list[str] | None, _option("--game", "NAME", "Such as holdem. Repeatable.")] = None,
    stakes: Annotated[list[str] | None, _option("--stakes", "SIZES", "Such as 1/2. Repeatable.")] = None,
    source: Annotated[
        list[str] | None, _option("--source", "FORMAT", "Such as pokernow. Repeatable.")
    ] = None,
    currency: Annotated[str | None, _option("--currency", "CODE", "Such as USD, or chips.")] = None,
    skip_flagged: Annotated[
        bool, _option("--skip-flagged", None, "Leave out hands with a violation.")
    ] = False,
) -> Filters:
    return Filters(
        players=tuple(player or ()),
        since=None if since is None else parse_day(since, "--since"),
        until=None if until is None else parse_day(until, "--until"),
        sessions=tuple(session or ()),
        games=tuple(game or ()),
        stakes=tuple(stakes or ()),
        sources=tuple(source or ()),
        currency=currency,
        flagged=not skip_flagged,
    )


takes_filters = option_group("filters", _typed_filters)
"""The command gets its ``filters`` as they were typed; ``looked_up`` finds the names in the store."""
