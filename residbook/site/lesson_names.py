"""Which lesson a misspelled name was meant for."""

import re
from difflib import get_close_matches
from pathlib import Path

from residbook.site.settings import LESSONS, OWN_LESSONS, pages_in

ALIKE = 0.8
"""How nearly one name must match another to be taken for a misspelling of it."""


def lesson_meant(name: str, docs: Path) -> str:
    """The lesson that `name` misspells; empty if it is right, or is like none (deleted)."""
    lessons = pages_in(docs, LESSONS, OWN_LESSONS)
    # A page elsewhere may be named too. Case is compared, though Windows and macOS ignore it.
    if name in lessons or ((docs / name).is_file() and name.lower() not in map(str.lower, lessons)):
        return ""
    stem = Path(name).stem.lower()
    # “week-2” is another lesson than “week-1”, however alike they look.
    rivals = {Path(page).stem.lower(): page for page in lessons}
    alike = [rival for rival in rivals if re.findall(r"\d+", rival) == re.findall(r"\d+", stem)]
    return next((rivals[near] for near in get_close_matches(stem, alike, cutoff=ALIKE)), "")
