"""Builds beside the published site, which changes only once the whole build has succeeded."""

import filecmp
import os
import re
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from residbook.document.display import ASSETS
from residbook.errors import ResidbookError

_GENERATOR = re.compile(rb'name="?generator"? content="?(?:mkdocs|zensical)|MkDocs version')
_LEFT_BY_WINDOWS = ("desktop.ini", "Thumbs.db")
_ABANDONED_AFTER_SECONDS = 3600
_LONGEST_SWAP_SECONDS = 10


class Staging:
    def __init__(self, site: Path) -> None:
        self.site = site
        site.parent.mkdir(parents=True, exist_ok=True)
        prefix = f".{site.name}-building-"
        self._lock = site.with_name(f"{prefix}lock")
        with _alone(self._lock):
            _check_replaceable(site)
        for folder in site.parent.iterdir():
            if folder.name.startswith(prefix) and _is_abandoned(folder):
                shutil.rmtree(folder, ignore_errors=True)
        # Not mkdtemp: on Windows, the site would keep that folder's owner-only access.
        self._folder = site.parent / (prefix + os.urandom(4).hex())
        self.new = self._folder / "new"
        self.new.mkdir(parents=True)

    def keep_old_files(self, but: Collection[str]) -> None:
        """Bring along what the last site has and the new one lacks, `but` for these paths."""

        def unwanted(folder: str, names: list[str]) -> list[str]:
            return [name for name in names if not is_kept(Path(folder, name))]

        def is_kept(old: Path) -> bool:
            name = old.relative_to(self.site).as_posix()
            if name in but or name.startswith("."):  # dotfiles at the top are never moved
                return False
            new = self.new / name
            return not new.exists() or (new.is_dir() and old.is_dir() and not old.is_symlink())

        if self.site.is_dir():
            shutil.copytree(self.site, self.new, symlinks=True, ignore=unwanted, dirs_exist_ok=True)

    def publish(self) -> None:
        self.site.mkdir(exist_ok=True)
        old = self._folder / "old"
        old.mkdir()
        changed: list[str] = []
        with _alone(self._lock):
            try:
                self._swap(old, changed)
            except BaseException:  # Ctrl-C, or a file that Windows holds open
                self._restore(old, changed)
                raise

    def _swap(self, old: Path, changed: list[str]) -> None:
        """File by file, each in one step, so that a build that is killed loses no page.

        Pages come after what they use, and nothing is deleted until all have come.
        """
        arriving = sorted(_files_in(self.new), key=lambda name: name.endswith(".html"))
        leaving = {name for name in _files_in(self.site) if not name.startswith(".")} - {*arriving}
        in_the_way = {
            name
            for name in leaving
            if (self.new / name).is_dir()
            or any((self.new / folder).is_file() for folder in Path(name).parents)
        }
        differing = (n for n in arriving if not _is_same(f"{self.new}/{n}", f"{self.site}/{n}"))
        for name in [*in_the_way, *differing, *(leaving - in_the_way)]:
            new, present = self.new / name, self.site / name
            if present.is_file() or present.is_symlink():
                (old / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(present, old / name, follow_symlinks=False)
            changed.append(name)
            if name in leaving:
                _delete(present, self.site)
            else:
                _put(new, present)

    def _restore(self, old: Path, changed: list[str]) -> None:
        for name in reversed(changed):
            with suppress(OSError):
                if os.path.lexists(old / name):
                    _put(old / name, self.site / name)
                else:
                    _delete(self.site / name, self.site)

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _files_in(top: Path) -> Iterator[str]:
    """A link to a folder counts as a file."""
    for folder, folders, files in os.walk(top):
        links = (name for name in folders if os.path.islink(os.path.join(folder, name)))
        place = Path(folder).relative_to(top).as_posix()
        yield from (f"{place}/{name}".removeprefix("./") for name in (*files, *links))


def _is_same(one: str, other: str) -> bool:
    return os.path.isfile(other) and filecmp.cmp(one, other, shallow=False)


def _put(source: Path, target: Path) -> None:
    """By way of its own folder, which may be on another disk."""
    target.parent.mkdir(parents=True, exist_ok=True)
    beside = target.with_name(f"{target.name}.new")
    try:
        shutil.move(source, beside)
        beside.replace(target)
    finally:
        beside.unlink(missing_ok=True)


def _delete(file: Path, site: Path) -> None:
    file.unlink()
    with suppress(OSError):  # as far up as they are empty
        for folder in file.relative_to(site).parents[:-1]:
            (site / folder).rmdir()


def _check_replaceable(site: Path) -> None:
    hint = "Name a new or empty folder for the site, or move these files out of it."
    if site.is_file():
        raise ResidbookError(f"{site} is a file, not a folder.", "Name a folder for the site.")
    held = sorted(e.name for e in site.glob("[!.]*") if e.name not in _LEFT_BY_WINDOWS)
    pages = (page for page in (site / "index.html", site / "404.html") if page.is_file())
    built = (site / ASSETS).is_dir() or any(_GENERATOR.search(p.read_bytes()) for p in pages)
    if held and not built:
        cause = f"{site} is not a built site, and building there would delete {held[0]}"
        raise ResidbookError(cause + (f" and {len(held) - 1} more." if held[1:] else "."), hint)


@contextmanager
def _alone(lock: Path) -> Iterator[None]:
    """Two builds take turns. A lock that is held too long was left by a build that was killed."""
    deadline = time.monotonic() + _LONGEST_SWAP_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            lock.mkdir()
            break
        time.sleep(0.01)
    try:
        yield
    finally:
        shutil.rmtree(lock, ignore_errors=True)


def _is_abandoned(folder: Path) -> bool:
    try:
        return time.time() - folder.stat().st_mtime > _ABANDONED_AFTER_SECONDS
    except OSError:
        return False
