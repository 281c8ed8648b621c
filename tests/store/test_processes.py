"""Nothing is lost, whatever happens to a real process."""

import os
import random
import signal
import subprocess
import sys
import textwrap
import time

import pytest

from floorcall.model.errors import FloorcallError
from floorcall.store import Store
from floorcall.store.checking import check
from floorcall.store.importing import workers
from floorcall.store.importing.importer import import_files
from floorcall.store.progress import Progress
from support.stores import room_hands

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")

CUT_OFF = room_hands([1, 2]).rpartition("Bo: folds")[0]


def python(script, *arguments):
    return [sys.executable, "-c", textwrap.dedent(script), *map(str, arguments)]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def start_a_long_import(desk, **options):
    desk.add("a.txt", room_hands([1]))
    path, tables = desk.save("long.txt", room_hands(range(20_000))), len(desk.stored_files("*.parquet"))
    script = """
        from floorcall.cli import main
        from floorcall.store.tables import segments

        segments.SEGMENT_RECORDS = 1  # So that the import shows on disk long before its end.
        main()
    """
    command = python(script, "import", path, "--workers", 2, "--store", desk.store.path)
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
    wait_until(lambda: len(desk.stored_files("*.parquet")) > tables)
    return process


@posix_only
def test_the_disk_holds_the_old_store_or_the_new_at_every_step_of_an_import(desk, tmp_path):
    """A kill leaves the folder as it was at that moment, so copy it before every operation on it."""
    desk.add("a.txt", CUT_OFF)
    path, moments = desk.save("a.txt", room_hands([1, 2, 3])), tmp_path / "moments"
    script = """
        import itertools, os, sqlite3, subprocess, sys
        from floorcall.store import Store
        from floorcall.store.importing.importer import import_files

        store, path, moments = sys.argv[1:]
        steps, copying = itertools.count(), False

        def copy_the_store(event, arguments):
            global copying
            changes = event in ("os.rename", "os.remove") or (event == "open" and arguments[1] == "w")
            if changes and not copying and str(arguments[0]).startswith(store):
                copying = True
                # In another process, since closing a file here would drop SQLite's locks on it.
                subprocess.run(["cp", "-R", store, f"{moments}/{next(steps)}"])
                copying = False

        def connect(*arguments, connect=sqlite3.connect, **options):
            database = connect(*arguments, **options)
            database.set_trace_callback(
                lambda sql: sql.startswith(("SELECT", "PRAGMA")) or copy_the_store("os.remove", [store])
            )
            return database

        os.mkdir(moments)
        sqlite3.connect = connect
        sys.addaudithook(copy_the_store)
        import_files(Store(store), [path])
    """
    subprocess.run(python(script, desk.store.path, path, moments), check=True)
    winnings = set()
    for moment in moments.iterdir():
        desk.store = Store(moment)
        assert check(desk.store).damage == []
        winnings.add(desk.nets()["Ana"])
        import_files(desk.store, [path])
        assert (desk.nets()["Ana"], len(desk.kept_bytes())) == (9, 2)
    assert winnings == {3, 9}


def test_a_killed_import_leaves_no_worker_no_lock_and_no_trace(desk):
    process = start_a_long_import(desk)
    process.kill()
    process.communicate(timeout=60)  # Returns only once the workers, which share these pipes, are gone too.
    assert desk.numbers() == [1]
    desk.add("b.txt", room_hands([2]))
    assert (desk.numbers(), len(desk.kept_bytes()), len(desk.stored_files("*.hands.parquet"))) == (
        [1, 2],
        2,
        2,
    )


@posix_only
def test_ctrl_c_leaves_the_store_as_it_was(desk):
    process = start_a_long_import(
        desk, start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in errors
    assert (desk.numbers(), len(desk.kept_bytes()), len(desk.stored_files("*.hands.parquet"))) == ([1], 1, 1)


@posix_only
@pytest.mark.parametrize("room", [100, 5_000, 24_000], ids=["none", "little", "too little for the book"])
def test_a_full_disk_is_reported_and_leaves_the_store_as_it_was(desk, room):
    import resource

    chat = "".join(f'Ana said, "{random.Random(line).randbytes(200).hex()}"\n' for line in range(200))
    desk.add("a.txt", room_hands([1]))
    before, path = (
        desk.stored_files(),
        desk.save("b.txt", room_hands([2, 3]).replace("Bo: folds\n", "Bo: folds\n" + chat)),
    )
    full = desk.run(
        "import", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert full.returncode == 2
    assert "cannot write to the store" in full.stderr
    assert desk.stored_files() == before
    assert import_files(desk.store, [path]).imported == 2


def test_two_imports_at_once_both_land(desk):
    paths = [desk.save(f"{first}.txt", room_hands(range(first, first + 300))) for first in (0, 200)]
    processes = [subprocess.Popen(desk.command("import", path)) for path in paths]
    assert [process.wait(120) for process in processes] == [0, 0]
    assert desk.numbers() == list(range(500))


def test_a_reader_sees_whole_imports_throughout_compaction(desk):
    paths = [desk.save(f"{n}.txt", room_hands([2 * n, 2 * n + 1])) for n in range(20)]
    script = """
        import sys
        from floorcall.store import Store
        from floorcall.store.importing.importer import import_files

        for path in sys.argv[2:]:
            import_files(Store(sys.argv[1]), [path])
    """
    writer, seen = subprocess.Popen(python(script, desk.store.path, *paths)), set()
    while writer.poll() is None:
        snapshot = desk.store.snapshot()
        hands = snapshot.table("hands").collect().height
        time.sleep(0.02)
        assert (hands % 2, snapshot.table("players").collect().height) == (0, 3 * hands)
        seen.add(hands)
    assert (writer.returncode, len(desk.numbers())) == (0, 40)
    assert len(seen) > 1


def test_a_killed_reader_holds_nothing_back(desk):
    desk.add("a.txt", CUT_OFF)
    script = """
        import os, sys
        from floorcall.store import Store

        snapshot = Store(sys.argv[1]).snapshot()
        os._exit(0)
    """
    subprocess.run(python(script, desk.store.path), check=True)
    assert desk.stored_files("*.list")
    desk.add("a.txt", room_hands([1, 2]))
    assert (desk.stored_files("*.list"), len(desk.stored_files("*.hands.parquet"))) == ([], 1)


@pytest.fixture
def many_parts(desk, monkeypatch):
    monkeypatch.setattr("floorcall.inputs.sources.PART_LENGTH", 3000)
    monkeypatch.setattr("floorcall.inputs.files._BLOCK_SIZE", 5000)
    monkeypatch.setattr(workers, "_BYTES_PER_WORKER", 1)
    return desk.save("a.txt", room_hands([*range(300), 7]).replace("Bo: folds", "Bo: dances", 1))


def test_the_number_of_workers_changes_nothing(desk, many_parts, tmp_path):
    alone = import_files(desk.store, [many_parts], workers=1), desk.tables()
    desk.store = Store(tmp_path / "other")
    assert (import_files(desk.store, [many_parts], workers=3), desk.tables()) == alone


def test_a_dead_worker_fails_the_import_cleanly(desk, many_parts):
    class KillsAWorker(Progress):
        def advanced(self, steps):
            for child in workers.multiprocessing.active_children()[:1]:
                child.kill()

    with pytest.raises(FloorcallError, match="worker process died"):
        import_files(desk.store, [many_parts], workers=2, progress=KillsAWorker())
    assert (desk.numbers(), desk.kept_bytes()) == ([], [])
    assert not workers.multiprocessing.active_children()


def test_neither_a_worker_nor_an_import_of_unchanged_files_loads_polars(desk):
    desk.add("a.txt", room_hands([1]))
    script = """
        import sys
        import floorcall.cli
        from floorcall.store import Store
        from floorcall.grammar.source import ReadOptions, Source
        from floorcall.store.importing.importer import import_files
        from floorcall.store.importing.workers import Job

        store, path = sys.argv[1:]
        source = Source(path, open(path, encoding="utf-8").read())
        assert Job(source, "pokerstars", ReadOptions(), {}).run().hands
        assert import_files(Store(store), [path]).duplicates
        print("polars" in sys.modules)
    """
    command = python(script, desk.store.path, desk.folder / "a.txt")
    assert subprocess.check_output(command, text=True).strip() == "False"


def test_watching_follows_a_folder_during_a_game(desk):
    with subprocess.Popen(desk.command("import", "--watch", desk.folder), stderr=subprocess.PIPE) as process:
        try:
            assert b"Watching" in process.stderr.readline()
            for numbers in ([1], [1, 2]):
                desk.save("table.txt", room_hands(numbers))
                wait_until(lambda numbers=numbers: desk.numbers() == numbers)
        finally:
            process.kill()
