"""Progress on standard error: bars in a terminal, and a line a stage in a log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress as rich
from rich.console import Console
from rich.text import Text

from ingest.progress import Advance, Progress


class Bars(Progress):
    def __init__(self, bars: rich.Progress) -> None:
        self._bars = bars

    @contextmanager
    def stage(self, name: str, total: int | None = None) -> Iterator[Advance]:
        task, started = self._bars.add_task(name, total=total), time.monotonic()
        if self._bars.disable:
            self._bars.console.out(f"{name} ...", highlight=False)
        yield lambda steps: self._bars.advance(task, steps)
        self._bars.update(task, total=1, completed=1)
        if self._bars.disable:
            self._bars.console.out(f"{name}: 100% in {time.monotonic() - started:.1f} s", highlight=False)

    def note(self, sentence: str) -> None:
        self._bars.console.out(sentence, highlight=False)


class _TimeLeft(rich.ProgressColumn):
    def render(self, task: rich.Task) -> Text:
        """A total may be an estimate, so nothing is promised once it has been passed."""
        seconds = 0 if task.finished else task.time_remaining or 0
        return Text(f"about {timedelta(seconds=seconds)} left" if seconds else "", "progress.remaining")


@contextmanager
def progress_bars() -> Iterator[Progress]:
    console = Console(stderr=True)
    columns = (
        rich.TextColumn("{task.description:<38}"),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        rich.TimeElapsedColumn(),
        _TimeLeft(),
    )
    bars = rich.Progress(*columns, console=console, disable=not console.is_terminal, refresh_per_second=4)
    if bars.disable:
        yield Bars(bars)
    else:
        with bars:
            yield Bars(bars)
