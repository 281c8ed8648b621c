"""``floorcall players``: who is who."""

from typing import Annotated

import typer

from floorcall.cli.options import JsonOption, StoreOption, refuse_early_options
from floorcall.cli.output import messages, plain, print_json, results, table
from floorcall.model.text import counted, listed

_MOST_LISTED = 50

commands = typer.Typer()
players = typer.Typer()
commands.add_typer(players, name="players")

PlayerArgument = Annotated[str, typer.Argument(metavar="PLAYER", help="A name, nickname or room id.")]
NameOption = Annotated[str | None, typer.Option("--as", metavar="NAME", help="The name to go by.")]


@players.callback(invoke_without_command=True)
def list_players(
    context: typer.Context,
    everyone: Annotated[bool, typer.Option("--all", help="List everyone, however many.")] = False,
    store: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """List, merge, rename and split players."""
    if context.invoked_subcommand:
        return refuse_early_options(context)
    from floorcall.analytics.people.identities import Identities
    from floorcall.analytics.store import Store

    people = sorted(Identities(Store(store).snapshot()).people.values(), key=lambda person: -person.hands)
    if as_json:
        rows = [
            {
                "player": person.name,
                "nicknames": person.nicknames,
                "ids": person.ids,
                "hands": person.hands,
                "last_seen": person.last_seen and person.last_seen.date().isoformat(),
            }
            for person in people
        ]
        return print_json({"players": rows})
    if not people:
        return messages.print("No players yet: `floorcall import` a night first.")
    shown = people if everyone else people[:_MOST_LISTED]
    grid = table(
        counted(len(people), "player"), ["Player", "Also known as", "Room ids", "Last seen"], ["Hands"]
    )
    for person in shown:
        others = ", ".join(nickname for nickname in person.nicknames if nickname != person.name)
        seen = str(person.last_seen.date()) if person.last_seen else ""
        grid.add_row(*map(plain, (person.name, others, " ".join(person.ids), seen, f"{person.hands:,}")))
    results.print(grid)
    if len(shown) < len(people):
        messages.print(f"These are the {len(shown)} with most hands; --all lists everyone.")
    return None


@players.command()
def suggest(store: StoreOption = None, as_json: JsonOption = False) -> None:
    """Show who may be one person, and why."""
    from floorcall.analytics.people.identities import Identities
    from floorcall.analytics.people.suggestions import suggest_merges
    from floorcall.analytics.store import Store

    suggestions = suggest_merges(Identities(Store(store).snapshot()))
    if as_json:
        print_json(
            {"suggestions": [{"players": [s.keep, s.merge], "evidence": s.evidence} for s in suggestions]}
        )
    elif not suggestions:
        results.print("Nobody looks like anyone else.")
    else:
        grid = table("Perhaps one person", ["Player", "And", "Evidence"])
        for suggestion in suggestions:
            grid.add_row(*map(plain, (suggestion.keep, suggestion.merge, "; ".join(suggestion.evidence))))
        results.print(grid)
        messages.print(
            "No pair was ever at the table together. To join one: floorcall players merge NAME OTHER"
        )


@players.command()
def merge(
    player: PlayerArgument,
    others: Annotated[list[str], typer.Argument(metavar="OTHER", help="Who else is that player.")],
    name: NameOption = None,
    store: StoreOption = None,
) -> None:
    """Make several players one person, in all history, under the first name."""
    from floorcall.analytics.edits import merge_players
    from floorcall.analytics.store import Store

    merged = merge_players(Store(store), [player, *others], name)
    results.print(plain(f"{listed([player, *others])} are now one player, {merged}."), soft_wrap=True)


@players.command()
def rename(
    player: PlayerArgument,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The name to go by.")],
    store: StoreOption = None,
) -> None:
    """Change the name that a player goes by."""
    from floorcall.analytics.edits import rename_player
    from floorcall.analytics.store import Store

    rename_player(Store(store), player, name)
    results.print(plain(f"{player} is now {name}."), soft_wrap=True)


@players.command()
def split(
    player: PlayerArgument,
    parts: Annotated[
        list[str] | None, typer.Argument(metavar="NICKNAME_OR_ID", help="What is someone else.")
    ] = None,
    name: NameOption = None,
    store: StoreOption = None,
) -> None:
    """Undo a player's merges, or make some of their nicknames or ids someone else."""
    from floorcall.analytics.edits import split_player
    from floorcall.analytics.store import Store

    names = split_player(Store(store), player, parts or (), name)
    results.print(plain(f"{player} is now {listed(names)}."), soft_wrap=True)
