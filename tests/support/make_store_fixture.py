"""Writes the fixture stores of the present format version. In ``tests/``:

    uv run python -m support.make_store_fixture

Run it once for each new version. The fixtures of a version that has been released must never change.
"""

import shutil
from pathlib import Path

from msgspec.structs import asdict

from floorcall.cli.reading import rule_changes
from floorcall.grammar.source import ReadOptions
from floorcall.inputs.files import Upload
from floorcall.model.house_rules import HouseRules
from floorcall.model.stakes import RakeSchedule
from floorcall.store import Store, edits
from floorcall.store.book.entries import Decision
from floorcall.store.chips import parse_chip_value
from floorcall.store.importing.chip_values import value_imported_chips
from floorcall.store.importing.importer import import_files
from floorcall.store.importing.stored import find_hand
from floorcall.store.removing import remove_records
from floorcall.store.sealed import FORMAT_VERSION
from support.formats import SAMPLES
from support.stores import BO_WINS, CHECK_RAISE, night, room_hands


def fill_with_entries(store):
    """Something of everything that a store can hold."""
    typed = night(CHECK_RAISE, BO_WINS, "Ana juggles").replace("$", "")
    rules = rule_changes("no check-raise, deuces wild")
    report = import_files(store, [Upload("friday.txt", typed.encode())], None, rules)
    value_imported_chips(store, report, parse_chip_value("$0.50"))

    sheet = Upload("results.csv", b"Player,Buy-in,Cash-out\nAnnie,20,35\nBo,20,5\n")
    overlapping = [Upload(f"table-{n}.txt", room_hands([n, n + 1]).encode()) for n in (101, 102)]
    import_files(store, [sheet], ReadOptions(date="2026-03-13", currency="USD"))
    import_files(store, overlapping)

    remove_records(store, [find_hand(store, "103").ruling.hand.id])
    edits.merge_players(store, ["Ana", "Annie"])
    edits.decide(store, find_hand(store, "1").ruling.hand.id, Decision(accepted=True, note="Agreed"))


def fill_with_every_format(store):
    """And with every option and house rule, whose names the manifest keeps."""
    import_files(store, [Upload(f"{name}.txt", text.encode()) for name, text in SAMPLES.items()])
    options = ReadOptions(
        hero="Ana", currency="EUR", date="2026-03-20", day_first=True, decimal_comma=True, encoding="utf-8"
    )
    rules = asdict(HouseRules(rake=RakeSchedule()))
    import_files(store, [Upload("undated.txt", night(BO_WINS, date=None).encode())], options, rules)


def write(name, fill):
    folder = Path(__file__).parents[1] / "fixtures" / name
    shutil.rmtree(folder, ignore_errors=True)
    fill(Store(folder))
    shutil.rmtree(folder / ".readers", ignore_errors=True)
    for lock in folder.glob(".*.lock"):
        lock.unlink()
    # The checksums cover every byte, so Git must not convert line ends.
    (folder / ".gitattributes").write_text("* binary\n")


if __name__ == "__main__":
    write(f"store-v{FORMAT_VERSION}", fill_with_entries)
    write(f"store-v{FORMAT_VERSION}-every-format", fill_with_every_format)
