"""One page as a handout: a worksheet, its key, a class plan or any other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from residbook.document.blocks import Box, Heading, Listing, Room
from residbook.document.display import Block, Content, Page
from residbook.document.exercise import Exercise
from residbook.document.question_html import first_version
from residbook.document.text import Text
from residbook.errors import ResidbookError
from residbook.export.handout import NAME_LINE, laid_out, room_to_answer
from residbook.export.key import marking
from residbook.export.paper import Handout, Paper, on_paper
from residbook.plotting.plot import Plot
from residbook.site.contents import Edition
from residbook.site.courses import BEYOND
from residbook.site.page.worksheet import worksheet_of
from residbook.site.page_content import PageContent, run_page, titled
from residbook.site.settings import Settings, pages_in
from residbook.site.source.front_matter import read_front_matter

_DRAWING_ZOOM = 1.3


def as_handouts(pages: Sequence[str], edition: Edition, paper: Paper) -> list[Handout]:
    """A worksheet and its key come from one run, so their numbers agree even if random."""
    ran = cache(lambda page: run_page(page, edition.settings, edition.dropped))
    return [_handout(page, ran, edition.settings, paper) for page in pages]


def keys_to(page: str, settings: Settings) -> list[str]:
    """Hidden or not."""
    metas = ((key, read_front_matter(settings.docs / key)) for key in pages_in(settings.docs))
    return [key for key, meta in metas if worksheet_of(key, meta) == page]


def _handout(
    page: str, ran: Callable[[str], PageContent], settings: Settings, paper: Paper
) -> Handout:
    """With the answers that the site shows on that page."""

    def read(name: str, *unwanted: str) -> tuple[Text, list[Block]]:
        return titled(name, ran(name).without(*unwanted))

    meta = read_front_matter(settings.docs / page)
    source, is_sheet = worksheet_of(page, meta), bool(meta.get("worksheet"))
    answered = bool(source) or not (is_sheet or settings.hide_solutions)
    title, content = read(page) if answered else read(page, "solution")
    if source:
        if not (settings.docs / source).is_file():
            raise ResidbookError(f"{page}: There is no worksheet {source}.", "Correct its key_to.")
        content += read(source, "space")[1]
    groups: list[list[Block]] = [[NAME_LINE], []] if is_sheet else [[]]
    counter = Page(source or page)
    for block in content:
        if isinstance(block, Heading) and groups[-1]:
            groups.append([])
        groups[-1] += _for_class([block], counter, answered)
        ends_task = isinstance(block, Box) and block.is_of("space", "solution")
        if ends_task or isinstance(block, Exercise):
            groups.append([])
    if is_sheet:
        paper = replace(paper, zoom=max(paper.zoom, _DRAWING_ZOOM))
    return Handout(title, [on_paper(group, paper) for group in groups if group], paper)


def _for_class(content: Content, counter: Page, answered: bool) -> Iterator[Block]:
    for block in content:
        if isinstance(block, Exercise):
            question = first_version(block, counter)
            question = replace(question, title=Text(f"Question {counter.count('question')}"))
            respond = marking if answered else room_to_answer
            yield from laid_out(question, respond, points=bool(block.points))
        elif isinstance(block, Box):
            inner = list(_for_class(block.content, counter, answered))
            if block.is_of("space"):
                yield from inner or [Room(5 if block.is_of("large") else 3, ruled=True)]
            elif not block.is_of(BEYOND):
                yield replace(block, content=inner)
        elif isinstance(block, Listing):
            entries = [list(_for_class(entry, counter, answered)) for entry in block.entries]
            yield replace(block, entries=entries)
        else:
            yield block.on_worksheet() if isinstance(block, Plot) and not answered else block
