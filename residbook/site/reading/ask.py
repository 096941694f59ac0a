"""A `!!! ask` box as a question: the same kind of value that the Python functions make."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from residbook.document.exercise import Exercise, digest
from residbook.document.ids import default_id
from residbook.document.question import NumberQuestion, Question, Varied
from residbook.site.fault import Clash, LessonFault
from residbook.site.reading.filling import Filling, is_code
from residbook.site.reading.kinds import check_lines, question_of
from residbook.site.reading.practice import ready_made
from residbook.site.reading.shown import Draw, Unmet
from residbook.site.reading.surroundings import Surroundings
from residbook.site.reading.variables import Variables
from residbook.site.running.scope import Scope, StandIns
from residbook.site.source.ask_lines import Outline, Passage, outline_of

MOST_DRAWS = 5000
_MOST_CLASHES = 40
"""Versions that are thrown away because a wrong answer is too like the key."""
_POINTS = re.compile(r"(.*?)[ ,:;(–—-]*(\d+(?:\.\d+)?) ?(?:points?|pts?|marks?)\)?", re.I)


def asked(box: str, file: str, page_scope: Scope, around: Surroundings) -> Exercise:
    outline = outline_of(box)
    check_lines(outline)
    scope = page_scope.inner({})  # as the names stand here, whatever later blocks do to them
    everything = [outline, *outline.parts]
    filling = Filling(Variables(scope, file, 0, {}), around)
    exercise: Exercise
    if practice := outline.one("Practice"):
        with around.running():
            exercise = ready_made(outline, filling, asked)
    else:
        typed = [passage.text for each in everything for passage in (*each.prompt, *each.choices)]
        name, draw = default_id("ask", *typed), partial(_version, outline, file, scope, around)
        varies = any(each.all("Vary", "Practice") for each in everything)
        exercise = Varied(name=name, draw=draw) if varies else draw(0)
        exercise = replace(exercise, default_id=name)
    if given := outline.one("Id"):
        with filling.variables.blaming(given.line):
            exercise = exercise.with_id(given.text)
        if isinstance(exercise, Varied) and not practice:
            # Its versions then keep their numbers, and students their drafts, when it is reworded.
            exercise = replace(exercise, name=given.text)
    title, points = _title(outline.header)
    words = filling.text(Passage("title", 0, [title])) if title else exercise.title
    return replace(exercise, title=words, points=points or exercise.points)


def _title(header: Passage) -> tuple[str, Fraction | None]:
    found = _POINTS.fullmatch(header.text)
    if found and not Fraction(found[2]):
        raise header.fault("A question cannot be worth 0 points.", "Leave its points out.")
    return (found[1], Fraction(found[2])) if found else (header.text, None)


def _version(
    outline: Outline, file: str, scope: Scope, around: Surroundings, seed: int
) -> Question:
    everything = [outline, *outline.parts]
    settings = [setting for each in everything for setting in each.all("Vary", "Let", "Require")]
    # A block that comes before such a line runs before it, so that the line can use its names.
    early = [
        passage
        for passage in outline.prompt
        if is_code(passage) and any(passage.line < setting.line for setting in settings)
    ]
    steps = sorted([*settings, *early], key=lambda step: step.line)
    varies = any(each.all("Vary", "Practice") for each in everything)
    working = " ".join(
        line.lines[0] for each in everything for line in each.all("Let", "Answer", "Wrong")
    )
    clashes: list[LessonFault] = []
    close_calls: list[Question] = []
    unmet = 0

    def fresh(seed: int, stand_ins: StandIns) -> Filling:
        return Filling(Variables(scope, file, seed, stand_ins), around)

    with around.running():
        for attempt in range(MOST_DRAWS if varies else 1):
            own = digest(seed, attempt)
            try:
                question = _whole(outline, Draw(partial(fresh, own), steps, working), own)
            except Unmet as failed:
                unmet = max(unmet, failed.line)
            except Clash as clash:
                clashes.append(clash)
            else:
                parts = [response.question for response in question.responses]
                if not any(isinstance(part, NumberQuestion) and part.confusable for part in parts):
                    return question
                close_calls.append(question)
            if len(clashes) + len(close_calls) == _MOST_CLASHES:
                break
    if close_calls:
        return close_calls[0]
    if clashes:
        raise clashes[0]
    cause = f"None of {MOST_DRAWS:,} tries met this." if varies else "This is not true."
    raise Clash(unmet, cause, "Loosen it, or widen the values of the Vary: lines.")


def _whole(outline: Outline, draw: Draw, seed: int) -> Question:
    def parts(own: Outline) -> list[Question]:
        title, points = _title(own.header)
        if title:
            raise own.header.fault("A part has a letter, and no title.", 'It can have "2 points".')
        if not (practice := own.one("Practice")):
            return [replace(question_of(own, draw, [], None), points=points)]
        with draw.filling.variables.blaming(practice.line):
            ready = ready_made(own, draw.filling, asked)
            question = ready.version(seed)
            return replace(question, points=points or question.points).as_parts

    every = (part for own in outline.parts for part in parts(own))
    return question_of(outline, draw, every, _title(outline.header)[1])
