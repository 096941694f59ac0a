"""One book under one tool, and the ways to time it."""

from __future__ import annotations

import os
import random
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

_EDITS = count(1)
_PATIENCE_SECONDS = 120
_SECONDS_BETWEEN_REQUESTS = 0.005


class Ratio(NamedTuple):
    name: str
    ours: float
    rival: str
    theirs: float
    aim: float
    """How many times as fast as the rival."""
    floor: float
    """The seconds that a part of the work takes by itself."""


def programs_of(environment: Path) -> Path:
    return environment / ("Scripts" if os.name == "nt" else "bin")


def timed(command: list[str], folder: Path, env: dict[str, str] | None = None) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stdout[-2000:]}{done.stderr}")
    return time.perf_counter() - start


def on_all_cores(run: Callable[[], float]) -> tuple[float, float]:
    """The seconds of a run, and what they would be if its work kept every core busy."""
    before = _busy_seconds()
    seconds = run()
    return seconds, (_busy_seconds() - before) / (os.cpu_count() or 1)


def _busy_seconds() -> float:
    """Of the whole machine if it says, since a browser's processes are not counted as children."""
    if not (status := Path("/proc/stat")).exists():
        return sum(os.times()[2:4])
    return sum(map(int, status.read_text().split()[1:4])) / os.sysconf("SC_CLK_TCK")


@dataclass
class Site:
    name: str
    program: Path
    folder: Path
    page: Path
    """The page to edit."""
    url: str
    """That page's address in the site."""
    flags: tuple[str, ...] = ()

    def build(self) -> float:
        return timed([str(self.program), "build", *self.flags], self.folder)

    def clear(self) -> None:
        for name in ("site", ".cache", ".residbook-cache"):
            shutil.rmtree(self.folder / name, ignore_errors=True)

    def cold(self) -> float:
        self.clear()
        return self.build()

    def edited(self, mark: str) -> float:
        new = self._edit(mark)
        seconds = self.build()
        if new not in (self.folder / "site" / self.url).read_text(encoding="utf-8"):
            raise SystemExit(f"{self.name} published a stale page.")
        return seconds

    def peak_megabytes(self) -> float:
        """The largest total, over all of a cold build's processes, of proportional set size."""
        self.clear()
        command, quiet = [str(self.program), "build", *self.flags], subprocess.DEVNULL
        build = subprocess.Popen(command, cwd=self.folder, stdout=quiet, stderr=quiet)
        peak = 0
        while build.poll() is None:
            peak = max(peak, _kilobytes(build.pid))
            time.sleep(0.02)
        return peak / 1000

    def previews(self, rounds: int, *marks: str) -> list[float]:
        """For each mark, the time from an edit there until the preview serves it."""
        edits = range(2 * rounds + 1)
        with self._serving(marks[0]) as address:
            return [median(self._previewed(address, mark) for _ in edits) for mark in marks]

    @contextmanager
    def _serving(self, mark: str) -> Iterator[str]:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        command, quiet = [str(self.program), "serve", "-a", address], subprocess.DEVNULL
        server = subprocess.Popen(command, cwd=self.folder, stdout=quiet, stderr=quiet)
        try:
            self._await(address, mark)
            yield address
        finally:
            server.terminate()
            server.wait()

    def _previewed(self, address: str, mark: str) -> float:
        time.sleep(1.5 + random.random() / 2)  # so that edits fall anywhere in a watcher's cycle
        start = time.perf_counter()
        self._await(address, self._edit(mark))
        return time.perf_counter() - start

    def _edit(self, mark: str) -> str:
        new = f"{mark}x{next(_EDITS)}x"
        text = self.page.read_text(encoding="utf-8")
        self.page.write_text(text.replace(mark, new, 1), encoding="utf-8")
        return new

    def _await(self, address: str, text: str) -> None:
        deadline, opener = time.monotonic() + _PATIENCE_SECONDS, build_opener(ProxyHandler({}))
        while time.monotonic() < deadline:
            with suppress(OSError), opener.open(f"http://{address}/{self.url}") as response:
                if text in response.read().decode():
                    return
            time.sleep(_SECONDS_BETWEEN_REQUESTS)
        raise SystemExit(f"{self.name}'s preview never showed the edit.")


def in_turn(sites: list[Site], measure: Callable[[Site], float], rounds: int) -> list[float]:
    """Each site's median. They take turns, so that a busy moment falls on all alike."""
    runs = [[measure(site) for site in sites] for _ in range(rounds)]
    return [median(column) for column in zip(*runs, strict=True)]


def _kilobytes(pid: int) -> int:
    total = 0
    with suppress(OSError, IndexError):
        process = Path(f"/proc/{pid}")
        total = int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
        for children in process.glob("task/*/children"):
            total += sum(_kilobytes(int(child)) for child in children.read_text().split())
    return total
