"""The question that a `Practice:` line names: one of the bank's, or else one of the package's."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from residbook import subject
from residbook.document.display import Block
from residbook.document.exercise import Exercise, digest
from residbook.document.question import Question, Varied
from residbook.errors import DataError, ResidbookError, choices_hint
from residbook.site.bank import ids_in
from residbook.site.reading.filling import Filling
from residbook.site.reading.surroundings import Surroundings
from residbook.site.running.explain import explain, first_cause, task_file
from residbook.site.running.scope import Scope
from residbook.site.running.screen import Screen
from residbook.site.source.ask_lines import Outline, Passage
from residbook.site.source.front_matter import read_source
from residbook.site.source.pieces import Ask, CodeBlock
from residbook.site.source.scanning import lesson_pieces

ReadBox = Callable[[str, str, Scope, Surroundings], Exercise]

OWN_DATA = "own_data"
"""The name by which a file of the bank gets what a `Data:` line gives."""
STORIES = "made up"
"""Among the names on a `Data:` line, it stands for the question's own stories."""


def ready_made(outline: Outline, filling: Filling, read: ReadBox) -> Exercise:
    """By its name, or a question in braces: `{{ rb.ask.residual(fit) }}`."""
    [line], data = outline.all("Practice"), outline.one("Data")
    name = _name_or_value(line, filling)
    if isinstance(name, Exercise):
        if data:
            raise data.fault("A question in braces has its own data.", "Delete this line.")
        return name
    if not isinstance(name, str):
        raise line.fault("This is not a question.", "Write Practice: {{ rb.ask.residual(fit) }}.")
    subjects = _subjects(data, filling) if data else [None]
    with filling.variables.blaming(line.line):
        first, *others = exercises = [_named(name, about, filling, read) for about in subjects]
    if not others:
        return first
    if None in subjects:  # Stories never run out, so they get about a third of the versions.
        exercises += [exercises[subjects.index(None)]] * (len(others) // 2 - 1)
    return Varied(
        name=name,
        draw=lambda seed: exercises[seed % len(exercises)].version(seed),
        default_id=f"practice.{name}",
        skill=first.skill,
        basic=first.basic,
    )


def _name_or_value(line: Passage, filling: Filling) -> object:
    value = re.fullmatch(r"\{\{(.*)\}\}", line.text, re.DOTALL)
    return filling.variables.value(value[1].strip(), line.line) if value else line.text


def _subjects(data: Passage, filling: Filling) -> list[object]:
    """Each version is about one of these."""
    given = _name_or_value(data, filling)
    if not isinstance(given, str):
        return list(given) if isinstance(given, list | tuple) else [given]
    # A file's own name may have a comma in it.
    names = (
        [given]
        if given.count("my-data/") == 1 and given.startswith("my-data/")
        else given.split(",")
    )
    with filling.variables.blaming(data.line):
        return [None if name == STORIES else subject.load(name) for name in map(str.strip, names)]


def _named(name: str, about: object, filling: Filling, read: ReadBox) -> Exercise:
    around, built_in = filling.around, subject.practice_names()
    file, *others = around.bank.get(name, [""])
    if others:
        cause = f"Both {file} and {others[0]} have a question with the id “{name}”."
        raise ResidbookError(cause, "Give one of them another Id: line, or delete it.")
    if file and (about is None or OWN_DATA in read_source(around.docs / file)):
        # Inside its own file, the name is the package's question again.
        rest = {other: files for other, files in around.bank.items() if other != name}
        own = None if about is None else subject.ordinary_data(about)
        scope = filling.variables.scope.apart({OWN_DATA: own})
        return _banked(name, scope, replace(around, bank=rest, source=file), read)
    if name in built_in:
        return subject.practice(name, about)
    if file:
        hint = f"Delete the Data: line, or let {file} use the name {OWN_DATA}."
        raise ResidbookError(f"“{name}” cannot be about your own data.", hint)
    hint = choices_hint(name, sorted({*built_in, *around.bank}))
    raise ResidbookError(f"There is no practice called “{name}”.", hint)


def _banked(name: str, scope: Scope, around: Surroundings, read: ReadBox) -> Exercise:
    """The blocks above it in its file are run first."""
    with _placed(around, 0):
        pieces = lesson_pieces(read_source(around.docs / around.source).expandtabs(4))
    for piece in (piece for piece in pieces if isinstance(piece, CodeBlock)):
        with _placed(around, piece.line):
            if not isinstance(piece, Ask):
                scope.run(
                    piece.code, task_file(0), Screen[Block](lambda block: block), piece.run_options
                )
            elif name in ids_in(piece.code):
                exercise = read(piece.code, task_file(0), scope, around)
                break
    else:
        raise ResidbookError(
            f"{around.source} has no !!! ask box with the id “{name}”.", "Check its indentation."
        )

    def draw(seed: int) -> Question:
        with _placed(around, piece.line):
            # Questions on one page get the same seeds, and would all be about the same data.
            return exercise.version(seed + digest(name))

    known_as = f"{'practice' if scope.names[OWN_DATA] is None else 'own'}.{name}"
    used = replace(exercise, id="", default_id=known_as)
    return replace(used, draw=draw, skill=used.skill or name) if isinstance(used, Varied) else used


@contextmanager
def _placed(around: Surroundings, top: int) -> Iterator[None]:
    """A fault belongs in the bank's file, and not on each page that uses it."""
    try:
        yield
    except Exception as error:
        if isinstance(first_cause(error), DataError):
            raise first_cause(error) from None
        fault = explain(error, 0, around.docs)
        raise DataError(
            f"{around.docs.name}/{around.source}, line {top + fault['line'] + 1}: {fault['cause']}",
            fault["hint"],
        ) from None
