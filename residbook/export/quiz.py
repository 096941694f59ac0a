"""Which questions a quiz asks: parallel versions of one plan, decided by a seed."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_uppercase

from residbook.document.blanks import BlanksQuestion
from residbook.document.blocks import Box, Listing, within, without
from residbook.document.choosing import each_part
from residbook.document.display import Block, Content
from residbook.document.exercise import Exercise, digest
from residbook.document.figure import Figure
from residbook.document.question import NumberQuestion, Question
from residbook.document.table import Table
from residbook.document.text import Inline, Text, listed
from residbook.errors import ResidbookError

USUAL_LENGTHS = (5, 10)
MOST_QUESTIONS = 100
MOST_VERSIONS = len(ascii_uppercase)
FOR_THE_KEY = ("solution", "teacher")
"""The kinds of box that a student's copy leaves out."""
_DRAWS = 12
_MOST_DRAWS = 400
"""In search of the first version's task, which may be a rare one."""
_MADE_UP = re.compile(r" ?\(?The(?:se)? data are made up\.\)?")


@dataclass(frozen=True)
class Lesson:
    title: Text
    exercises: Sequence[Exercise]


@dataclass(frozen=True, eq=False)
class Slot:
    """A place in the quiz, which every version fills from the same exercise."""

    exercise: Exercise
    lesson: Text = Text()  # noqa: RUF009 (a Text never changes)
    lead: Content = ()
    """What the page says between the last question and this one."""

    @property
    def fixed(self) -> bool:
        return isinstance(self.exercise, Question)


@dataclass(frozen=True)
class Plan:
    title: Text
    slots: Sequence[Slot]
    closing: Content = ()


@dataclass(frozen=True)
class Version:
    plan: Plan
    letter: str
    questions: Sequence[Question]

    @property
    def name(self) -> Text:
        return Text(self.plan.title, f", version {self.letter}")

    @property
    def worth(self) -> Fraction:
        return sum((question.worth for question in self.questions), Fraction())

    @property
    def numbered(self) -> Iterator[tuple[int, Slot, Question]]:
        return zip(range(1, len(self.questions) + 1), self.plan.slots, self.questions, strict=True)


def plan_of_page(title: Text, content: Content) -> Plan:
    """Exactly the page's questions, with all that it says between them."""
    slots, lead = list[Slot](), list[Block]()
    for block in _opened(content):
        if isinstance(block, Exercise):
            slots, lead = [*slots, Slot(block, lead=lead)], []
        else:
            lead.append(block)
    if not 0 < len(slots) <= MOST_QUESTIONS:
        raise ResidbookError(
            f"This page has {len(slots) or 'no'} questions, and a test has 1 to {MOST_QUESTIONS}.",
            "Each question is a box that starts with !!! ask.",
        )
    return Plan(title, slots, lead)


def _opened(content: Content) -> Iterator[Block]:
    """With each box or list that holds a question replaced by its contents."""
    for block in content:
        if not any(isinstance(inner, Exercise) for inner in within([block])):
            yield block
        elif isinstance(block, Listing):
            yield from _opened([inner for entry in block.entries for inner in entry])
        elif not isinstance(block, Box):
            yield block
        elif block.is_of(*FOR_THE_KEY):
            raise ResidbookError(
                f"A question is inside a {block.kinds[0]} box, which students do not get.",
                "Indent the question less, so that it stands after the box.",
            )
        else:
            yield from _opened(block.on_paper())


def plan_of_lessons(title: Text, lessons: Sequence[Lesson], length: int | None, seed: int) -> Plan:
    """Something from each lesson, the basics first, and no skill twice while another is left."""
    offered: dict[object, Slot] = {}
    for lesson in lessons:
        for each in lesson.exercises:
            same = tuple(each.wording) if isinstance(each, Question) else each
            offered.setdefault(same, Slot(each, lesson.title))
    in_order = list(offered.values())
    dealt = _dealt(random.Random(digest(seed)).sample(in_order, len(in_order)), length)
    return Plan(title, sorted(dealt, key=in_order.index))


def _dealt(offered: Sequence[Slot], length: int | None) -> list[Slot]:
    if not offered:
        raise ResidbookError(
            "The chosen lessons have no questions.", "Choose others, or add an !!! ask box."
        )
    skills = len({slot.exercise.skill or slot for slot in offered if not slot.fixed})
    usual = max(USUAL_LENGTHS[0], min(skills, USUAL_LENGTHS[1]), len({s.lesson for s in offered}))
    wanted, dealt = length or min(usual, len(offered)), list[Slot]()

    def wear(slot: Slot) -> tuple[object, ...]:
        share = sum(other.lesson == slot.lesson for other in dealt)
        twins = sum(other.exercise.skill == slot.exercise.skill != "" for other in dealt)
        later = not slot.exercise.own_data, not slot.exercise.basic
        return dealt.count(slot), share > 0, slot.fixed, twins, share, later

    while len(dealt) < wanted:
        # Only a ready-made generator has another story to tell.
        if not (left := [slot for slot in offered if slot.exercise.skill or slot not in dealt]):
            raise ResidbookError(
                f"The chosen lessons have only {len(offered)} of the {wanted} questions asked for.",
                "Ask for fewer, or choose more lessons.",
            )
        dealt.append(min(left, key=wear))
    return dealt


def versions_of(plan: Plan, count: int, seed: int) -> list[Version]:
    """Asking for more versions leaves the earlier ones as they were."""
    made: list[Version] = []
    for letter in ascii_uppercase[:count]:
        questions: list[Question] = []
        for place, slot in enumerate(plan.slots):
            parallel = [version.questions[place] for version in made]
            questions.append(_fresh(slot, digest(seed, letter, place), parallel, questions))
        made.append(Version(plan, letter, questions))
    return made


def saying_made_up_once(version: Version) -> Version:
    """Above the first question and not in each, unless the page says so there itself."""
    places = [str(at) for at, _, q in version.numbered if _MADE_UP.search(" ".join(q.wording))]
    first, *rest = version.plan.slots
    if places and not re.search("made.up", str(without(first.lead, *FOR_THE_KEY))):
        which = f"questions {listed(places)}" if places[1:] else f"question {places[0]}"
        first = replace(first, lead=[Text(f"The data in {which} are made up."), *first.lead])
    questions = [each_part(question, _unsaid) for question in version.questions]
    return Version(replace(version.plan, slots=[first, *rest]), version.letter, questions)


def _unsaid(question: Question) -> Question:
    def cut(text: Inline) -> Text:
        return Text(*(_MADE_UP.sub("", s) if isinstance(s, str) else s for s in Text(text).spans))

    def cut_from(block: Block) -> Block:
        if isinstance(block, Table):
            block = replace(block, note=cut(block.note))
        if isinstance(block, Figure | Table) and _MADE_UP.search(str(block.caption)):
            return replace(block, caption=cut(block.caption))
        return cut(block) if isinstance(block, Text) else block

    return replace(question, prompt=list(filter(None, map(cut_from, question.prompt))))


def _fresh(
    slot: Slot, seed: int, parallel: Sequence[Question], beside: Sequence[Question]
) -> Question:
    """The first draw that sets the same task with other numbers, or else the nearest to that."""
    draws: list[tuple[tuple[bool, ...], Question]] = []
    for attempt in range(_MOST_DRAWS):
        draw = slot.exercise.version(digest(seed, attempt))
        if slot.fixed:
            return draw
        if parallel and _task(draw) != _task(parallel[0]):
            continue
        same_story = [
            other for other in (*parallel, *beside) if other.prompt[:1] == draw.prompt[:1]
        ]
        faults = (
            any(other.wording == draw.wording for other in same_story),
            any(_can_be_copied(other, draw) for other in parallel),
            # One story told twice on a sheet, with other numbers, would confuse.
            any(other.prompt[:1] == draw.prompt[:1] for other in beside),
        )
        draws.append((faults, draw))
        if not any(faults) or len(draws) == _DRAWS:
            break
    return min(draws, key=lambda scored: scored[0])[1] if draws else parallel[0]


def _task(question: Question) -> list[object]:
    """What must agree between versions for them to be equally hard."""
    return [
        (
            *(type(part), part.variant, part.worth),
            any(isinstance(block, Table) for block in part.prompt),
            isinstance(part, NumberQuestion) and {slip.name for slip in part.mistakes} - {""},
            isinstance(part, BlanksQuestion) and len(part.blanks),
        )
        for part in (response.question for response in question.responses)
    ]


def _can_be_copied(first: Question, second: Question) -> bool:
    pairs = zip(first.responses, second.responses, strict=True)
    return any(
        isinstance(ours, NumberQuestion)
        and isinstance(theirs, NumberQuestion)
        and theirs.accepts(ours.key.value)
        for ours, theirs in ((a.question, b.question) for a, b in pairs)
    )
