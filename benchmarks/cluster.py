"""An ingest through a scheduler and two workers on this machine, one of which is killed midway.

    python -m benchmarks.cluster FILE --db postgresql://... [--same-as PLAIN.db]

The database must be empty, and its server on this machine, or its processor time is not counted.
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psutil

from benchmarks.measuring import STAYMATCH, measure, print_stages
from recommender.storage.database import Database

_ON_LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
KILLED_AFTER_SECONDS = 15  # of reading


@dataclass(frozen=True)
class Cluster:
    address: str
    client: Any
    processes: list[psutil.Popen]
    folder: Path

    def start(self, *arguments: object) -> None:
        command = [sys.executable, "-m", "dask", *map(str, arguments), *_ON_LOOPBACK]
        self.processes.append(psutil.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))

    def add_worker(self) -> None:
        self.start("worker", self.address, "--nthreads", 1, "--no-nanny")

    def kill_a_busy_worker(self) -> bool:
        busy = [worker for worker, tasks in self.client.processing().items() if tasks][:1]
        for pid in self.client.run(os.getpid, workers=busy).values() if busy else ():
            next(process for process in self.processes if process.pid == pid).kill()
        return bool(busy)


@contextmanager
def local_cluster(workers: int, folder: Path) -> Iterator[Cluster]:
    from distributed import Client

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    cluster = Cluster(f"tcp://127.0.0.1:{port}", None, [], folder)
    try:
        cluster.start("scheduler", "--port", port)
        for _ in range(workers):
            cluster.add_worker()
        with Client(cluster.address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=60)
            yield replace(cluster, client=client)
    finally:
        for process in cluster.processes:
            with suppress(psutil.Error):
                process.kill()
            process.wait()


def postgres_seconds() -> float:
    """A server's first process holds the time of those that have ended."""
    servers = [process for process in psutil.process_iter(["name"]) if process.info["name"] == "postgres"]
    return sum(map(own_seconds, servers))


def own_seconds(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return sum(process.cpu_times()[:4])
    return 0


def scores(db: object) -> bytes:
    return subprocess.run([*STAYMATCH, "export", "scores", "--db", str(db)], capture_output=True, check=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--db", required=True)
    parser.add_argument("--same-as", help="a database from a plain run, to compare the scores with")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, local_cluster(2, Path(scratch)) as cluster:

        def replace_a_worker() -> None:
            while not cluster.kill_a_busy_worker():
                time.sleep(0.1)
            print("Killed a worker, and started another", flush=True)
            cluster.add_worker()

        def on_line(line: str) -> None:
            if line.startswith("Reading and counting opinions ..."):
                threading.Timer(KILLED_AFTER_SECONDS, replace_a_worker).start()

        server_before = postgres_seconds()
        run = measure("ingest", args.file, "--scheduler", cluster.address, "--db", args.db, on_line=on_line)
        print_stages(run)
        with Database(args.db).reading() as connection:
            size = connection.exec_driver_sql("SELECT pg_database_size(current_database())").scalar_one()
        print(f"The database takes {size / 1e9:.1f} GB")
        dask, server = sum(map(own_seconds, cluster.processes)), postgres_seconds() - server_before
    total = run.processor_seconds + dask + server
    print(f"Processor time: coordinator {run.processor_seconds:.0f} s, Dask {dask:.0f} s, PostgreSQL {server:.0f} s")
    print(f"The coordinator's share is {run.processor_seconds / total:.1%}")
    print(f"Without PostgreSQL it is {run.processor_seconds / (total - server):.1%}")
    if args.same_as:
        print("The scores are the same" if scores(args.db) == scores(args.same_as) else "THE SCORES DIFFER")


if __name__ == "__main__":
    main()
