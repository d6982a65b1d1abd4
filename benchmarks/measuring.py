"""Running staymatch and watching what it takes."""

import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

STAYMATCH = [sys.executable, "-m", "staymatch"]
BOOKING = Path("booking/Hotel_Reviews.csv.gz")


@dataclass
class Measured:
    seconds: float = 0
    peak_mb: float = 0
    processor_seconds: float = 0  # of the command and its own children
    stages: dict[str, tuple[float, float]] = field(default_factory=dict)  # seconds and peak MB


def memory_mb(process: psutil.Process) -> float:
    """Resident memory of the process and all its children. Shared pages count in each."""
    total = 0
    with suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                total += member.memory_info().rss
    return total / 1e6


def measure(*args: object, on_line: Callable[[str], object] = str) -> Measured:
    measured, samples, started = Measured(), [0.0], time.monotonic()
    with psutil.Popen(
        [*STAYMATCH, *map(str, args)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as run:
        done = threading.Event()

        def watch() -> None:
            while not done.wait(0.25):
                samples.append(memory_mb(run))

        threading.Thread(target=watch).start()
        since, said = 0, []
        for line in run.stderr:
            said.append(line)
            on_line(line)
            if stage := re.match(r"(.*): 100% in ([\d.]+) s", line):
                measured.stages[stage[1]] = float(stage[2]), max(samples[since:])
                since = len(samples) - 1
        measured.processor_seconds = sum(run.cpu_times()[:4])
        status = run.wait()
        done.set()
    if status:
        sys.exit("".join(said))
    measured.seconds, measured.peak_mb = time.monotonic() - started, max(samples)
    return measured


def print_stages(measured: Measured) -> None:
    for name, (seconds, mb) in [*measured.stages.items(), ("All, with start-up", (measured.seconds, measured.peak_mb))]:
        print(f"  {name:<40}{seconds:7.1f} s {mb:7.0f} MB", flush=True)


@contextmanager
def server(db: object) -> Iterator[tuple[psutil.Process, int]]:
    """The process and its port."""
    with psutil.Popen([*STAYMATCH, "serve", "--port", "0", "--db", str(db)], stderr=subprocess.PIPE, text=True) as run:
        try:
            said = run.stderr.readline()
            found = re.search(r":(\d+)/", said) or sys.exit(said)
            yield run, int(found[1])
        finally:
            run.terminate()


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]
