"""A progress bar on standard error, for commands that write to the store."""

from typing import Self

from rich import progress

from floorcall.reports.terminal.output import messages, plain
from floorcall.store.progress import Progress


class ProgressBar(Progress):
    """Drawn only on a terminal, and gone when the work is done."""

    def __init__(self, label: str) -> None:
        self._bar = progress.Progress(
            progress.TextColumn(label),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            console=messages,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task(label, total=None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
        if kind is KeyboardInterrupt:
            messages.print(plain("Stopped. Nothing was left half done; run the command again to finish."))

    def waiting(self) -> None:
        messages.print(plain("Waiting for another change to the store to finish…", "dim"))

    def started(self, total: int) -> None:
        self._bar.update(self._task, total=total)
        if messages.is_terminal:
            self._bar.start()

    def advanced(self, steps: int) -> None:
        self._bar.advance(self._task, steps)
