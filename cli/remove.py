"""``floorcall remove``."""

import os
from collections.abc import Sequence
from datetime import datetime
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import to_builtins

from floorcall.cli.importing import contents
from floorcall.cli.maintenance import existing_store
from floorcall.cli.options import JsonOption, StoreOption
from floorcall.model.errors import FloorcallError
from floorcall.model.text import base_name, counted
from floorcall.reports.terminal.output import plain, print_json, results, table

if TYPE_CHECKING:
    from floorcall.store import Store
    from floorcall.store.comparison import Effect
    from floorcall.store.manifest import KeptFile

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
    from floorcall.store import Store

    if sum([name is not None, session is not None, number is not None, list_only]) != 1:
        raise FloorcallError("give one of: a file or session to remove, --session, --number or --list")
    if list_only:
        _list_imports(Store(folder).folder.manifest().files, as_json=as_json)
        return
    store = existing_store(folder)
    imports = store.folder.manifest().files
    if number is not None:
        _remove_files(store, [_numbered(imports, number)], as_json=as_json)
    elif name is not None and (files := _called(imports, name)):
        _remove_files(store, files, as_json=as_json)
    else:
        _remove_session(store, session or name or "", may_be_file=session is None, as_json=as_json)


def _numbered(imports: Sequence["KeptFile"], number: int) -> "KeptFile":
    for file in imports:
        if file.number == number:
            return file
    raise FloorcallError(f"there is no import number {number}; see “floorcall remove --list”")


def _called(imports: Sequence["KeptFile"], name: str) -> list["KeptFile"]:
    """A folder means all that it held, but one file's name must not take other nights along."""
    from floorcall.store.importing.kept_files import files_called

    files = files_called(imports, name)
    if not files and os.path.lexists(name):
        raise FloorcallError(f"nothing was imported from “{name}”; see “floorcall remove --list”")
    if len(files) > 1 and all(base_name(file.origin) == base_name(name) for file in files):
        choices = "".join(
            f"\n  --number {file.number}  {file.name}, imported {_when(file)}, "
            f"{contents(file.hands, file.movements) or 'nothing readable'}"
            for file in files
        )
        raise FloorcallError(f"{len(files)} imports are called “{name}”; choose one:{choices}")
    return files


def _remove_files(store: "Store", files: list["KeptFile"], *, as_json: bool) -> None:
    from floorcall.cli.progress import ProgressBar
    from floorcall.store.importing.removing import remove_files

    with ProgressBar("Removing") as bar:
        effect = remove_files(store, [file.number for file in files], bar)
    if as_json:
        print_json(_document(effect, removed=[file.name for file in files]))
        return
    said = _summary(files[0].name if len(files) == 1 else counted(len(files), "file"), effect)
    if effect.hands_removed < max(file.hands - len(file.withdrawn) for file in files):
        said += " Hands that another file also holds stay."
    results.print(plain(said), soft_wrap=True)


def _remove_session(store: "Store", name: str, *, may_be_file: bool, as_json: bool) -> None:
    from floorcall.cli.progress import ProgressBar
    from floorcall.store.importing.removing import remove_records
    from floorcall.store.sessions import Sessions

    sessions = Sessions(store.snapshot())
    try:
        session = sessions.find(name)
    except FloorcallError as error:
        if may_be_file:
            raise FloorcallError(f"no imported file is called “{name}”, and {error}") from None
        raise
    ids = sessions.record_ids(session)
    del sessions  # Its lease would keep the removed text on disk until the next write.
    with ProgressBar("Removing") as bar:
        effect = remove_records(store, ids, bar)
    if as_json:
        print_json(_document(effect, removed=[session]))
    else:
        results.print(plain(_summary(session, effect)), soft_wrap=True)


def _document(effect: "Effect", removed: list[str]) -> dict[str, object]:
    return {"removed": removed, "hands": effect.hands_removed, "movements": effect.movements_removed}


def _summary(what: str, effect: "Effect") -> str:
    gone = contents(effect.hands_removed, effect.movements_removed)
    return f"Removed {what}, and with it {gone}." if gone else f"Removed {what}."


def _list_imports(files: Sequence["KeptFile"], *, as_json: bool) -> None:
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
