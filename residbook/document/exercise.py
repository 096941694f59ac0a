"""What all questions have in common. A page that asks none imports no more of them than this."""

from __future__ import annotations

import hashlib
import re
from abc import abstractmethod
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from residbook.document.display import Display, Page
from residbook.document.text import Text
from residbook.errors import ResidbookError

if TYPE_CHECKING:
    from residbook.document.question import Question

_NO_WORDS = Text()


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise(Display):
    """Anything that can be put to a student: a fixed question, or a generator of them."""

    id: str = field(default="", compare=False)
    default_id: str = field(default="", compare=False)
    """Serves where the author gives no `id`."""
    first_digest: int = field(default=0, compare=False)
    """What the first release knew it by, if that worded it differently."""
    title: Text = field(default=_NO_WORDS, compare=False)
    points: Fraction | None = field(default=None, compare=False)
    """As the author gave them. See `Question.worth`."""
    skill: str = field(default="", compare=False)
    """What a ready-made generator tests. A quiz avoids asking one skill twice."""
    basic: bool = field(default=False, compare=False)
    """A quiz asks it before the rest of its lesson."""
    own_data: str = field(default="", compare=False)
    """The file of `my-data` in whose section it stands."""

    def with_id(self, name: str) -> Self:
        """Students then keep their progress on it, however it is reworded."""
        if not isinstance(name, str) or not re.fullmatch(r"[\w-]{1,60}", name):
            raise ResidbookError(
                f"A question cannot have the id {name!r:.70}.",
                'Use up to 60 letters, digits and hyphens, between quotes, as in "bus-trip".',
            )
        return replace(self, id=name)

    @abstractmethod
    def version(self, seed: int) -> Question:
        """The question to ask for this seed; always the same one."""

    def html(self, page: Page) -> str:
        from residbook.document.question_html import exercise_html

        return exercise_html(self, page)


def digest(*facts: object) -> int:
    """A number that depends on the facts alone: the same on every run and every machine."""
    return int.from_bytes(hashlib.sha256(repr(facts).encode()).digest()[:6])
