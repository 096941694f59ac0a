"""A whole page as blocks, for handouts."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from residbook.document.blocks import Heading, RawHtml
from residbook.document.display import Block, Content, Display
from residbook.document.question import Question, Varied
from residbook.document.text import Text
from residbook.errors import ResidbookError
from residbook.site.book import Book, check
from residbook.site.compose import Composer, by_task
from residbook.site.courses import BEYOND
from residbook.site.fault import LessonFault
from residbook.site.report import as_text
from residbook.site.running.explain import explain
from residbook.site.running.inputs import files_read
from residbook.site.running.job import empty_result
from residbook.site.running.pool import FIGURE_ENVIRONMENT
from residbook.site.settings import Settings
from residbook.site.source.course_marks import check_course_marks
from residbook.site.source.pieces import computed
from residbook.site.source.scanning import lesson_pieces
from residbook.site.source.solutions import check_boxes_were_read, check_solutions


class PageContent(NamedTuple):
    without: Callable[..., list[Block]]
    """Its blocks, but for the boxes of these kinds."""
    files_read: list[str]
    lists_data: bool
    """It should be run again, with the files that every page has read."""


def content_of(page: str, settings: Settings, dropped: Collection[str] = ()) -> list[Block]:
    """For a test and its key, between which the solutions are then sorted."""
    return run_page(page, settings, dropped).without(BEYOND, to_be_sorted=True)


def run_page(
    page: str,
    settings: Settings,
    dropped: Collection[str] = (),
    files_in_use: dict[str, dict[str, str]] | None = None,
) -> PageContent:
    """Run the page, named from the docs folder, in this process."""
    os.environ.update(FIGURE_ENVIRONMENT)
    from residbook.site.reading.walk import Held
    from residbook.site.reading.whole_page import check_solutions_stand_apart, whole_page
    from residbook.site.running.runner import PageRun

    def reporting(varied: Varied, index: int) -> Varied:
        """Its versions are drawn later, and any one of them may have a fault."""

        def draw(seed: int) -> Question:
            try:
                return varied.draw(seed)
            except Exception as error:
                with _placed(page, book):
                    check(empty_result(explain(error, index, settings.root)), tasks)
                raise

        return replace(varied, draw=draw)

    def settled(shown: str | Block, index: int) -> str | Block:
        if isinstance(shown, Display) and shown.needs_the_book:
            with around.running():
                return RawHtml(shown.html(around.page))
        return reporting(shown, index) if isinstance(shown, Varied) else shown

    def without(
        *unwanted: str, to_be_sorted: bool = False, course: str = settings.course
    ) -> list[Block]:
        with _placed(page, book):
            check_solutions(text, hidden="solution" in unwanted)
            held = Held()
            markdown = Composer(by_task(tasks, given), held.hold, around.names_in).markdown(pieces)
            root = around.dialect().tree(markdown)
            if "solution" in unwanted:
                check_boxes_were_read(root, text)
            if to_be_sorted:
                check_solutions_stand_apart(root, text)
            return whole_page(root, held, around, unwanted, course)

    book = Book(settings, print)
    with _placed(page, book):
        _check_encoding(settings.docs / page)
        pieces = lesson_pieces(text := book.text(page))
        check_course_marks(text)
        job = book.job(page, tasks := computed(pieces))
        job["dropped"], job["files_in_use"] = sorted(dropped), files_in_use or {}
        run = PageRun(job, settings.root)
        around = run.surroundings
        given, result = run.values()
        check(result, tasks)
        for index, shown in enumerate(given):
            if isinstance(shown, list):
                shown[:] = (settled(each, index) for each in shown)
    return PageContent(without, files_read(result["inputs"]), around.page.lists_data)


def titled(page: str, content: Content) -> tuple[Text, list[Block]]:
    """A page's title, and the rest of it."""
    for place, block in enumerate(content):
        if isinstance(block, Heading) and block.level == 1:
            return block.text, [*content[:place], *content[place + 1 :]]
    return Text(Path(page).stem.replace("-", " ").capitalize()), list(content)


def _check_encoding(file: Path) -> None:
    try:
        file.read_bytes().decode()
    except UnicodeDecodeError:
        raise ResidbookError("This file is not UTF-8.", "Save it with that encoding.") from None


@contextmanager
def _placed(page: str, book: Book) -> Iterator[None]:
    try:
        yield
    except LessonFault as fault:
        found = (book.place(page, each) for each in (fault, *fault.later))
        raise ResidbookError(as_text(found)) from None
    except ResidbookError as error:
        raise ResidbookError(f"{page}: {error.cause}", error.hint) from None
