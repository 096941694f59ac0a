"""One page of the site as a chapter of the printed book, with its answers for the back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from residbook.document.blanks import TableQuestion
from residbook.document.blocks import Box, Heading, Listing, led_by
from residbook.document.display import SITE_ROOT, Block, Content, Display, Page
from residbook.document.exercise import Exercise
from residbook.document.figure import Figure
from residbook.document.question import ChoiceQuestion, Question, WrittenQuestion
from residbook.document.question_html import first_version
from residbook.document.table import Table
from residbook.document.text import Styled, Text, strong
from residbook.export.handout import laid_out, room_to_answer, run_on
from residbook.export.key import in_brief
from residbook.export.paper import Arranged, Numbered, Paper, on_paper
from residbook.export.typst_code import Typst, string
from residbook.site.contents import Edition
from residbook.site.courses import BEYOND
from residbook.site.page_content import run_page, titled

_ANSWERS_COLUMN = 230
"""The room beside an answer's number, on a page of two columns."""


@dataclass(frozen=True)
class Chapter:
    """In Typst's code, so that another process can make it."""

    name: str
    title: str
    body: str
    answers: str
    files_read: Sequence[str]
    lists_data: bool


def chapters_of(
    page: str,
    courses: Sequence[str],
    edition: Edition,
    paper: Paper,
    in_use: dict[str, dict[str, str]] | None = None,
) -> dict[str, Chapter]:
    """By course, from one run of the page."""
    hidden = edition.settings.hide_solutions
    ran = run_page(page, edition.settings, edition.dropped, in_use)

    def chapter(course: str) -> Chapter:
        unwanted = ["teacher", "solution"] if hidden else ["teacher"]
        title, content = titled(page, ran.without(*unwanted, course=course))
        layout, writer = _Layout(page, edition, paper), _BookTypst(paper)
        body = writer.blocks(on_paper([layout.anchor(""), *layout.blocks(content)], paper))
        answers = "" if hidden or not layout.answers else writer.blocks(layout.answers)
        name = str(title), writer.text(title)
        return Chapter(*name, body, answers, ran.files_read, ran.lists_data)

    return {course: chapter(course) for course in courses}


class _Layout:
    def __init__(self, page: str, edition: Edition, paper: Paper) -> None:
        self._page = Page(page, directory_urls=edition.settings.directory_urls)
        self._address, self._site = self._page.address_of(page), edition.address
        self._section = ""
        room = paper.room - 40 if paper.large else _ANSWERS_COLUMN
        self._column = replace(paper, room=room, size=paper.small)
        self.answers: list[Block] = []

    def anchor(self, name: str) -> Arranged:
        return Arranged("anchor", words=[f"{self._address}#{name}"])

    def blocks(self, content: Content) -> list[Block]:
        return [laid for block in content for laid in self._block(block)]

    def _block(self, block: Block) -> Iterator[Block]:
        if isinstance(block, Heading):
            self._section = block.anchor
            yield from (block, self.anchor(block.anchor))
        elif isinstance(block, Exercise):
            yield self._question(first_version(block, self._page))
        elif isinstance(block, Box):
            yield from self._box(block)
        elif isinstance(block, Listing):
            yield replace(block, entries=list(map(self.blocks, block.entries)))
        elif isinstance(block, Figure | Table) and block.numbered:
            kind = "Figure" if isinstance(block, Figure) else "Table"
            label = strong(f"{kind} {self._page.count(kind)}.")
            yield Arranged("shown", [[replace(block, caption=Text(label, " ", block.caption))]])
        elif isinstance(block, Display) and block.interactive:
            yield from map(self._still, block.on_paper())
        else:
            yield block

    def _box(self, box: Box) -> Iterator[Block]:
        answered, content = len(self.answers), self.blocks(box.content)
        if box.is_of(BEYOND):
            del self.answers[answered:]  # It is counted all the same, as on the site.
        elif box.is_of("guess"):
            number = self._page.count("guess")
            yield self.anchor("guess" if number == 1 else f"guess-{number}")
            title = "Your guess:" if str(box.title) in ("", "Guess") else box.title
            yield from (Text(strong(title)), *(content or [Arranged("line-to-write-on")]))
        elif content or (box.is_of("term") and box.title):
            yield replace(box, content=content)

    def _still(self, block: Block) -> Block:
        if not isinstance(block, Figure):
            return block
        address = f"{self._site}{self._address}#{self._section}".rstrip("#")
        link = Text("at ", Styled("a", Text(address), address))
        where = link if self._site else "on the website"
        caption = Text(strong("Interactive."), " ", block.caption, " Try it ", where, ".")
        return Arranged("shown", [[replace(block, caption=caption)]])

    def _question(self, question: Question) -> Block:
        number = self._page.count("question")
        mark = f"{self._address}#question {number}"
        answer = Numbered(f"{number}.", list(_answers(question, self._column)))
        self.answers.append(Arranged("answer", [[answer]], [mark]))
        asked = laid_out(question, room_to_answer, points=bool(question.points))
        return Arranged("question", [asked], [mark, f"Question {number}"])


def _answers(question: Question, paper: Paper) -> Iterator[Block]:
    for response in question.responses:
        part = response.question
        why = on_paper(part.solution, paper)
        if isinstance(part, WrittenQuestion):
            yield from led_by(response.label, why)
        elif isinstance(part, TableQuestion) and isinstance(part.filled, Table):
            filled = on_paper([replace(part.filled, caption=Text())], paper)
            yield from led_by(response.label, filled)
        else:
            short = in_brief(part) if isinstance(part, ChoiceQuestion) else part.answer
            yield from led_by(response.label, run_on([Text(strong(short, "."))], why))
    if question.responses[0].label:
        yield from on_paper(question.solution, paper)


class _BookTypst(Typst):
    top = 1

    def link(self, span: Styled) -> str:
        if not span.href.startswith(SITE_ROOT):
            return super().link(span)
        target = span.href.removeprefix(SITE_ROOT)
        return f"see({string(target)}, {self.text(span.text)})"
