"""Reads and referees parts in other processes. Nothing that this module imports loads Polars."""

import gc
import multiprocessing
import os
import queue
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Self

from msgspec import Struct

from floorcall.grammar.source import ReadOptions, Source
from floorcall.inputs.sources import Part, format_named, is_handwritten
from floorcall.model.errors import FloorcallError
from floorcall.model.house_rules import RuleChanges
from floorcall.pipeline import referee_part
from floorcall.store.tables.rows import PartRows, build_rows

# Starting a worker takes about as long as reading this much text.
_BYTES_PER_WORKER = 2**20
# Past this, the one process that writes the tables cannot keep up.
_MOST_BY_DEFAULT = 8
_JOBS_AHEAD_PER_WORKER = 3


class Job(Struct, frozen=True):
    source: Source
    format: str
    options: ReadOptions
    changes: RuleChanges

    def run(self) -> PartRows:
        source, found = self.source, format_named(self.format)
        with _no_cycle_collection():
            return build_rows(
                referee_part(Part(source, found), self.options, self.changes),
                file=source.file,
                text=source.text,
                first_line=source.first_line,
                format=found.name,
                handwritten=is_handwritten(found),
            )


@contextmanager
def _no_cycle_collection() -> Iterator[None]:
    """A part's objects all live until it is done, so looking for garbage among them only costs time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def worker_count(asked: int | None, size: int) -> int:
    """How many processes should read ``size`` bytes. 1 is this process alone; None asks for one per core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(asked or min(cores, _MOST_BY_DEFAULT), size // _BYTES_PER_WORKER))


class Workers:
    """Runs jobs and hands over their results in the order given, so the number of workers never shows.

    Each worker has a pipe of its own, unlike those of ProcessPoolExecutor, so that either end notices at
    once when the other is killed: an import cannot hang, and no worker outlives it.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._processes: list[BaseProcess] = []
        self._idle: queue.SimpleQueue[Connection] = queue.SimpleQueue()
        self._threads = ThreadPoolExecutor(count)
        self._pending: deque[tuple[Future[PartRows], Callable[[PartRows], None]]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()
        while not self._idle.empty():
            self._idle.get().close()

    def submit(self, job: Job, then: Callable[[PartRows], None]) -> None:
        if self._count == 1:
            then(job.run())
            return
        if len(self._processes) < self._count:
            self._start_worker()
        self._pending.append((self._threads.submit(self._run_elsewhere, job), then))
        if len(self._pending) > self._count * _JOBS_AHEAD_PER_WORKER:
            self._hand_over_oldest()

    def finish(self) -> None:
        while self._pending:
            self._hand_over_oldest()

    def _hand_over_oldest(self) -> None:
        future, then = self._pending.popleft()
        then(future.result())

    def _start_worker(self) -> None:
        # A forked child hangs once its parent has run a Polars query.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with _ctrl_c_held_back():
            process.start()
        theirs.close()
        self._processes.append(process)
        self._idle.put(ours)

    def _run_elsewhere(self, job: Job) -> PartRows:
        worker = self._idle.get()
        try:
            worker.send(job)
            rows: PartRows = worker.recv()
        except (EOFError, OSError):
            raise FloorcallError(
                f"a worker process died while reading {job.source.file}, perhaps for lack of memory. "
                "Nothing was changed; try again with --workers 1"
            ) from None
        finally:
            self._idle.put(worker)
        return rows


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A child inherits this, and so prints no traceback if Ctrl-C comes while it is starting."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Left to the first start, it would let the signal through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    with suppress(EOFError, OSError):
        while True:
            parent.send(parent.recv().run())
