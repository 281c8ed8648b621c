"""The store: Parquet tables, the text they came from, and what users enter. Polars loads on first use."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from floorcall.model.errors import FloorcallError
from floorcall.model.text import printable
from floorcall.store.folder import Folder
from floorcall.store.snapshot import Snapshot
from floorcall.store.user_data import UserData

__all__ = ["Snapshot", "Store"]


class Store:
    """Nothing is created until something is written. A store that is not there yet reads as empty."""

    def __init__(self, folder: str | Path | None = None) -> None:
        chosen = folder or os.environ.get("FLOORCALL_STORE") or _default_folder()
        self.path = Path(chosen).expanduser().absolute()
        if printable(str(self.path)) != str(self.path):  # Polars cannot open a path that is not text.
            raise FloorcallError(f"the store's path, {self.path}, is not readable text; give --store another")
        self.folder = Folder(self.path)

    def version(self) -> str:
        """Cheap, and different after any write."""
        return self.folder.version()

    def snapshot(self) -> Snapshot:
        return Snapshot(self.folder)

    def user_data(self) -> UserData:
        self.folder.manifest()  # Refuses a newer store.
        return self.folder.user_data()

    def change_user_data(self, change: Callable[[UserData], UserData]) -> UserData:
        """Applies ``change`` to the latest data, with no other change in between."""
        return self.folder.change_user_data(change)


def _default_folder() -> Path:
    return platformdirs.user_data_path("floorcall", appauthor=False) / "store"
