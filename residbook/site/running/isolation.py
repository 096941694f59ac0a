"""Gives each page the same start, whichever pages its worker ran before."""

import decimal
import os
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

import numpy as np

import residbook
from residbook.errors import ResidbookError
from residbook.site.running.job import BACKEND
from residbook.site.running.watch import is_local


@contextmanager
def isolated(root: Path, docs: str) -> Iterator[None]:
    path, modules, environment = sys.path[:], set(sys.modules), dict(os.environ)
    namespaces = [
        (space, dict(space)) for space in (vars(sys.modules["builtins"]), vars(residbook))
    ]
    # Last, so that an author's `random.py` cannot replace the library that others import.
    sys.path[:] = [*(folder for folder in path if root != Path(folder).absolute()), str(root)]
    os.environ.update(RESIDBOOK_DOCS_DIR=docs, MKDOCS_CONFIG_DIR=str(root))
    depth = sys.getrecursionlimit()
    random.seed(0)
    np.random.seed(0)
    try:
        with (
            chdir(root),
            np.printoptions(legacy="1.25"),  # a list shows 1.5, not np.float64(1.5)
            np.errstate(),
            decimal.localcontext(),
        ):
            yield
    finally:
        _reset_matplotlib()
        sys.setrecursionlimit(depth)
        for name in [n for n in set(sys.modules) - modules if is_local(sys.modules[n])]:
            del sys.modules[name]
        sys.path[:] = path
        for name in set(os.environ) - set(environment):
            del os.environ[name]
        os.environ.update({k: v for k, v in environment.items() if os.environ.get(k) != v})
        for space, before in namespaces:
            for name in [
                n for n in space if n not in before and f"residbook.{n}" not in sys.modules
            ]:
                del space[name]
            space.update(before)


def _reset_matplotlib() -> None:
    """If a page has imported it. Our own plots do without."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.rc_file_defaults()
        if matplotlib.get_backend(auto_select=False) != BACKEND:
            matplotlib.use(BACKEND)  # or plt.show() would do nothing on later pages


@contextmanager
def own_threads() -> Iterator[None]:
    """A block answers for the threads that it starts: for their errors, and that they end."""
    errors: list[threading.ExceptHookArgs] = []
    before, hook = set(threading.enumerate()), threading.excepthook
    threading.excepthook = errors.append
    try:
        yield
        for thread in [t for t in threading.enumerate() if t not in before and not t.daemon]:
            thread.join(1)
            if thread.is_alive():
                raise ResidbookError(
                    "This block leaves a thread running.",
                    "Wait for it with .join(), or use the executor in a with statement.",
                )
    finally:
        threading.excepthook = hook
    if errors and errors[0].exc_value:
        raise errors[0].exc_value
