"""The YAML between two `---` lines at the top of a page."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from residbook.site.courses import COURSES, courses_in
from residbook.site.fault import LessonFault
from residbook.site.lesson_names import ALIKE, lesson_meant

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_source(file: Path) -> str:
    # The host reports a page that is not UTF-8, when it comes to read it.
    return file.read_text(encoding="utf-8-sig", errors="replace")


def read_front_matter(file: Path) -> dict[str, Any]:
    return split_front_matter(read_source(file))[0] if file.is_file() else {}


def checked_front_matter(source: str, docs: Path) -> dict[str, Any]:
    """A slip here would publish a worksheet with its answers. Lines count from the file's top."""
    meta = split_front_matter(source)[0]
    if not meta and re.match(r"\s*---[ \t]*\n\w+:", source):
        hint = "Put it at the very top, between two --- lines, and quote a value that has a colon."
        raise LessonFault(0, "This front matter cannot be read.", hint)
    for key, value in meta.items():
        line = source.count("\n", 0, source.find(f"\n{key}") + 1)
        near = get_close_matches(str(key).lower(), ("worksheet", "key_to", "lesson"), cutoff=ALIKE)
        if near and key not in near:
            raise LessonFault(line, f"“{key}” has no meaning here.", f"Did you mean “{near[0]}”?")
        if key == "courses":
            courses_in(value, line)
        elif _misspells_courses(str(key), value):
            raise LessonFault(line, f"“{key}” has no meaning here.", "Did you mean “courses”?")
        if key == "title" and "{{" in str(value):
            hint = "Delete this line, and put the value in the page’s # heading."
            raise LessonFault(line, "Front matter cannot hold a {{ }} value.", hint)
        if key == "lesson" and (meant := lesson_meant(str(value), docs)):
            hint = f"Did you mean “{meant}”? If you deleted that lesson, delete this page too."
            raise LessonFault(line, f"There is no lesson “{value}”.", hint)
    return meta


def _misspells_courses(key: str, value: Any) -> bool:
    """A page may have a `course:` of its own, such as its name in a catalog."""
    names = set(re.findall(r"[\w-]+", str(value).lower()))
    near = get_close_matches(key.lower(), ["courses"], cutoff=ALIKE) or key == "for"
    return bool(near and names) and names <= set(COURSES)


def split_front_matter(source: str) -> tuple[dict[str, Any], str]:
    match = _FRONT_MATTER.match(source)
    try:
        meta = yaml.load(match[1], _Loader) if match else None
    except yaml.YAMLError:
        meta = None
    return (meta, source[match.end() :]) if match and isinstance(meta, dict) else ({}, source)
