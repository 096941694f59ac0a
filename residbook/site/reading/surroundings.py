"""What a passage of Markdown needs to know of its page and its book."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from residbook.document.display import SITE_ROOT, Page
from residbook.document.known_strings import KnownStrings
from residbook.errors import ResidbookError

if TYPE_CHECKING:
    from residbook.site.dialect import Dialect

_MARKUP = re.compile(r"[\\`*_{}\[\]<>|$&#~^]|^\s*(?:[-+!?=:]|\d+\.\s)")


@dataclass(frozen=True)
class Surroundings:
    page: Page
    docs: Path
    dropped: Collection[str]
    running: Callable[[], AbstractContextManager[None]]
    """Sets the folder, the environment and the rest as the page's code expects them."""
    dialect: Callable[[], Dialect]
    """Made when it is first wanted, since Markdown is slow to import."""
    bank: Mapping[str, Sequence[str]]
    """The files that give each id."""
    source: str = ""
    """The file that the passage is in, if that is not the page's own."""
    known: KnownStrings = field(default_factory=KnownStrings)
    links: set[str] = field(default_factory=set)
    """Those that were given an address, so that the build can look for their headings."""

    def names_in(self, printed: str) -> list[str]:
        """The words from data in this text that Markdown would take for markup."""
        return [word for word in self.known.words if word in printed and _MARKUP.search(word)]

    def file_at(self, target: str) -> str:
        """The file that a link or a picture names, from the docs folder."""
        path = unquote(urlsplit(target).path)
        beside = posixpath.join(posixpath.dirname(self.source or self.page.path), path)
        file = posixpath.normpath(beside) if path else self.page.path
        unpublished = file.startswith("..") and not self.page.path.startswith("..")
        if file not in self.dropped and (unpublished or not (self.docs / file).is_file()):
            hint = "Give its path from this page's folder. It must be inside docs."
            raise ResidbookError(f"There is no file “{path}”.", hint)
        return file

    def address(self, target: str) -> str:
        """Empty for a page that the book leaves out."""
        parts = urlsplit(target)
        if parts.scheme or target.startswith(("/", SITE_ROOT)):
            return target
        if (file := self.file_at(target)) in self.dropped:
            return ""
        rest, beside = target[len(parts.path) :], posixpath.dirname(self.page.path) or "."
        self.links.add(posixpath.relpath(file, beside) + rest if self.source else target)
        return self.page.url(self.page.address_of(file)) + rest
