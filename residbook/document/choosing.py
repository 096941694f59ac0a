"""What an author's choices say of one another: whether they can move or go, and if two are one."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from residbook.document.exercise import digest
from residbook.document.mathml import plain
from residbook.document.question import ChoiceQuestion, Question, QuestionInParts
from residbook.document.terms import meaning
from residbook.document.text import Text

_LETTER = r"\(?[A-Ha-h]\)?"
_BY_LETTER = re.compile(
    r"(?:(?i:both|either|neither|only|ambas) )?"
    rf"(?:{_LETTER}(?:,|,? and|,? or| nor| y| &) )+{_LETTER}(?: only| are .*)?\.?"
    rf"|(?:(?i:only) {_LETTER}|{_LETTER} only)\.?"
    r"|(?i:.*\b(?:options?|choices?|answers?|opci[oó]n(?:es)?) \(?[a-h1-9]\b.*)"
)
_BY_PLACE = re.compile(
    r"(?:all|none|both|neither|any|either|todas|todos|ninguna|ninguno|ambas|ambos)"
    r"(?:\W*| of (?:them|those|these)\b.*| .*\b(?:the above|anteriores|the others)\b.*)"
    r"|.*\b(?:first|last|previous) (?:two|three|choices?|options?)\W*",
    re.IGNORECASE,
)
_ROMAN = r"(?:I{1,3}|IV|V)"
_LABEL = re.compile(
    rf"(?:[A-Z][a-z]+ )?(?:{_LETTER}|{_ROMAN})\.?|(?i:true|false)\.?"
    rf"|(?:(?i:both|only|neither) )?{_ROMAN}(?:,? (?:and |or |nor )?{_ROMAN})*(?:,? only)?\.?"
)


def is_label(choice: str) -> bool:
    """Such as “C”, “Plot C”, “I and II only” or “True”."""
    return bool(_LABEL.fullmatch(choice))


def names_letters(choice: str) -> bool:
    """Such as “Both A and B”, for which the choices need their letters."""
    return bool(_BY_LETTER.fullmatch(choice))


def names_others(choice: str) -> bool:
    return names_letters(choice) or bool(_BY_PLACE.fullmatch(choice))


def order_matters(choices: Iterable[Text]) -> bool:
    said = list(map(spoken, choices))
    return any(map(names_others, said)) or sum(map(is_label, said)) > 1


def first_repeat(choices: Sequence[Text]) -> tuple[int, str] | None:
    """The place of a choice that says what an earlier one does, and the fault in words."""
    said = list(map(spoken, choices))
    meanings = list(map(meaning, said))
    for place, own in enumerate(meanings):
        if (earlier := meanings.index(own)) < place:
            same = f"both “{said[place]}”" if said[earlier] == said[place] else ""
            return (
                place,
                f"Two choices are {same or f'the same: “{said[earlier]}” and “{said[place]}”'}.",
            )
    return None


def each_part(question: Question, change: Callable[[Question], Question]) -> Question:
    """With the change made to it, and to any parts that it has."""
    if isinstance(question, QuestionInParts):
        question = replace(question, parts=list(map(change, question.parts)))
    return change(question)


def with_a_choice_fewer(question: Question) -> Question:
    """Without one wrong choice, if another is left and all that is said of the rest stays true."""
    if not isinstance(question, ChoiceQuestion):
        return question
    wrong = [at for at, choice in enumerate(question.choices) if not choice.right]
    spare = [at for at in wrong if question.shuffle or at >= _needed(question, at)]
    if len(wrong) < 2 or not spare:
        return question
    # By chance, or the right choice would favor one letter.
    order = [str(choice.text) for choice in question.choices]
    gone = spare[digest(question.wording, order) % len(spare)]
    return replace(question, choices=[*question.choices[:gone], *question.choices[gone + 1 :]])


def _needed(question: ChoiceQuestion, gone: int) -> int:
    """How many of the first choices must keep their places, for all but this one to make sense."""
    kept = {at: choice for at, choice in enumerate(question.choices) if at != gone}
    said = {at: spoken(choice.text) for at, choice in kept.items() if not choice.display}
    prose = [*question.prompt, *question.solution, *(c.explanation for c in kept.values())]
    places = [0]
    for words in [*said.values(), *(str(block) for block in prose if isinstance(block, Text))]:
        names = "[A-Ha-h1-9]" if names_letters(words) or is_label(words) else "[A-H]"
        for name in re.findall(rf"(?<!°)\b{names}\b", words):
            places.append(int(name) if name.isdigit() else ord(name.lower()) - ord("a") + 1)
    for at, words in said.items():
        # “All of the above” needs only two above it, but “the first three” counts them.
        if _BY_PLACE.fullmatch(words) and (at <= 2 or re.search("first|last|previous", words)):
            places.append(len(question.choices) if "last" in words else at)
    return max(place for place in places if place <= len(question.choices))


def spoken(text: Text) -> str:
    return plain(text.html())
