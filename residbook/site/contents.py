"""Which pages a book has, and in what order: `nav` decides, and teachers' lessons join it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from residbook.site.lesson_names import lesson_meant
from residbook.site.settings import LESSONS, OWN_LESSONS, Settings
from residbook.site.source.front_matter import read_front_matter


@dataclass(frozen=True)
class Edition:
    """A teacher's own copy, for putting on paper."""

    settings: Settings
    name: str
    description: str
    credit: str
    address: str
    """Empty if it is not known."""
    pages: list[str]
    in_nav: list[str]
    dropped: set[str]


def listed_pages(nav: Any) -> Iterator[str]:
    if isinstance(nav, str):
        yield nav
    elif nav:
        for entry in nav.values() if isinstance(nav, dict) else nav:
            yield from listed_pages(entry)


def dropped_pages(pages: Collection[str], nav: Any, settings: Settings) -> set[str]:
    """Lessons that `nav` omits, pages that belong to them, and answer keys if those are hidden."""
    listed = set(listed_pages(nav))
    lessons = {page for page in pages if page.startswith(f"{LESSONS}/")}
    dropped = lessons - listed if lessons & listed else set()
    for page in pages:
        meta = read_front_matter(settings.docs / page)
        lesson = meta.get("lesson")
        if isinstance(lesson, str) and lesson.endswith(".md"):
            # A page that misspells its lesson stays, so that its fault is reported.
            deleted = lesson not in pages and not lesson_meant(lesson, settings.docs)
            dropped |= {page, lesson} if deleted or lesson in dropped else set()
        if settings.hide_solutions and "key_to" in meta:
            dropped.add(page)
    return dropped


def lessons_in_order(pages: Collection[str], nav: Any, dropped: Collection[str]) -> list[str]:
    in_order = dict.fromkeys([*listed_pages(arranged(list(nav or pages), pages, dropped)), *pages])
    folders = (f"{LESSONS}/", f"{OWN_LESSONS}/")
    return [p for p in in_order if p.startswith(folders) and p in pages and p not in dropped]


def arranged(nav: list[Any], pages: Collection[str], dropped: Collection[str]) -> list[Any]:
    """`nav` without dropped pages, and with a section for the lessons in `my-lessons`."""
    kept: list[Any] = _with_new_lessons(_without(nav, dropped) or [])
    listed = {*listed_pages(nav), *dropped}
    own = sorted(p for p in pages if p.startswith(f"{OWN_LESSONS}/") and p not in listed)
    if own:
        with_lessons = (
            index for index, entry in enumerate(kept) if any(map(_is_lesson, listed_pages(entry)))
        )
        kept.insert(max(with_lessons, default=len(kept)) + 1, {"Our own lessons": own})
    return kept


def _with_new_lessons(nav: list[Any]) -> list[Any]:
    """Lessons after the last section join the section of lessons.

    A release lists its new ones there, since Git cannot merge a line next to one that has changed.
    """
    new = list(takewhile(_is_lesson, reversed(nav)))[::-1]
    for at, entry in reversed(list(enumerate(nav))):
        for title, pages in entry.items() if isinstance(entry, dict) else ():
            if isinstance(pages, list) and any(map(_is_lesson, listed_pages(pages))):
                joined = entry | {title: [*pages, *new]}
                return [*nav[:at], joined, *nav[at + 1 : len(nav) - len(new)]]
    return nav


def _is_lesson(entry: object) -> bool:
    return isinstance(entry, str) and entry.startswith(f"{LESSONS}/")


def _without(nav: Any, dropped: Collection[str]) -> Any:
    if isinstance(nav, dict):
        return {title: kept for title, entry in nav.items() if (kept := _without(entry, dropped))}
    if isinstance(nav, list):
        return [kept for entry in nav if (kept := _without(entry, dropped))]
    return None if nav in dropped else nav
