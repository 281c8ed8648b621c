"""The sample histories that ship with Floorcall."""

from pathlib import Path

from floorcall import sample_histories
from floorcall.grammar.source import ReadOptions
from floorcall.inputs.files import Upload
from floorcall.store import Store
from floorcall.store.importing.importer import ImportReport, import_files
from floorcall.store.progress import Progress

SAMPLES_PREFIX = "samples/"
"""Their names in a store begin with this, so that they can be removed together."""

_FOLDER = Path(sample_histories.__file__).parent
_TEXTBOOK = _FOLDER / "textbook-hands.txt"


def textbook_hands() -> str:
    return _TEXTBOOK.read_text(encoding="utf-8")


def import_samples(store: Store, progress: Progress | None = None) -> ImportReport:
    """The invented group's games. The textbook's players are strangers to that league, and stay out."""
    paths = sorted(
        path for path in _FOLDER.rglob("*") if path.suffix in (".txt", ".csv") and path != _TEXTBOOK
    )
    files = [
        Upload(SAMPLES_PREFIX + path.relative_to(_FOLDER).as_posix(), path.read_bytes()) for path in paths
    ]
    # The Poker Now log names no currency.
    return import_files(store, files, ReadOptions(currency="USD"), progress=progress)
