"""The options that choose what a report covers. A command gets them all with ``@takes_filters``."""

import inspect
from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Annotated, Any

import typer

from floorcall.analytics.filters import Filters
from floorcall.model.errors import FloorcallError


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
        since=_day(since, "--since"),
        until=_day(until, "--until"),
        sessions=tuple(session or ()),
        games=tuple(game or ()),
        stakes=tuple(stakes or ()),
        sources=tuple(source or ()),
        currency=currency,
        flagged=not skip_flagged,
    )


def takes_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees the options above in place of the command's ``filters``, which it gets as they were typed.

    ``analytics.lookup.looked_up`` then finds the names in the store.
    """
    options = inspect.signature(_typed_filters).parameters

    @wraps(command)
    def with_filters(**given: Any) -> None:
        filters = _typed_filters(**{name: given.pop(name) for name in options})
        command(filters=filters, **given)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "filters"]
    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*own, *options.values())]
    vars(with_filters)["__signature__"] = inspect.Signature(parameters)
    with_filters.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_filters


def _day(text: str | None, option: str) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text.strip())
    except ValueError:
        raise FloorcallError(f"{option} takes year, month and day, as in 2026-03-06, not “{text}”") from None
