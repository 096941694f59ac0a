"""What a page's code may put into a string, noted so that it is known when the string comes back.

An author's f-string or print() keeps only characters. Among them, words from a user's data must
stay text.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class KnownStrings:
    words: set[str] = field(default_factory=set)

    @contextmanager
    def noting(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[KnownStrings] = ContextVar("known strings")


def known_strings() -> KnownStrings:
    """Those of the page that is running. Outside a page, nothing is kept."""
    return _current.get(KnownStrings())
