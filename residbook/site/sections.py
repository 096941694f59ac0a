"""What a lesson and its worksheet gain for each file in `my-data`.

A section is written into the page's text between two blocks that call `BORDER`. They give it names
of its own when the page runs, and show whose fault a line is afterwards.
"""

from __future__ import annotations

import ast
import posixpath
import re
from pathlib import Path
from typing import NamedTuple

from residbook.datafile.folders import OWN_DATA, own_data_files
from residbook.site.fault import Finding, LessonFault, name_from
from residbook.site.settings import BORDER, LESSONS, SECTIONS, Settings
from residbook.site.source.front_matter import read_front_matter, read_source
from residbook.site.source.solutions import own_lines

_BORDER_BLOCK = '\n```python exec="on"\n' + BORDER + "({})\n```\n"
_OPENING = re.compile(rf"{BORDER}\((.+)\)")
_ON_THE_WORKSHEET = re.compile(r"^<!-- *On the worksheet\b.*-->", re.MULTILINE | re.IGNORECASE)
_HEADING = re.compile(r"^## .*?(?=(?: +\{[^{}]*\})? *$)", re.MULTILINE)
"""Up to any attributes."""
_CLOSING_HEADING = re.compile(r"## (?:Summary|Practice)\b")


class Section(NamedTuple):
    """The two halves of a section's file. Each keeps the file's line numbers."""

    lesson: str
    worksheet: str


def read_section(file: Path) -> Section:
    text = re.sub(r"(?m)^ +$", "", read_source(file).expandtabs(4))
    lesson, *tasks = _ON_THE_WORKSHEET.split(text, maxsplit=1)
    return Section(lesson, "".join("\n" * lesson.count("\n") + each for each in tasks))


def with_sections(page: str, text: str, docs: Path) -> str:
    """Before a lesson's summary, or at the end of its worksheet."""
    names, file = [path.name for path in own_data_files(docs)], _file_for(page, docs)
    if not names or not file.is_file():
        return text
    lines, section = text.split("\n"), read_section(file)
    if page == _lesson_of(page):
        closing = (at for at, line in own_lines(text) if _CLOSING_HEADING.match(line))
        own, place = section.lesson, next(closing, len(lines))
    elif _is_its_worksheet(page, docs):
        own, place = section.worksheet, len(lines)
    else:
        return text
    if names[1:]:
        own = _HEADING.sub(r"\g<0>: {{ data.title }}", own)
    copies = (_BORDER_BLOCK.format(ascii(name)) + "\n" + own for name in names)
    return "\n".join([*lines[:place], *copies, _BORDER_BLOCK.format(""), *lines[place:]])


def section_fault(
    fault: LessonFault, page: str, scanned: str, settings: Settings
) -> Finding | None:
    """A fault in a section or its data; None for one in the page's own lines."""
    lines = scanned.split("\n")
    # The block that opens a section is at fault from its fence on.
    borders = [at for at, line in enumerate(lines[: fault.line + 2]) if line.startswith(BORDER)]
    if not borders or not (opening := _OPENING.fullmatch(lines[borders[-1]])):
        return None
    top, data = borders[-1] + 3, f"{OWN_DATA}/{ast.literal_eval(opening[1])}"
    if fault.line < top:
        return Finding(name_from(settings.root, settings.docs / data), 0, fault.cause, fault.hint)
    name, own = name_from(settings.root, _file_for(page, settings.docs)), "\n".join(lines[top:])
    inside = LessonFault(fault.line - top, f"{fault.cause} (With {data}.)", fault.hint)
    return inside.placed(name, own, own)


def _file_for(page: str, docs: Path) -> Path:
    return docs / SECTIONS / posixpath.basename(page)


def _lesson_of(page: str) -> str:
    return f"{LESSONS}/{posixpath.basename(page)}"


def _is_its_worksheet(page: str, docs: Path) -> bool:
    meta = read_front_matter(docs / page)
    return bool(meta.get("worksheet")) and meta.get("lesson") == _lesson_of(page)
