"""How a stage reports its progress without knowing of the console."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], None]


class Progress:
    """Reports nothing. The command line's subclass draws bars."""

    @contextmanager
    def stage(self, name: str, total: int | None = None) -> Iterator[Advance]:
        yield lambda steps: None

    def note(self, sentence: str) -> None:
        pass
