"""Where a book is, and its settings."""

from dataclasses import dataclass
from pathlib import Path

from residbook.datafile.folders import OWN_DATA
from residbook.document.display import Page
from residbook.site.courses import UNCHOSEN

TIME_LIMIT = 60.0
HOME = "index.md"
REVIEW = "review.md"
LAB = "lab.md"
ASSIGNMENT = "assignment.md"
ASSIGN = "teachers/assign.md"
"""On these two pages, what follows the # is an assignment."""
GLOSSARY = "reference/glossary.md"
LESSONS = "lessons"
OWN_LESSONS = "my-lessons"
BACKSTAGE = {"teachers": "teachers", "authors": "authors", "project": "authors"}
"""Folders that are not for students, and whom each is for."""
DATA_FOLDERS = ("data", OWN_DATA)
SECTIONS = "with-my-data"
BORDER = "__section__"
"""The function that is called between a page and its sections: see `sections.py`."""
BANK = "bank"
NOT_PAGES = (f"{SECTIONS}/", f"{BANK}/", f"{OWN_DATA}/README.md")
"""What the names of the Markdown files that are never published start with."""
CACHE = ".residbook-cache"


def pages_in(docs: Path, *folders: str) -> list[str]:
    """The Markdown files in these folders of `docs`, or in all of it, named from `docs`."""
    files = (file for folder in folders or [""] for file in (docs / folder).rglob("*.md"))
    names = (file.relative_to(docs).as_posix() for file in files)
    return sorted(name for name in names if not name.startswith(NOT_PAGES))


@dataclass(frozen=True)
class Settings:
    root: Path
    """The folder of mkdocs.yml."""
    docs: Path
    directory_urls: bool = False
    time_limit: float = TIME_LIMIT
    hide_solutions: bool = False
    course: str = UNCHOSEN
    markdown: str = ""
    """Its extensions, as `dialect.packed` gives them."""

    def address_of(self, file: str) -> str:
        """From the top of the site, for a file that is named from the docs folder."""
        return Page(directory_urls=self.directory_urls).address_of(file)

    @property
    def lab_url(self) -> str:
        return self.address_of(LAB) if (self.docs / LAB).is_file() else ""
