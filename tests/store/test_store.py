"""Snapshots, compaction, damage, rebuilding and refusals."""

import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from floorcall.model.errors import FloorcallError
from floorcall.store import Store
from floorcall.store.checking import check
from floorcall.store.importing.importer import import_files
from floorcall.store.rebuilding import rebuild
from floorcall.store.removing import remove_files
from floorcall.store.tables import segments
from support.needs import shared
from support.stores import ANA_WINS, CHECK_RAISE, night, room_hands

ENTERED = {"name:ana": "Ana"}


def enter(store, people=ENTERED):
    with store.changing() as change:
        change.entries.people |= people
        change.commit("Named")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    # Half of a small SQLite file is unused, and damage there harms nothing.
    data[data.rindex(b"Named") if path.suffix == ".sqlite" else len(data) // 2] ^= 1
    path.write_bytes(data)


DAMAGE = pytest.mark.parametrize(
    "spoil",
    [flip_a_bit, lambda path: path.write_bytes(path.read_bytes()[:15]), lambda path: path.unlink()],
    ids=["a bit flipped", "cut short", "deleted"],
)


def test_a_store_that_is_not_there_reads_as_empty_and_is_not_made(desk):
    assert desk.numbers() == []
    assert not desk.store.path.exists()


def test_the_version_changes_with_every_write(desk):
    versions = [desk.store.version()]
    desk.add("a.txt", room_hands([1]))
    versions.append(desk.store.version())
    enter(desk.store)
    versions.append(desk.store.snapshot().version)
    assert versions[-1] == desk.store.version()
    assert len(set(versions)) == 3


def test_entries_made_at_once_all_land(desk):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda name: enter(desk.store, {name: name}), "abcdefgh"))
    assert sorted(desk.store.snapshot().entries.people) == list("abcdefgh")


def test_a_snapshot_keeps_its_files_and_then_lets_them_go(desk):
    desk.add("a.txt", room_hands([1, 2]))
    snapshot = desk.store.snapshot()
    remove_files(desk.store, [1])
    assert snapshot.table("hands").collect().height == 2
    del snapshot
    rebuild(desk.store)
    assert desk.stored_files("*.parquet") == []


def test_many_small_imports_are_compacted(desk):
    for number in range(20):
        desk.add(f"{number}.txt", room_hands([number]))
    assert desk.numbers() == list(range(20))
    assert len(desk.stored_files("*.hands.parquet")) <= segments.MOST_SMALL_SEGMENTS


def test_overlaps_are_found_across_segments_and_parts(desk, monkeypatch):
    monkeypatch.setattr("floorcall.inputs.sources.PART_LENGTH", 1500)
    monkeypatch.setattr(segments, "SEGMENT_RECORDS", 8)
    monkeypatch.setattr(segments, "_RECORDS_PER_CONVERSION", 4)
    desk.add("a.txt", room_hands([*range(30), 3]))
    desk.add("b.txt", room_hands(range(20, 40)))
    assert (desk.numbers(), desk.nets()["Ana"]) == (list(range(40)), 120)
    remove_files(desk.store, [1])
    assert (desk.numbers(), desk.nets()["Ana"]) == (list(range(20, 40)), 60)


@DAMAGE
@pytest.mark.parametrize(
    "name",
    [
        "*.players.parquet",
        "*.copies.parquet",
        "manifest.json",
        "*.overrides.parquet",
        "book.sqlite",
        "backup.sqlite",
    ],
)
def test_check_names_a_damaged_file_and_rebuild_restores_it(desk, name, spoil):
    desk.save("a.txt", night(ANA_WINS, CHECK_RAISE))
    desk.save("b.txt", room_hands([1, 2]))
    desk.save("c.txt", room_hands([2, 3]))
    import_files(desk.store, [desk.folder], None, {"check_raise": False})
    enter(desk.store)
    tables, [path] = desk.tables(), desk.stored_files(name)
    spoil(path)
    assert [damage.path for damage in check(desk.store).damage] == [path]
    rebuild(desk.store)
    assert (desk.tables(), desk.store.snapshot().entries.people, check(desk.store).damage) == (
        tables,
        ENTERED,
        [],
    )


@DAMAGE
def test_a_query_names_a_damaged_table(desk, spoil):
    desk.add("a.txt", room_hands([1]))
    spoil(*desk.stored_files("*.players.parquet"))
    with pytest.raises(FloorcallError, match=r"players\.parquet.*rebuild"):
        desk.nets()


def spoil_the_text(desk, *books):
    text = desk.kept_bytes()[0]
    for book in books:
        book.path.write_bytes(book.path.read_bytes().replace(text, text[::-1]))


def test_text_that_is_damaged_in_the_book_comes_back_from_the_backup(desk):
    desk.add("a.txt", night(ANA_WINS))
    spoil_the_text(desk, desk.store.folder.book)
    desk.add("b.txt", room_hands([2]))
    assert [damage.path for damage in check(desk.store).damage] == [desk.store.folder.book.path]
    assert (rebuild(desk.store).hands, check(desk.store).damage) == (2, [])


def test_text_that_is_lost_from_both_stops_a_rebuild_until_its_file_is_imported_again(desk):
    desk.add("a.txt", night(ANA_WINS))
    spoil_the_text(desk, desk.store.folder.book, desk.store.folder.backup)
    with pytest.raises(FloorcallError, match=r"import .*a\.txt again"):
        rebuild(desk.store)
    assert "has lost the text" in str(*check(desk.store).damage)
    assert desk.numbers() == [1]
    desk.add("a.txt", night(ANA_WINS))
    assert check(desk.store).damage == []


def test_damaged_text_can_be_given_up(desk):
    desk.add("a.txt", room_hands([1]))
    spoil_the_text(desk, desk.store.folder.book, desk.store.folder.backup)
    desk.add("b.txt", room_hands([2]))
    assert rebuild(desk.store, drop_damaged=True).dropped == [str(desk.folder / "a.txt")]
    assert desk.numbers() == [2]


@pytest.mark.parametrize("seed", range(20))
def test_damage_anywhere_in_the_book_is_harmless_or_named_and_mended(desk, seed):
    desk.add("a.txt", night(ANA_WINS, CHECK_RAISE))
    path, chance = desk.store.folder.book.path, random.Random(seed)
    data = bytearray(path.read_bytes())
    data[chance.choice([place for place, byte in enumerate(data) if byte])] ^= 1 << chance.randrange(8)
    path.write_bytes(data)
    if damage := check(desk.store).damage:
        assert [it.path for it in damage] == [path]
        rebuild(desk.store)
    assert (desk.numbers(), rebuild(desk.store).hands, check(desk.store).damage) == ([1, 2], 2, [])


def test_a_book_whose_two_copies_are_damaged_is_never_overwritten(desk):
    enter(desk.store)
    for path in desk.stored_files("*.sqlite"):
        flip_a_bit(path)
    before = contents(desk.store.path)
    with pytest.raises(FloorcallError, match=r"book\.sqlite is damaged"):
        enter(desk.store)
    with pytest.raises(FloorcallError, match=r"book\.sqlite.*backup of your own"):
        rebuild(desk.store)
    assert contents(desk.store.path) == before


def test_a_book_put_back_from_an_old_copy_costs_no_later_import(desk):
    desk.add("a.txt", room_hands([1]))
    path = desk.store.folder.book.path
    old_copy = path.read_bytes()
    desk.add("b.txt", room_hands([2]))
    path.write_bytes(old_copy)
    with pytest.raises(FloorcallError, match="older than backup"):
        desk.add("c.txt", room_hands([3]))
    assert [damage.path for damage in check(desk.store).damage] == [path]
    assert rebuild(desk.store).hands == 2


def test_the_tables_can_be_deleted_and_rebuilt(desk):
    desk.add("a.txt", night(ANA_WINS))
    desk.add("a.txt", night(CHECK_RAISE))
    tables = desk.tables()
    shutil.rmtree(desk.store.path / "tables")
    rebuild(desk.store)
    assert desk.tables() == tables


def test_rebuild_changes_the_rules_of_the_files_named(desk):
    desk.add("a.txt", night(CHECK_RAISE))
    desk.add("b.txt", night(CHECK_RAISE, date="2026-03-13"))
    assert rebuild(desk.store, {"check_raise": False}, only=["b.txt"]).illegal == 1
    assert rebuild(desk.store).illegal == 1
    assert rebuild(desk.store, {}).illegal == 0


def test_a_copy_of_the_folder_is_a_whole_store(desk, tmp_path):
    desk.add("a.txt", room_hands([1, 2]))
    copy = shutil.copytree(desk.store.path, tmp_path / "back [up]")
    shutil.rmtree(desk.store.path)
    shutil.rmtree(desk.folder)
    desk.store = Store(copy)
    assert (desk.numbers(), rebuild(desk.store).hands) == ([1, 2], 2)


def every_use(store):
    return [
        store.snapshot,
        lambda: enter(store),
        lambda: import_files(store, []),
        lambda: rebuild(store),
        lambda: remove_files(store, [1]),
        lambda: check(store),
    ]


def test_a_newer_store_is_refused_untouched(desk):
    desk.add("a.txt", room_hands([1]))
    desk.store.folder.marker.write_text(json.dumps({"format_version": 99}))
    before = contents(desk.store.path)
    for use in every_use(desk.store):
        with pytest.raises(FloorcallError, match="version 99"):
            use()
    assert contents(desk.store.path) == before


def test_a_house_rule_from_a_later_release_stops_a_rebuild(desk):
    desk.add("a.txt", night(ANA_WINS))
    with desk.store.changing() as change:
        change.entries.files[1] = replace(change.entries.files[1], rules={"kill_pot": True})
        change.commit("Changed the house rules")
    with pytest.raises(FloorcallError, match="upgrade Floorcall"):
        rebuild(desk.store)
    assert desk.numbers() == [1]


@pytest.mark.parametrize("name", ["tables/mine.parquet", "manifest.json"])
def test_a_folder_that_is_not_a_store_is_refused_untouched(desk, name):
    desk.save(name, '{"name": "my web app"}')
    before = contents(desk.folder)
    for use in every_use(Store(desk.folder)):
        with pytest.raises(FloorcallError, match="not a Floorcall store"):
            use()
    assert contents(desk.folder) == before


def test_a_store_inside_the_imported_folder_is_left_out(desk):
    desk.save("a.txt", room_hands([1]))
    report = import_files(Store(desk.folder / "store"), [desk.folder])
    assert [notice.message for notice in report.notices] == ["the store itself"]


def test_real_hands_take_under_half_the_size_of_their_text(desk):
    corpus = shared("corpus", "pokerstars-bulk")
    import_files(desk.store, [corpus])
    text = sum(path.stat().st_size for path in corpus.glob("*.txt"))
    assert sum(path.stat().st_size for path in desk.stored_files()) < text / 2
