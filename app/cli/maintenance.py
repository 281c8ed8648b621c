"""``floorcall remove``, ``check`` and ``rebuild``."""

import os
from datetime import datetime
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import to_builtins

from floorcall.cli import reading
from floorcall.cli.options import JsonOption, StoreOption
from floorcall.cli.output import EXIT_BAD_INPUT, messages, plain, print_json, print_unreadable, results, table
from floorcall.model.errors import FloorcallError
from floorcall.model.text import counted, listed

if TYPE_CHECKING:
    from floorcall.analytics.store import Snapshot, Store
    from floorcall.analytics.store.manifest import KeptFile

commands = typer.Typer()


@commands.command()
def remove(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="An imported file, folder or zip, or a session.")
    ] = None,
    session: Annotated[
        str | None, typer.Option("--session", metavar="NAME", help="A session, whatever files are called.")
    ] = None,
    number: Annotated[
        int | None, typer.Option(metavar="N", help="One import, by its number in --list.")
    ] = None,
    list_only: Annotated[bool, typer.Option("--list", help="List the imports, and remove nothing.")] = False,
    folder: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """Take a file or a session out of the store. Your own files are not touched."""
    from floorcall.analytics.store import Store
    from floorcall.cli.progress import ProgressBar
    from floorcall.importing.upkeep import remove_files, remove_records

    if sum([name is not None, session is not None, number is not None, list_only]) != 1:
        raise FloorcallError("give one of: a file or session to remove, --session, --number or --list")
    if list_only:
        _list_imports(Store(folder).snapshot().manifest.files, as_json=as_json)
        return
    store = _existing_store(folder)
    files, session, ids = _what_to_remove(store.snapshot(), name, session, number)
    with ProgressBar("Removing") as bar:
        effect = (
            remove_files(store, [file.number for file in files], bar)
            if files
            else remove_records(store, ids, bar)
        )
    if as_json:
        removed = {"hands": effect.hands_removed, "movements": effect.movements_removed}
        print_json({"files": [file.name for file in files], "session": session, **removed})
        return
    what = session or (files[0].name if len(files) == 1 else counted(len(files), "file"))
    gone = reading.contents(effect.hands_removed, effect.movements_removed)
    said = f"Removed {what}, and with it {gone}." if gone else f"Removed {what}."
    if files and effect.hands_removed < max(file.hands - len(file.withdrawn) for file in files):
        said += " Hands that another file also holds stay."
    results.print(plain(said), soft_wrap=True)


@commands.command()
def check(folder: StoreOption = None, as_json: JsonOption = False) -> None:
    """Verify the store, and name any damaged file."""
    from floorcall.analytics.store import Store, checking

    store = Store(folder)
    health = checking.check(store.folder)
    if as_json:
        damaged = [
            {"file": str(damage.path), "message": f"{damage.fault}; {damage.remedy}"}
            for damage in health.damage
        ]
        print_json(
            {"store": str(store.path), "files": health.files, "hands": health.hands, "damaged": damaged}
        )
    elif health.damage:
        for damage in health.damage:
            results.print(plain("damaged", "bold red") + plain(f": {damage}"), soft_wrap=True)
    elif health.files:
        holds = f"{counted(health.hands or 0, 'hand')} from {counted(health.files, 'file')}"
        results.print(plain(f"The store in {store.path} is sound: {holds}."), soft_wrap=True)
    else:
        results.print(plain(f"Nothing is stored in {store.path}."), soft_wrap=True)
    if health.damage:
        raise typer.Exit(EXIT_BAD_INPUT)


@commands.command()
def rebuild(
    rules: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help='House rules in place of those given at import; "" for none.'),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="Apply --rules to this file or folder alone.")
    ] = None,
    drop_damaged: Annotated[
        bool, typer.Option("--drop-damaged", help="Give up the files whose kept text is damaged.")
    ] = False,
    workers: reading.WorkersOption = None,
    folder: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """Read and referee every stored file again. Merges, chip values and accepted rulings stay."""
    from floorcall.cli.progress import ProgressBar
    from floorcall.importing import upkeep

    if only and rules is None:
        raise FloorcallError("--only says where --rules applies; give both")
    changes = None if rules is None else reading.rule_changes(rules)
    store = _existing_store(folder)
    with ProgressBar("Rebuilding") as bar:
        rebuilt = upkeep.rebuild(
            store, changes, only=only or (), drop_damaged=drop_damaged, workers=workers, progress=bar
        )
    print_unreadable(rebuilt.unreadable)
    if rebuilt.dropped:
        messages.print(
            plain(f"Gave up {listed(rebuilt.dropped)}; import again what you still have."), soft_wrap=True
        )
    if as_json:
        print_json(to_builtins(rebuilt))
    else:
        holds = reading.contents(rebuilt.hands, rebuilt.movements) or "no hands"
        illegal = f" {counted(rebuilt.illegal, 'hand')} broke a rule." if rebuilt.illegal else ""
        results.print(
            plain(f"Rebuilt {holds} from {counted(rebuilt.files, 'file')}.{illegal}"), soft_wrap=True
        )


def _existing_store(folder: Path | None) -> "Store":
    from floorcall.analytics.store import Store

    store = Store(folder)
    if store.folder.is_vacant():
        raise FloorcallError(f"there is no store in {store.path}; “floorcall import” makes one")
    return store


def _what_to_remove(
    snapshot: "Snapshot", name: str | None, session: str | None, number: int | None
) -> "tuple[list[KeptFile], str | None, list[str]]":
    """Either files, or a session's name and the ids in it."""
    from floorcall.analytics.sessions.catalog import Sessions
    from floorcall.importing.upkeep import files_called

    if number is not None:
        if files := [file for file in snapshot.manifest.files if file.number == number]:
            return files, None, []
        raise FloorcallError(f"there is no import number {number}; see “floorcall remove --list”")
    if name is not None and (files := files_called(snapshot.manifest.files, name)):
        return _unambiguous(files, name), None, []
    if name and os.path.lexists(name):
        raise FloorcallError(f"nothing was imported from “{name}”; see “floorcall remove --list”")
    sessions = Sessions(snapshot)
    try:
        found = sessions.find(session or name or "")
    except FloorcallError as error:
        if session is not None:
            raise
        raise FloorcallError(f"no imported file is called “{name}”, and {error}") from None
    return [], found, sessions.record_ids(found)


def _unambiguous(files: "list[KeptFile]", name: str) -> "list[KeptFile]":
    """A folder means all that it held, but one file's name must not take other nights along."""
    from floorcall.importing.earlier import base_name

    if len(files) > 1 and all(base_name(file.origin) == base_name(name) for file in files):
        choices = "".join(
            f"\n  --number {file.number}  {file.name}, imported {_when(file)}, "
            f"{reading.contents(file.hands, file.movements) or 'nothing readable'}"
            for file in files
        )
        raise FloorcallError(f"{len(files)} imports are called “{name}”; choose one:{choices}")
    return files


def _list_imports(files: "tuple[KeptFile, ...]", *, as_json: bool) -> None:
    if as_json:
        imports = [
            {
                "number": file.number,
                "file": file.name,
                "imported_at": file.imported_at,
                "hands": file.hands,
                "movements": file.movements,
                "unreadable": to_builtins(file.unreadable),
            }
            for file in files
        ]
        print_json({"imports": imports})
        return
    grid = table("Imports", ["No.", "File", "Imported"], ["Hands", "Money\nlines", "Unread"])
    for file in files:
        counts = (f"{count:,}" for count in (file.hands, file.movements, len(file.unreadable)))
        grid.add_row(str(file.number), plain(_short(file.name)), _when(file), *counts)
    results.print(grid if files else plain("Nothing has been imported."))


def _short(name: str) -> str:
    path = PurePath(name)
    return name if len(path.parts) <= 2 else str(PurePath("…", *path.parts[-2:]))


def _when(file: "KeptFile") -> str:
    return f"{datetime.fromisoformat(file.imported_at).astimezone():%Y-%m-%d %H:%M}"
