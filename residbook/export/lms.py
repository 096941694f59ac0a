"""Questions as a learning management system asks them: one answer to each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from residbook.document.blocks import led_by, without
from residbook.document.display import Block, Content
from residbook.document.exercise import digest
from residbook.document.feedback import WrongAnswers, with_rubric
from residbook.document.question import NumberQuestion, Question, Response
from residbook.document.text import Text, strong
from residbook.export.paper import on_paper
from residbook.export.quiz import FOR_THE_KEY, Version


@dataclass(frozen=True)
class Entry:
    label: str
    """Such as “(b)”, for a part."""
    question: Question
    """Which gives the kind of answer, the key and the mistakes."""
    prompt: list[Block]
    solution: list[Block]
    wrong_answers: list[Block]
    points: Fraction


@dataclass(frozen=True)
class Place:
    """What a student meets next: some words, or one of these entries, drawn at random."""

    number: int
    words: Content
    entries: dict[str, Entry]
    """By version."""


def name_of(versions: Sequence[Version]) -> tuple[str, int]:
    """With a code that tells it from other quizzes of that name, made of what students see."""
    name = str(versions[0].plan.title if versions[1:] else versions[0].name)
    return name, digest(name, [question.wording for v in versions for question in v.questions])


def places(versions: Sequence[Version]) -> Iterator[Place]:
    first = versions[0]
    for number, slot, _ in first.numbered:
        if words := on_paper(without(slot.lead, *FOR_THE_KEY)):
            yield Place(number, words, {})
        drawn = versions if is_drawn(first, number) else [first]
        for alike in zip(*(entries(v.questions[number - 1]) for v in drawn), strict=True):
            yield Place(number, (), {v.letter: e for v, e in zip(drawn, alike, strict=True)})
    if words := on_paper(without(first.plan.closing, *FOR_THE_KEY)):
        yield Place(len(first.questions) + 1, words, {})


def is_drawn(version: Version, number: int) -> bool:
    """An LMS would draw each part by itself, and so mix the numbers of several versions."""
    question = version.questions[number - 1].for_lms()
    return len(question.responses) == 1 or question.is_written


def entries(question: Question) -> Iterator[Entry]:
    """Written parts share one essay. Otherwise each part stands alone, under the same opening."""
    title, question = question.title, question.for_lms()
    responses = question.responses
    whole = bool(responses[0].label)
    opening = [*([Text(strong(title))] if title else []), *(question.prompt if whole else [])]
    written = question.is_written
    for group in [responses] if written else [[each] for each in responses]:
        prompt, after = list[Block](opening), list[Block]()
        for response in group:
            prompt += [*led_by(response.label, response.question.prompt), *_how_to_type(response)]
            lead = f"{response.label} Model answer:".strip() if written else ""
            after += led_by(lead, with_rubric(response.question.explained, response.question.worth))
        after += question.solution if whole else []
        yield Entry(
            "" if written else group[0].label,
            group[0].question,
            on_paper(prompt),
            on_paper([block for block in after if not isinstance(block, WrongAnswers)]),
            on_paper([block for block in after if isinstance(block, WrongAnswers)]),
            sum((response.question.worth for response in group), Fraction()),
        )


def _how_to_type(response: Response) -> list[Text]:
    """An LMS reads no units, fractions or roots in an answer, as the site does."""
    if not isinstance(response.question, NumberQuestion):
        return []
    told = [response.question.rounding, Text("Type only the number, with no units.")]
    return list(filter(None, told))
