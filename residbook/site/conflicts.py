"""The marks that Git leaves in a file when it cannot merge two versions."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from residbook.site.fault import Finding, LessonFault, name_from

_TEXT = (".md", ".yml", ".csv", ".tsv", ".txt", ".dat", ".html", ".css", ".js", ".svg")
_MARK = re.compile(r"^(?:<{7}|>{7}) .*", re.MULTILINE)
_HINT = (
    "Keep your version, after <<<<<<<, or the other, after =======. "
    "Delete the rest, with those two lines and the one that starts with >>>>>>>."
)


def conflict_in(text: str) -> LessonFault | None:
    if not (mark := _MARK.search(text)):
        return None
    cause = "Git could not merge two versions of this file, and has left both in it."
    return LessonFault(text.count("\n", 0, mark.start()), cause, _HINT)


def conflicts(folder: Path, root: Path) -> Iterator[Finding]:
    """Of the docs, or of the theme, which a fork may have edited too. `root` is the book's."""
    for file in _text_files(folder):
        with suppress(OSError):  # whatever reads the file will report that
            content = file.read_bytes()
            if b"<<<<<<< " in content or b">>>>>>> " in content:
                text = content.decode("utf-8-sig", "replace")
                if fault := conflict_in(text):
                    yield fault.placed(name_from(root, file), text, text)


def _text_files(top: Path) -> Iterator[Path]:
    for folder, _, names in os.walk(top, followlinks=True):
        yield from (Path(folder, name) for name in names if name.lower().endswith(_TEXT))
