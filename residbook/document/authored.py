r"""An author's own questions.

Text is plain, not Markdown, with maths between dollar signs as in a lesson. A blank line starts a
new paragraph. A prompt or a solution may also be a table, a figure, a sentence or worked steps, or
a list of these and of text. A plot in a prompt loses the words that tell what it shows.

Put computed values in with an f-string and `rb.number`: `f"s is {rb.number(fit.s, 2)}"`. With its
unit, `f"{data.response.amount(fit.s, 2)}"`; a line, `f"{fit.equation}"`. Start a string that holds
backslashes with r: `r"$\hat{y}$"`. A value that is printed badly stops the build.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from numbers import Real
from typing import SupportsFloat, TypeAlias, TypeVar

from residbook.document.choosing import (
    first_repeat,
    names_letters,
    names_others,
    order_matters,
    spoken,
)
from residbook.document.display import Block, Content, Display, Sentence
from residbook.document.exercise import Exercise
from residbook.document.ids import default_id
from residbook.document.marking import mistaken, right, solved, wrong
from residbook.document.mistakes import known_mistakes
from residbook.document.numbers import MINUS, Expression, number
from residbook.document.question import (
    MOST_PARTS,
    Choice,
    ChoiceQuestion,
    NumberQuestion,
    Question,
    QuestionInParts,
    WrittenQuestion,
)
from residbook.document.rounding import MOST_PLACES, places_asked
from residbook.document.text import Formula, Inline, Math, Styled, Text, filled_in
from residbook.errors import ResidbookError

Words: TypeAlias = "Inline | Sentence | Formula | float"
Writing: TypeAlias = "Words | Display | Sequence[Words | Display]"

_Key = TypeVar("_Key")

_UNROUNDED = re.compile(r"\d\.\d{11,}|\bnp\.\w+\([^)]*\)|\bnan\b|[-−]0\.0+(?!\d)|\+ [-−]\d[\d.]*")
_EATEN_BACKSLASH = re.compile(r"[\a\b\f\v\r]|(?<![\n\t])\t(?=[a-z])")
_HYPHEN_FOR_MINUS = re.compile(r"(?<![^\s(=])-(?=[$€£]?\.?\d)")


def number_question(
    prompt: Writing,
    *,
    answer: SupportsFloat,
    hint: Words,
    solution: Writing,
    places: int | None = None,
    unit: str = "",
    also: Iterable[SupportsFloat] = (),
    mistakes: Mapping[SupportsFloat, Words] | None = None,
    proportion: bool = False,
) -> NumberQuestion:
    """A question whose answer is a number. It states its own unit and rounding.

        point = fit.point(x=4)
        rb.number_question(
            f"The line predicts {rb.number(point.predicted)} for a student who scored "
            f"{rb.number(point.y)}. What is the residual?",
            answer=point.residual,
            unit="points",
            hint="Which value comes first in the subtraction?",
            solution=rb.residual_steps(fit, point.row),
            mistakes={-point.residual: "reversed subtraction"},
        )

    Give `answer` unrounded: one that needs no rounding accepts no other value.
    If the prompt shows rounded numbers, list in `also` what a student gets by working from them.
    `mistakes` gives each wrong result an explanation, or the name of a known mistake.
    With `unit="%"` the answer 61 may be typed “61%”; with `proportion=True`, so may 0.61.
    """
    asked = _content(prompt, "prompt")
    told = places_asked(asked) if places is None else places
    if told is not None and (not isinstance(told, int) or abs(told) > MOST_PLACES):
        hint = f"Give a whole number up to {MOST_PLACES}. −2 is to the nearest hundred."
        raise ResidbookError(f"places is {places!r}.", hint)
    filled_in(unit, "unit")
    slips = [
        (_value(value, "mistake"), _name(why) or _text(why, "explanation of a mistake"))
        for value, why in _pairs(mistakes or {}, "mistakes")
    ]
    ways = also if isinstance(also, Iterable) else [also]
    question = solved(
        asked,
        hint=_text(hint, "hint"),
        solution=_content(solution, "solution"),
        result=_value(answer, "answer"),
        places=2 if told is None else told,
        places_needed=places is None,
        others=[(_value(way, "also"), unit) for way in ways],
        unit=unit,
        proportion=proportion,
        slips=slips,
    )
    return replace(question, default_id=default_id("number", *_items(prompt)))


def choice_question(
    prompt: Writing,
    *,
    answer: Words,
    wrong: Mapping[Words, Words],
    hint: Words,
    solution: Writing,
    shuffle: bool = True,
) -> ChoiceQuestion:
    """A multiple-choice question. `wrong` gives each wrong choice its own explanation.

        rb.choice_question(
            "A point lies above the line. What is the sign of its residual?",
            answer="Positive",
            wrong={
                "Negative": "reversed subtraction",
                "Zero": "Only a point on the line has a residual of zero.",
            },
            hint="Which is larger here, the actual value or the predicted one?",
            solution="The actual value is larger, so actual − predicted is positive.",
        )

    An explanation may be the name of a known mistake, as the first is here. With
    `shuffle=False` the choices are in alphabetical order, which suits “Plot A”, “Plot B”.
    """
    choices = [right(_text(answer, "answer")), *(_wrong(*pair) for pair in _pairs(wrong, "wrong"))]
    typed = [choice for choice in (answer, *wrong) if isinstance(choice, str)]
    if repeat := first_repeat([choice.text for choice in choices]):
        raise ResidbookError(
            repeat[1], "Reword one. If they are computed, these data may make them equal."
        )
    # Choices that refer to the others come last. Letters mean the order as it was written.
    last = [choice for choice in choices if names_others(spoken(choice.text))]
    first = [choice for choice in choices if choice not in last]
    if not (lettered := any(names_letters(spoken(choice.text)) for choice in last)):
        first.sort(key=lambda choice: str(choice.text))
    return ChoiceQuestion(
        prompt=_content(prompt, "prompt"),
        hint=[_text(hint, "hint")],
        solution=_content(solution, "solution"),
        choices=(*first, *last),
        shuffle=shuffle and not order_matters(choice.text for choice in choices),
        lettered=lettered,
        # Many questions share a prompt such as “Which is true?”.
        default_id=default_id("choice", *_items(prompt), *sorted(typed)),
    )


def written_question(
    prompt: Writing,
    *,
    hint: Words,
    solution: Writing,
    checklist: Sequence[Words],
    weak: Words,
    lacks: Words,
) -> WrittenQuestion:
    """A question answered in sentences, which the student scores. `solution` is the model answer.

    rb.written_question(
        "Interpret the slope.",
        hint="What happens to the prediction when x goes up by 1?",
        solution=rb.slope_sentence(fit),
        checklist=["I said “predicted”.", "I gave both units."],
        weak="Scores go up.",
        lacks="It gives no amount, and does not say that this is a prediction.",
    )
    """
    if not isinstance(checklist, list | tuple) or not checklist:
        raise ResidbookError("The checklist must be a list.", 'Write checklist=["…", "…"].')
    return WrittenQuestion(
        prompt=_content(prompt, "prompt"),
        hint=[_text(hint, "hint")],
        solution=_content(solution, "solution"),
        checklist=tuple(_text(point, "checklist") for point in checklist),
        weak=_text(weak, "weak answer"),
        lacks=_text(lacks, "lacks"),
        default_id=default_id("written", *_items(prompt)),
    )


def question_in_parts(prompt: Writing, *parts: Question) -> QuestionInParts:
    """Questions as parts (a), (b), … under one opening.

    rb.question_in_parts(
        ["Here is the residual plot.", rb.residual_plot(fit)],
        rb.written_question("Describe the pattern.", ...),
        rb.written_question("Is a line a good model?", ...),
    )
    """
    if len(parts) < 2 or not all(isinstance(part, Question) for part in parts):
        raise ResidbookError(
            f"A question in parts needs from 2 to {MOST_PARTS} questions.",
            "After the opening, give one question, such as rb.written_question(…), for each part.",
        )
    if any(part.id for part in parts):
        raise ResidbookError(
            "A part cannot have an id of its own.", "Put .with_id(…) after the whole question."
        )
    return QuestionInParts(
        prompt=_content(prompt, "prompt"),
        parts=[each for part in parts for each in part.as_parts],
        default_id=default_id("parts", *_items(prompt), *(part.default_id for part in parts)),
    )


def _wrong(choice: Words, why: Words) -> Choice:
    text, name = _text(choice, "choice"), _name(why)
    return mistaken(text, name) if name else wrong(text, _text(why, f"explanation of “{text}”"))


def _name(explanation: Words) -> str:
    return explanation if isinstance(explanation, str) and explanation in known_mistakes() else ""


def _pairs(given: Mapping[_Key, Words], option: str) -> Iterable[tuple[_Key, Words]]:
    if not isinstance(given, Mapping):
        raise ResidbookError(
            f"Each entry of {option} needs its own explanation.",
            f'Write {option}={{wrong answer: "why it is wrong", …}}.',
        )
    return given.items()


def _value(value: SupportsFloat, role: str) -> SupportsFloat:
    if not isinstance(value, Real | Expression | Decimal) or isinstance(value, bool):
        raise ResidbookError(
            f"The {role} must be one number, and it is {value!r:.60}.",
            "Write it without quotes, or compute it, as in answer=fit.slope.",
        )
    return value


def _items(writing: Writing) -> Sequence[object]:
    return writing if isinstance(writing, list | tuple) and writing else [writing]


def _content(writing: Writing, role: str) -> Content:
    pieces: list[Block] = []
    for item in _items(writing):
        if isinstance(item, Display) and not isinstance(item, Sentence | Exercise):
            pieces.append(item.in_prompt() if role == "prompt" else item)
        elif isinstance(item, str):
            pieces += [_text(paragraph, role) for paragraph in re.split(r"\n\s*\n", item.strip())]
        else:
            pieces.append(_text(item, role))
    return tuple(pieces)


def _text(words: object, role: str) -> Text:
    if isinstance(words, Sentence):
        return words.text
    if isinstance(words, Formula):
        return Text(words.math)
    if isinstance(words, Text | Math | Styled | Expression):
        return Text(words)
    if isinstance(words, Real):
        return Text(number(words))
    if not isinstance(words, str) or not words.strip():
        raise ResidbookError(f"The {role} is empty, or is not text.", "Write it between quotes.")
    if _EATEN_BACKSLASH.search(words):
        raise ResidbookError(
            f"Python has swallowed a backslash in the {role}.",
            r'Put r before the quotes, as in r"$\bar{x}$".',
        )
    if bad := _UNROUNDED.search(words):
        raise ResidbookError(
            f"The {role} would show “{bad[0]}”.",
            "Print a value with {rb.number(value, 2)}, and a line with {fit.equation}.",
        )
    spans = filled_in(" ".join(words.split()), role).spans
    return Text(*(_HYPHEN_FOR_MINUS.sub(MINUS, s) if isinstance(s, str) else s for s in spans))
