"""Worker processes, one for each core at most, each with a time limit for a page."""

from __future__ import annotations

import atexit
import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from residbook.site.disk import disk_trouble
from residbook.site.running.job import BACKEND, Failure, Job, Result, empty_result

MOST_WORKERS = 8
FIGURE_ENVIRONMENT = {
    "MPLBACKEND": BACKEND,
    "MATPLOTLIBRC": str(Path(__file__).parents[2] / "plotting" / "matplotlibrc"),
}
WORKER_ENVIRONMENT = FIGURE_ENVIRONMENT | {
    "PYTHONHASHSEED": "0",  # a printed set has one order
    "PYTHONSAFEPATH": "1",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_TICK = 0.02
"""In seconds. A timer may ring this early by Windows' clock."""
_START = """\
import gc, json, sys
gc.disable()  # importing makes no garbage worth the search
sys.path[:] = json.loads(sys.argv.pop())
from residbook.site.running.worker import serve
serve()
"""


class Pool:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[tuple[Job, Path, float, Future[Result]]] = queue.SimpleQueue()
        self._workers: list[_Worker] = []
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        self._size = min(cores or 1, MOST_WORKERS)

    def add_worker(self) -> None:
        if len(self._workers) < self._size:
            self._workers.append(worker := _Worker())
            atexit.register(worker.stop)
            threading.Thread(target=self._feed, args=[worker], daemon=True).start()

    def submit(self, job: Job, root: Path, time_limit: float) -> Future[Result]:
        future: Future[Result] = Future()
        if not self._workers or not self._jobs.empty():
            self.add_worker()
        self._jobs.put((job, root, time_limit, future))
        return future

    def _feed(self, worker: _Worker) -> None:
        while True:
            worker.start()  # ahead of its job, and once more for it if this fails
            job, root, time_limit, future = self._jobs.get()
            if future.set_running_or_notify_cancel():
                if trouble := worker.start():
                    future.set_result(_failed(0, "No worker process could be started.", trouble))
                else:
                    future.set_result(worker.run(job, root, time_limit))


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> str:
        """Gives what to do, if it does not start."""
        if self._process and self._process.poll() is None:
            return ""
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, json.dumps(sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | WORKER_ENVIRONMENT,
                start_new_session=True,  # so that the processes that a page starts end with it
            )
            self._receive()
        except OSError as error:
            return disk_trouble(error, "Close some programs, and build again.")
        except EOFError:
            return "Build again. If it still fails, install residbook again."
        return ""

    def run(self, job: Job, root: Path, time_limit: float) -> Result:
        assert self._process and self._process.stdin
        failures, task, deadline = list[Failure](), 0, time.monotonic() + time_limit
        alarm = threading.Timer(min(time_limit, threading.TIMEOUT_MAX), self.stop)
        alarm.daemon = True
        alarm.start()
        try:
            self._process.stdin.write(pickle.dumps((job, root)))
            self._process.stdin.flush()
            while not isinstance(message := self._receive(), tuple):
                if isinstance(message, int):
                    task = message
                else:
                    failures.append(message)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            # After a failure, that may be why it never ended.
            late = time.monotonic() >= deadline - _TICK
            return empty_result(*failures) if failures else _ended(task, time_limit if late else 0)
        finally:
            alarm.cancel()
        result, reusable = message
        if not reusable:
            self.stop()
        return result

    def _receive(self) -> int | Failure | tuple[Result, bool]:
        assert self._process and self._process.stdout
        message: int | Failure | tuple[Result, bool] = pickle.load(self._process.stdout)
        return message

    def stop(self) -> None:
        if process := self._process:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()


def _ended(task: int, time_limit: float) -> Result:
    if time_limit:
        cause = f"The page was still running here after {time_limit:g} seconds."
        return _failed(
            task, cause, "Look for a loop that never ends, or raise time_limit in mkdocs.yml."
        )
    hint = "Look for a call that ends the process, or that needs too much memory."
    return _failed(task, "Python stopped while running this.", hint)


def _failed(task: int, cause: str, hint: str) -> Result:
    return empty_result(Failure(task=task, line=0, cause=cause, hint=hint))
