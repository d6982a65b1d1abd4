"""An object that stays in a worker between calls, such as a file that is half read."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ingest.workers.pool import Workers

Start = Callable[..., Callable[[], Any]]  # given a method and its arguments, it is like `Workers.start`

_resident: object  # in the worker


def resident(worker: Workers, make: Callable[..., object], *arguments: Any) -> Start:
    """There must be one worker, or none. Wait for the calls in the order in which they were started."""
    if worker.executor is None:
        own = make(*arguments)
        return lambda method, *given: partial(method, own, *given)
    worker.start(_move_in, make, *arguments)()
    return partial(worker.start, _call)


def _move_in(make: Callable[..., object], *arguments: Any) -> None:
    global _resident
    _resident = make(*arguments)


def _call(method: Callable[..., Any], *arguments: Any) -> Any:
    return method(_resident, *arguments)
