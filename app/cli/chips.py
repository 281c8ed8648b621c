"""``floorcall chips``: what a chip was worth."""

from typing import Annotated

import typer

from floorcall.cli.options import StoreOption
from floorcall.cli.output import plain, results
from floorcall.model.errors import FloorcallError

commands = typer.Typer()


@commands.command()
def chips(
    value: Annotated[
        str, typer.Argument(metavar="VALUE", help="'$0.05', '0.25 EUR', '1500 = $20', or none to forget it.")
    ],
    names: Annotated[
        list[str] | None, typer.Argument(metavar="SESSION", help="Default: the latest played in chips.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every session that is still in chips.")] = False,
    store: StoreOption = None,
) -> None:
    """Say what a chip was worth, so that a session is settled in money."""
    from floorcall.analytics.edits import value_chips
    from floorcall.analytics.sessions.catalog import Sessions
    from floorcall.analytics.sessions.chips import chip_value_text, parse_chip_value
    from floorcall.analytics.settling.results import nights
    from floorcall.analytics.store import Store
    from floorcall.model.money import money_text

    worth = None if value.casefold() == "none" else parse_chip_value(value)
    if names and every:
        raise FloorcallError("name some sessions or give --all, but not both")
    kept = Store(store)
    if not names:
        in_chips = [s for s in Sessions(kept.snapshot()).by_name.values() if s.takes_chip_value]
        chosen = [s for s in in_chips if not (worth and s.chip_value)] if every else in_chips[-1:]
        if not chosen:
            raise FloorcallError("no session is in chips. `floorcall sessions` lists them.")
        names = [session.name for session in chosen]

    valued = value_chips(kept, names, worth)
    for night in nights(Sessions(kept.snapshot()), valued):
        line = f"{night.session.name}: {chip_value_text(worth) if worth else 'back in chips'}"
        if worth and night.results:
            # A result in money shows at a glance whether the value is a hundred times out.
            top = night.results[0]
            line += f", so {top.player} won {money_text(top.net, night.currency)}"
        results.print(plain(line), soft_wrap=True)
