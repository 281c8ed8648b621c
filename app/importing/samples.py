"""The sample histories that ship with Floorcall."""

from pathlib import Path

from floorcall import sample_histories
from floorcall.analytics.store import Store
from floorcall.grammar.source import ReadOptions
from floorcall.importing.files import Upload
from floorcall.importing.importer import ImportReport, Progress, import_files

SAMPLES_PREFIX = "samples/"
"""Their names in a store begin with this, so that they can be removed together."""

_FOLDER = Path(sample_histories.__file__).parent


def import_samples(store: Store, progress: Progress | None = None) -> ImportReport:
    paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in (".txt", ".csv"))
    files = [
        Upload(SAMPLES_PREFIX + path.relative_to(_FOLDER).as_posix(), path.read_bytes()) for path in paths
    ]
    # The Poker Now log names no currency.
    return import_files(store, files, ReadOptions(currency="USD"), progress=progress)
