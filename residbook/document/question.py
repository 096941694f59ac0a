"""Questions as plain data, which the site, the handouts and the LMS files all lay out alike."""

from __future__ import annotations

import random
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from string import ascii_lowercase, ascii_uppercase
from typing import Self

from residbook.document.blocks import Listing, Room, led_by
from residbook.document.display import Block, Content, Display, Page, html_of
from residbook.document.exercise import Exercise, digest
from residbook.document.feedback import Checklist, WrongAnswer, WrongAnswers, without_points
from residbook.document.figure import Figure
from residbook.document.numbers import Number
from residbook.document.rounding import sense_of, things_counted
from residbook.document.table import Table
from residbook.document.text import Math, Text, strong
from residbook.document.units import with_unit
from residbook.document.working import Working
from residbook.errors import ResidbookError

MOST_PARTS = len(ascii_lowercase)
SHOW_WORK = Text("Show your work.")
_NO_WORDS = Text()


class CloseCallError(ResidbookError):
    """The data are too near the edge of a rule for one answer to be marked right."""


@dataclass(frozen=True, kw_only=True)
class Varied(Exercise):
    """A question with other versions, for “Try another” and for quizzes."""

    name: str
    draw: Callable[[int], Question] = field(compare=False)

    def version(self, seed: int) -> Question:
        question = self.draw(seed).version(seed)
        return replace(question, points=self.points or question.points, title=self.title)


@dataclass(frozen=True, kw_only=True)
class Question(Exercise):
    prompt: Content
    hint: Content = ()
    solution: Content = ()
    lines: int | None = None
    """The room to leave on paper, where the author has said."""
    variant: str = ""
    """Which task it is, of several that one generator sets. A quiz's versions keep to one."""

    def version(self, seed: int) -> Self:
        return self

    @property
    def answer(self) -> Text:
        """In a few words; empty if it cannot be put so."""
        return Text()

    @property
    def worth(self) -> Fraction:
        return self.points or Fraction(1)

    @property
    def responses(self) -> list[Response]:
        return [Response(self)]

    @property
    def as_parts(self) -> list[Question]:
        """What it adds to another question's parts, which can have no parts of their own."""
        return [self]

    @property
    def is_written(self) -> bool:
        """Whether all of it is answered in sentences."""
        return all(isinstance(each.question, WrittenQuestion) for each in self.responses)

    @property
    def asked(self) -> list[Block]:
        """All that is put to the student, with a `Response` wherever they answer."""
        return [*self.prompt, Response(self)]

    @property
    def explained(self) -> list[Block]:
        """All that the student or the teacher is told afterwards."""
        return list(self.solution)

    @property
    def wording(self) -> list[str]:
        """All that a student is shown before answering."""
        return [in_words(block) for block in self.prompt]

    @property
    def answer_space(self) -> list[Block]:
        """What stands on paper in the place of its form."""
        return [Room(3 if self.lines is None else self.lines, ruled=True)]

    def for_lms(self) -> Question:
        """An LMS marks numbers and choices, and takes any other kind as an essay."""
        return self

    def _room_to_work(self, least: int) -> int:
        steps = (step for b in self.solution if isinstance(b, Working) for step in b.steps)
        needed = min(4, sum(len(step.lines) for step in steps))
        return max(least, needed) if self.lines is None else self.lines


@dataclass(frozen=True)
class Response(Display):
    """The place to answer a question or one part: a form on a page, and room on paper."""

    question: Question
    label: str = ""

    def html(self, page: Page) -> str:
        from residbook.document.question_html import response_html

        return response_html(self, page)


@dataclass(frozen=True)
class Result:
    """A number that a student may give. It stands for all within `tolerance`, ends included."""

    value: Number
    tolerance: Fraction

    @property
    def ends(self) -> tuple[Fraction, Fraction]:
        return self.value.value - self.tolerance, self.value.value + self.tolerance

    def meets(self, other: Result) -> bool:
        return abs(self.value.value - other.value.value) <= self.tolerance + other.tolerance

    def rules(self) -> list[object]:
        return [float(self.value), float(self.tolerance)]


@dataclass(frozen=True)
class Right(Result):
    unit: str

    def rules(self) -> list[object]:
        return [*super().rules(), self.unit]


@dataclass(frozen=True)
class Mistake(Result):
    name: str
    """That of a known mistake; empty for an author's own."""
    explanation: Text


@dataclass(frozen=True, kw_only=True)
class TypedQuestion(Question):
    """Its answer is typed into one box."""

    rounding: Text
    """The form, the unit and the rounding, as told to the student after the prompt."""
    checklist: Sequence[Text] = ()
    """What the working must show, where that earns part of the points."""

    @property
    @abstractmethod
    def wrong_answers(self) -> list[WrongAnswer]: ...

    @abstractmethod
    def rules(self) -> dict[str, object]:
        """What `answers.js` marks it by."""

    @property
    def explained(self) -> list[Block]:
        return [*self.solution, WrongAnswers("Common mistakes", self.wrong_answers)]

    @property
    def answer_space(self) -> list[Block]:
        return [self.rounding, Room(self._room_to_work(4 if self.checklist else 3), blank=True)]

    def as_numbers(self) -> Question:
        return self

    def for_lms(self) -> Question:
        """The working is an essay there, for half of the points."""
        if not self.checklist:
            return self.as_numbers()
        half, checklist = self.worth / 2, list(map(without_points, self.checklist))
        numbers = replace(self, prompt=(), checklist=(), points=half).as_numbers().as_parts
        working = WrittenQuestion(
            prompt=[SHOW_WORK], solution=self.solution, checklist=checklist, points=half
        )
        return QuestionInParts(prompt=self.prompt, parts=[*numbers, working], points=self.worth)


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(TypedQuestion):
    """An answer is right when it is within `tolerance` of `key`, or is one of `others`."""

    key: Number
    tolerance: Fraction
    places: int
    """−2 is to the nearest hundred."""
    is_rounded: bool = True
    """`rounding` tells the student how to round."""
    unit: str = ""
    proportion: bool = False
    """The key is a share of 1, so “61%” may be typed for 0.61."""
    others: Sequence[Right] = ()
    mistakes: Sequence[Mistake] = ()
    confusable: bool = False
    """A mistake leads close to the key, or to where another mistake leads."""

    @property
    def right(self) -> list[Right]:
        return [Right(self.key, self.tolerance, self.unit), *self.others]

    @property
    def answer(self) -> Text:
        said = (with_unit(each.value, each.unit) for each in self.right)
        return Text(" or ".join(dict.fromkeys(said)))

    @property
    def wrong_answers(self) -> list[WrongAnswer]:
        return [
            WrongAnswer(index, Text(each.value), each.name, each.explanation)
            for index, each in enumerate(self.mistakes)
        ]

    @property
    def interval(self) -> tuple[Fraction, Fraction]:
        return self.right[0].ends

    def accepts(self, value: Fraction) -> bool:
        return any(low <= value <= high for low, high in (each.ends for each in self.right))

    def rules(self) -> dict[str, object]:
        rules: dict[str, object] = {
            "key": float(self.key),
            "tolerance": float(self.tolerance),
            "places": self.places,
            "mistakes": [each.rules() for each in self.mistakes],
            "unit": self.unit,
            "proportion": self.proportion,
        }
        extra = {
            "others": [each.rules() for each in self.others],
            "asks": sense_of(self.prompt),
            "counts": [] if self.unit else things_counted(self.prompt),
        }
        return rules | {name: value for name, value in extra.items() if value}


@dataclass(frozen=True)
class Choice:
    text: Text
    """For a figure or a table, what it holds in words."""
    explanation: Text | None = None
    """Why the choice is wrong, which may be empty; None for a right one."""
    mistake: str = ""
    """The name of the known mistake that leads to it, if one does."""
    display: Figure | Table | None = None

    @property
    def right(self) -> bool:
        return self.explanation is None

    @property
    def shown(self) -> Block:
        return self.display or self.text


@dataclass(frozen=True, kw_only=True)
class ChoiceQuestion(Question):
    """`choices` are in the order to show. Take a `version` to shuffle them."""

    choices: Sequence[Choice]
    shuffle: bool = True
    """False where the order means something, as with “Plot A”, “Plot B”."""
    lettered: bool = False
    """The site shows the choices' letters, as paper does, since something refers to them."""

    def __post_init__(self) -> None:
        texts = [" ".join(str(choice.text).split()) for choice in self.choices]
        if repeated := [text for text in texts if texts.count(text) > 1]:
            raise ResidbookError(
                f"Two choices of this question are both “{repeated[0]}”.",
                "Reword one. If they are computed, these data may make them equal.",
            )
        if len(texts) < 2 or not self.right_indexes:
            raise ResidbookError("A question needs one right choice and at least one wrong one.")

    @property
    def right_indexes(self) -> list[int]:
        """With more than one, the student is to select all that apply."""
        return [index for index, choice in enumerate(self.choices) if choice.right]

    @property
    def right_index(self) -> int:
        return self.right_indexes[0]

    @property
    def letters(self) -> str:
        return ", ".join(ascii_uppercase[index] for index in self.right_indexes)

    @property
    def answer(self) -> Text:
        first, *rest = map(self.name_of, self.right_indexes)
        return Text(first, *(Text("; ", other) for other in rest))

    @property
    def explained(self) -> list[Block]:
        wrong = [
            WrongAnswer(index, self.name_of(index), choice.mistake, why, ascii_uppercase[index])
            for index, choice in enumerate(self.choices)
            if (why := choice.explanation)
        ]
        return [*self.solution, WrongAnswers("Why not the others", wrong)]

    @property
    def wording(self) -> list[str]:
        return [*super().wording, *sorted(str(choice.text) for choice in self.choices)]

    @property
    def answer_space(self) -> list[Block]:
        return [Listing("A", [[each.shown] for each in self.choices]), Room(self._room_to_work(0))]

    def version(self, seed: int) -> Self:
        if not self.shuffle:
            return self
        # Sorted first, so that the order cannot tell which choice was written as the right one.
        choices = sorted(self.choices, key=lambda choice: str(choice.text))
        random.Random(digest(seed, self.wording)).shuffle(choices)
        return replace(self, choices=tuple(choices))

    def name_of(self, index: int) -> Text:
        choice = self.choices[index]
        return Text(ascii_uppercase[index]) if choice.display else choice.text


@dataclass(frozen=True, kw_only=True)
class WrittenQuestion(Question):
    """The student scores it against `solution`, which is the model answer."""

    checklist: Sequence[Text] = ()
    weak: Text = _NO_WORDS
    lacks: Text = _NO_WORDS

    @property
    def explained(self) -> list[Block]:
        points = self.checklist or [Text("My answer agrees with the model answer.")]
        weak = Text(strong("A weak answer:"), " “", self.weak, "”")
        lacks = Text(strong("What it lacks:"), " ", self.lacks)
        given = ([weak] if self.weak else []) + ([lacks] if self.lacks else [])
        return [*self.solution, Checklist(points), *given]


@dataclass(frozen=True, kw_only=True)
class QuestionInParts(Question):
    parts: Sequence[Question]

    def __post_init__(self) -> None:
        if not 1 <= len(self.parts) <= MOST_PARTS or any(len(p.responses) > 1 for p in self.parts):
            raise ResidbookError(
                f"A question can have up to {MOST_PARTS} parts, and a part can have none.",
                "Make it two questions.",
            )
        given = [part.points for part in self.parts if part.points]
        left = (self.points or 0) - sum(given)
        if self.points and (left <= 0 if len(given) < len(self.parts) else left):
            raise ResidbookError(
                f"The parts' points do not add up to the question's {float(self.points):g}.",
                "Correct them, or give points only to the parts.",
            )

    def version(self, seed: int) -> Self:
        return replace(self, parts=[part.version(seed) for part in self.parts])

    @property
    def worth(self) -> Fraction:
        return self.points or sum((part.worth for part in self.parts), Fraction())

    @property
    def responses(self) -> list[Response]:
        """Parts with no points of their own share what is left of the question's."""
        rest = [part for part in self.parts if not part.points]
        left = self.worth - sum(part.points or 0 for part in self.parts)
        return [
            Response(replace(part, points=part.points or left / len(rest)), f"({letter})")
            for letter, part in zip(ascii_lowercase, self.parts, strict=False)
        ]

    def for_lms(self) -> Question:
        """Each part stands alone there, so later ones repeat a table or grid that they may need."""
        parts: list[Question] = []
        shown: Content = ()
        for part in (response.question for response in self.responses):
            simpler = part.for_lms()
            opening = shown if simpler is part else simpler.prompt
            shown = shown if isinstance(part, TypedQuestion) else opening
            pieces = (response.question for response in simpler.responses)
            parts += [replace(piece, prompt=[*opening, *piece.prompt]) for piece in pieces]
        return replace(self, parts=parts)

    @property
    def as_parts(self) -> list[Question]:
        parts = [each.question for each in self.responses] if self.points else list(self.parts)
        parts[0] = replace(parts[0], prompt=[*self.prompt, *parts[0].prompt])
        parts[-1] = replace(parts[-1], solution=[*parts[-1].solution, *self.solution])
        return parts

    @property
    def asked(self) -> list[Block]:
        blocks = list(self.prompt)
        for response in self.responses:
            blocks += [*led_by(response.label, response.question.prompt), response]
        return blocks

    @property
    def wording(self) -> list[str]:
        return [*super().wording, *(words for part in self.parts for words in part.wording)]


def in_points(points: Fraction) -> str:
    return f"{float(points):.3g} point{'' if points == 1 else 's'}"


def in_words(block: Block) -> str:
    """A block's content, without the numbering and ids that depend on its place in a page."""
    if isinstance(block, Figure):
        return f"{block.caption} {block.description}"
    if isinstance(block, Table):
        rows = (block.header, *block.rows, *block.footer, [block.caption, block.note])
        return "\n".join(" | ".join(map(str, row)) for row in rows)
    return str(block) if isinstance(block, Text | Math) else html_of([block], Page())
