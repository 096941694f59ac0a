"""What a lesson can show, and what a display may ask of the page that shows it."""

from __future__ import annotations

import hashlib
import re
import zlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, TypeAlias
from urllib.parse import quote

from residbook.document.text import Math, Text

SITE_ROOT = "\ue000root\ue001"
"""Stands for the way from a page to the top of the site, which only the build knows."""
ASSETS = "assets/residbook"
ATTACHMENTS = f"{ASSETS}/files"
WORK_ASSETS = (
    "practice/practice.css",
    "practice/record.js",
    *(f"practice/{name}.js" for name in ("arithmetic", "units", "answers", "pairs")),
    "practice/marking.js",
    "practice/work.js",
    "practice/forms.js",
    "practice/practice.js",
)
"""For any page that shows or reads a student's work."""

Summary: TypeAlias = dict[str, Any]
"""A question as the scripts know it: see `question_summary.py`."""


def page_id(source: str) -> str:
    """As a student's record names the page."""
    return f"{zlib.crc32(source.encode()):x}"


@dataclass
class Page:
    """Collects what a page's displays need. The build writes it out."""

    path: str = "index.md"
    hide_solutions: bool = False
    lab: str = ""
    """The lab's address from the top of the site; empty if the site has no lab."""
    in_question: bool = False
    directory_urls: bool = False
    worksheet: bool = False
    """A figure's description must then say where things are, and not what they show."""
    try_another: bool = True
    files_in_use: dict[str, dict[str, str]] = field(default_factory=dict)
    """Each file that pages read, with their titles. Only for a page that `lists_data`."""
    lists_data: bool = False
    attachments: dict[str, str] = field(default_factory=dict)
    assets: list[str] = field(default_factory=list)
    questions: list[Summary] = field(default_factory=list)
    in_sight: Block | None = None
    """The latest table, figure or number, which a question may be about without showing it."""
    _counts: Counter[str] = field(default_factory=Counter)

    def count(self, kind: str) -> int:
        """1, 2, 3, … for each kind of thing, down the page: for ids and numbering."""
        self._counts[kind] += 1
        return self._counts[kind]

    def aside(self) -> Page:
        """A copy that counts on from here by itself, and whose attachments are not kept."""
        return replace(
            self, attachments={}, questions=[], in_sight=None, _counts=self._counts.copy()
        )

    def url(self, path: str) -> str:
        return SITE_ROOT + path

    def address_of(self, file: str) -> str:
        """From the top of the site, for a file that is named from the docs folder."""
        if not file.endswith(".md"):
            return quote(file)
        if not self.directory_urls:
            return quote(re.sub(r"(^|/)README$", r"\1index", file[:-3]) + ".html")
        return quote(re.sub(r"(^|/)(index|README)/$", r"\1", file[:-3] + "/"))

    def attach(self, name: str, content: str) -> str:
        """Publish a file with the page, such as a CSV download, and return its address."""
        digest = hashlib.sha256(content.encode()).hexdigest()[:12]
        path = f"{ATTACHMENTS}/{digest}/{name}"
        self.attachments[path] = content
        return self.url(quote(path))

    def use(self, *assets: str) -> None:
        """Load these scripts and styles, named from the theme's `assets/residbook`, in order."""
        self.assets += [asset for asset in assets if asset not in self.assets]


class Display(ABC):
    """Anything that is shown when it stands on a line of its own in a block."""

    interactive: ClassVar[bool] = False
    """Paper then says where to try it."""
    needs_the_book: ClassVar[bool] = False
    """It lists what other pages use, so paper reads its HTML once they have run."""

    @abstractmethod
    def html(self, page: Page) -> str:
        """One block of HTML."""

    def unnumbered(self) -> Display:
        """As it stands inside a question, where it may be folded away."""
        return self

    def in_prompt(self) -> Display:
        """As a question shows it, without giving the answer away."""
        return self

    def on_paper(self) -> Sequence[Block]:
        """In the few kinds of block that every handout can draw; itself, if it is one of them."""
        return [self]


Block: TypeAlias = Text | Math | Display
"""`Text` is a paragraph, and `Math` a formula on a line of its own."""
Content: TypeAlias = Sequence[Block]


def html_of(blocks: Iterable[Block], page: Page) -> str:
    def written(block: Block) -> str:
        if isinstance(block, Math):
            return f'<p><span class="rb-math">{block.html(display=True)}</span></p>'
        return f"<p>{block.html()}</p>" if isinstance(block, Text) else block.html(page)

    return "".join(map(written, blocks))


@dataclass(frozen=True)
class Sentence(Display):
    """A paragraph when on a line of its own, and running text inside `{{ }}`."""

    text: Text

    def __str__(self) -> str:
        return str(self.text)

    def html(self, page: Page) -> str:
        return f'<p class="rb-sentence">{self.text.html()}</p>'

    def on_paper(self) -> Content:
        return [self.text]
