"""Snapshots, compaction, damage, rebuilding and refusals."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from floorcall.model.errors import FloorcallError
from floorcall.store import Store
from floorcall.store.book.entries import ChipValue, Decision, UserData
from floorcall.store.checking import check
from floorcall.store.importing.importer import import_files
from floorcall.store.rebuilding import rebuild
from floorcall.store.removing import remove_files
from floorcall.store.tables import segments
from support.needs import shared
from support.stores import ANA_WINS, CHECK_RAISE, night, room_hands

ENTERED = UserData(
    people={"a": "Ana"}, chip_values={"k": ChipValue(100, "USD")}, decisions={"h": Decision(True)}
)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


DAMAGE = pytest.mark.parametrize(
    "spoil",
    [flip_a_bit, lambda path: path.write_bytes(path.read_bytes()[:20]), lambda path: path.unlink()],
    ids=["a bit flipped", "cut short", "deleted"],
)


def test_a_store_that_is_not_there_reads_as_empty_and_is_not_made(desk):
    assert desk.numbers() == []
    assert not desk.store.path.exists()


def test_the_version_changes_with_every_write(desk):
    versions = [desk.store.version()]
    desk.add("a.txt", room_hands([1]))
    versions.append(desk.store.version())
    desk.store.change_user_data(lambda _: ENTERED)
    versions.append(desk.store.snapshot().version)
    assert versions[-1] == desk.store.version()
    assert len(set(versions)) == 3


def test_entries_made_at_once_all_land(desk):
    def enter(name):
        desk.store.change_user_data(lambda data: replace(data, people={**data.people, name: name}))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(enter, "abcdefgh"))
    assert sorted(desk.store.user_data().people) == list("abcdefgh")


def test_a_snapshot_keeps_its_files_and_then_lets_them_go(desk):
    desk.add("a.txt", room_hands([1, 2]))
    snapshot = desk.store.snapshot()
    remove_files(desk.store, [1])
    assert snapshot.table("hands").collect().height == 2
    del snapshot
    rebuild(desk.store)
    assert desk.stored_files("*.parquet") == desk.stored_files("*.gz") == []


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
        "manifest.spare.json",
        "user.json",
        "user.spare.json",
    ],
)
def test_check_names_a_damaged_file_and_rebuild_restores_it(desk, name, spoil):
    desk.add("a.txt", night(ANA_WINS, CHECK_RAISE), None, {"check_raise": False})
    desk.store.change_user_data(lambda _: ENTERED)
    tables, [path] = desk.tables(), desk.stored_files(name)
    spoil(path)
    assert [damage.path for damage in check(desk.store).damage] == [path]
    rebuild(desk.store)
    assert (desk.tables(), desk.store.user_data(), check(desk.store).damage) == (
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


@DAMAGE
def test_damaged_text_stops_a_rebuild_until_its_file_is_imported_again(desk, spoil):
    desk.add("a.txt", night(ANA_WINS))
    [pack] = desk.stored_files("*.gz")
    spoil(pack)
    assert [damage.path for damage in check(desk.store).damage] == [pack]
    with pytest.raises(FloorcallError, match=r"import .*a\.txt again"):
        rebuild(desk.store)
    assert desk.numbers() == [1]
    desk.add("a.txt", night(ANA_WINS))
    assert check(desk.store).damage == []


def test_damaged_text_can_be_given_up(desk):
    desk.add("a.txt", room_hands([1]))
    flip_a_bit(*desk.stored_files("*.gz"))
    desk.add("b.txt", room_hands([2]))
    assert rebuild(desk.store, drop_damaged=True).dropped == [str(desk.folder / "a.txt")]
    assert desk.numbers() == [2]


def test_entries_whose_two_copies_are_damaged_are_never_overwritten(desk):
    desk.store.change_user_data(lambda _: ENTERED)
    for path in desk.stored_files("user.*"):
        flip_a_bit(path)
    for use in (lambda: desk.store.change_user_data(lambda data: data), lambda: rebuild(desk.store)):
        with pytest.raises(FloorcallError, match=r"user\.json.*backup"):
            use()


def test_a_store_that_lost_both_manifests_keeps_its_text(desk):
    desk.add("a.txt", room_hands([1]))
    for path in desk.stored_files("manifest.*"):
        path.unlink()
    for use in (lambda: desk.add("b.txt", room_hands([2])), lambda: rebuild(desk.store)):
        with pytest.raises(FloorcallError, match=r"manifest\.json is missing.*backup"):
            use()
    assert len(desk.stored_files("*.gz")) == 1


def test_a_manifest_put_back_from_a_backup_costs_no_later_import(desk):
    desk.add("a.txt", room_hands([1]))
    path = desk.store.folder.manifest_file.path
    backup = path.read_bytes()
    desk.add("b.txt", room_hands([2]))
    path.write_bytes(backup)
    with pytest.raises(FloorcallError, match="older than its spare"):
        desk.add("c.txt", room_hands([3]))
    assert [damage.path for damage in check(desk.store).damage] == [path]
    assert rebuild(desk.store).hands == 2


def test_line_ends_changed_on_the_way_to_windows_are_no_damage(desk):
    desk.add("a.txt", room_hands([1]))
    desk.store.change_user_data(lambda _: ENTERED)
    for path in desk.stored_files("*.json"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert (check(desk.store).damage, desk.store.user_data()) == ([], ENTERED)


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
        lambda: store.change_user_data(lambda data: data),
        lambda: import_files(store, []),
        lambda: rebuild(store),
        lambda: remove_files(store, [1]),
        lambda: check(store),
    ]


def test_a_newer_store_is_refused_untouched(desk):
    desk.add("a.txt", room_hands([1]))
    desk.store.folder.manifest_file.path.write_text(json.dumps({"format_version": 99}))
    before = contents(desk.store.path)
    for use in every_use(desk.store):
        with pytest.raises(FloorcallError, match="version 99"):
            use()
    assert contents(desk.store.path) == before


def test_a_house_rule_from_a_later_release_stops_a_rebuild(desk):
    desk.add("a.txt", night(ANA_WINS))
    manifest = desk.store.folder.manifest()
    desk.store.folder.commit(replace(manifest, files=(replace(imports[0], rules={"kill_pot": True}),)))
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
