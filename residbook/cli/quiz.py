"""`residbook quiz`: versions of a test, and their keys."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import count, product
from pathlib import Path

import click

from residbook.cli import printable
from residbook.cli.book import (
    BookFolder,
    book_in_use,
    paper_option,
    unpublished,
    write_unseen_by_git,
)
from residbook.cli.choosing import chosen_lessons
from residbook.datafile.folders import OWN_DATA, own_data_files
from residbook.document.blocks import within
from residbook.document.choosing import each_part, with_a_choice_fewer
from residbook.document.exercise import Exercise
from residbook.document.question import ChoiceQuestion
from residbook.document.text import Text, listed
from residbook.errors import ResidbookError, choices_hint
from residbook.export.formats import files_of, typesetter
from residbook.export.lms import is_drawn
from residbook.export.paper import Paper
from residbook.export.quiz import (
    MOST_QUESTIONS,
    MOST_VERSIONS,
    Lesson,
    Plan,
    Version,
    plan_of_lessons,
    plan_of_page,
    versions_of,
)
from residbook.site.page_content import content_of, titled

SEEDS = 10**12
"""Too many for a student to try them all."""


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["pdf", "docx", "qti", "moodle"], case_sensitive=False),
    default="pdf",
    help="pdf to print, docx to edit, qti for Canvas, or moodle. [default: pdf]",
)
@click.option(
    "--lessons",
    multiple=True,
    metavar="LESSON...",
    help="Names, paths, or positions such as 2 or 2-4. [default: every lesson]",
)
@click.argument("names", nargs=-1, metavar="[PAGE.md]")
@click.option(
    "--versions",
    type=click.IntRange(1, MOST_VERSIONS),
    default=1,
    metavar="N",
    help="How many versions: A, B, and so on. [default: 1]",
)
@click.option(
    "--questions",
    type=click.IntRange(1, MOST_QUESTIONS),
    metavar="N",
    help="How many questions to choose from the lessons. [default: 5 to 10, or one a lesson]",
)
@click.option("--data", metavar="NAME", help="Ask only about this file in docs/my-data.")
@click.option("--title", metavar="WORDS", help="The heading of the test.")
@paper_option
@click.option("--large-print", is_flag=True, help="Also write each version in 18-point type.")
@click.option(
    "--fewer-choices",
    is_flag=True,
    help="Also write each version with one wrong choice fewer in each question.",
)
@click.option(
    "--seed", type=int, metavar="S", help="Make an earlier quiz again. [default: new each time]"
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to write. [default: a new folder in quizzes, which git ignores]",
)
def quiz(
    form: str,
    lessons: tuple[str, ...],
    names: tuple[str, ...],
    versions: int,
    questions: int | None,
    data: str | None,
    title: str | None,
    paper: str | None,
    large_print: bool,
    fewer_choices: bool,
    seed: int | None,
    out: Path | None,
) -> None:
    """Write versions of a test, each with a separate key.

    Run it inside your copy of the book. Name a page of !!! ask boxes to get exactly its questions,
    or name lessons to have questions chosen from them. Versions set the same tasks in the same
    order, with fresh numbers wherever a question can vary. No file is ever overwritten.

    \b
        residbook quiz quizzes/unit-test.md --versions 4
        residbook quiz --lessons residuals,residual-plots --versions 3 --format docx
    """
    book = book_in_use()
    if form in ("pdf", "docx"):
        typesetter(form)  # before any work, since it may not be installed
    elif large_print:
        raise click.UsageError("--large-print is for pdf and docx. An LMS sets its own type.")
    folder = unpublished(out or _new_folder(book, form), book)
    seed = secrets.randbelow(SEEDS) if seed is None else seed
    options = f"--seed {seed} --versions {versions}"
    if names and not (lessons or data):
        page = _one_page(names, questions, book)
        plan = plan_of_page(*titled(page, content_of(page, book.settings, book.dropped)))
        options, notes = f'"{names[0]}" {options}', list(_notes_on_page(page, plan, versions))
    else:
        pages = chosen_lessons([*lessons, *names], book)
        sources = [_lesson(page, book) for page in pages]
        if data:
            sources, options = _only_about(data, sources, book), f'{options} --data "{data}"'
        plan = plan_of_lessons(_title(sources, book), sources, questions, seed)
        options += f" --questions {len(plan.slots)}"
        options += f' --lessons "{",".join(pages)}"' if lessons or names else ""
        notes = list(_notes_on_lessons(sources, plan))
    if title:
        plan, options = replace(plan, title=Text(title)), f'{options} --title "{title}"'
    made = versions_of(plan, versions, seed)
    if form in ("qti", "moodle") and versions > 1:
        undrawn = [place for place, _, _ in made[0].numbered if not is_drawn(made[0], place)]
        notes += _about(undrawn, "in parts, so quiz-all gives everyone version A there.")

    recipe = f"Seed: {seed}. Keep it from students. To make this quiz again, use {options}"
    sets, papers = {"": made}, {"": Paper.named(paper or book.paper)}
    if fewer_choices:
        sets["-fewer-choices"] = fewer = list(map(_with_fewer_choices, made))
        notes += _notes_on_choices(made, fewer)
        recipe += " --fewer-choices"
    if large_print:
        papers["-large-print"] = Paper.named(paper or book.paper, large=True)
        recipe += " --large-print"
    written = {
        name.replace(".", f"{choices}{size}."): file
        for choices, size in product(sets, papers)
        for name, file in files_of(sets[choices], form, recipe, papers[size]).items()
    }
    write_unseen_by_git({folder / name: file for name, file in written.items()}, folder, book)
    for line in (*notes, recipe):
        click.echo(printable(line))


def _with_fewer_choices(version: Version) -> Version:
    """Its title leads to the right key, and tells a classmate nothing."""
    plan = replace(version.plan, title=Text(version.plan.title, " (form 2)"))
    questions = [each_part(question, with_a_choice_fewer) for question in version.questions]
    return Version(plan, version.letter, questions)


def _notes_on_choices(made: Sequence[Version], fewer: Sequence[Version]) -> Iterator[str]:
    unchanged = {
        place
        for ours, theirs in zip(made, fewer, strict=True)
        for (place, _, before), after in zip(ours.numbered, theirs.questions, strict=True)
        for old, new in zip(before.responses, after.responses, strict=True)
        if isinstance(old.question, ChoiceQuestion) and old.question.wording == new.question.wording
    }
    why = "only one choice is wrong, or the others are referred to."
    yield from _about(sorted(unchanged), f"left with every choice: {why}")


def _one_page(names: Sequence[str], questions: int | None, book: BookFolder) -> str:
    if names[1:]:
        hint = "Put quotes around a name that has spaces. To choose lessons, use --lessons."
        raise ResidbookError("A test is made from one page.", hint)
    if questions:
        hint = "Leave out --questions, or put --lessons before the page to choose among them."
        raise ResidbookError("A page's test has all of its questions.", hint)
    return book.page_at(names[0])


def _title(lessons: Sequence[Lesson], book: BookFolder) -> Text:
    if len(lessons) > 2:
        return Text("Test: ", str(book.config.get("site_name", "the lessons")))
    return Text("Quiz: ", lessons[0].title, *(Text("; ", each.title) for each in lessons[1:]))


def _notes_on_page(page: str, plan: Plan, versions: int) -> Iterator[str]:
    if not page.startswith("../"):
        yield "Note: this page is in the site's folder. Keep a real test in quizzes."
    if versions > 1:
        yield from _about(_fixed(plan), "the same in every version, for want of a Vary: line.")


def _notes_on_lessons(lessons: Sequence[Lesson], plan: Plan) -> Iterator[str]:
    for lesson in lessons:
        if not lesson.exercises:
            yield f"Note: “{lesson.title}” has no questions."
    yield from _about(_fixed(plan), "also on the site, with the same numbers.")
    if len(_fixed(plan)) == len(plan.slots):
        yield "For fresh numbers, give a question a Vary: line, or add a Practice: question."


def _fixed(plan: Plan) -> list[int]:
    return [place for place, slot in enumerate(plan.slots, 1) if slot.fixed]


def _about(places: Sequence[int], fact: str) -> Iterator[str]:
    if places:
        which = "questions {} are" if places[1:] else "question {} is"
        yield f"Note: {which.format(listed(list(map(str, places))))} {fact}"


def _new_folder(book: BookFolder, form: str) -> Path:
    folders = (book.root / "quizzes" / f"{date.today()}-{form}-{run}" for run in count(1))
    return next(folder for folder in folders if not folder.exists())


def _lesson(page: str, book: BookFolder) -> Lesson:
    title, content = titled(page, content_of(page, book.settings, book.dropped))
    return Lesson(title, [block for block in within(content) if isinstance(block, Exercise)])


def _only_about(name: str, lessons: Sequence[Lesson], book: BookFolder) -> list[Lesson]:
    files = own_data_files(book.docs)
    if not (meant := [file.name for file in files if Path(name).name in (file.name, file.stem)]):
        hint = choices_hint(name, (file.stem for file in files))
        raise ResidbookError(f"There is no “{name}” in {OWN_DATA}.", hint)
    return [
        replace(lesson, exercises=[each for each in lesson.exercises if each.own_data in meant])
        for lesson in lessons
    ]
