"""A question as the scripts know it: the keys that mark it, and what a report says of it."""

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Any

from residbook.document.blanks import BlanksQuestion
from residbook.document.blocks import Room
from residbook.document.display import Block, Content, Summary
from residbook.document.exercise import digest
from residbook.document.feedback import WrongAnswer, WrongAnswers
from residbook.document.ids import short, stamps_of
from residbook.document.mathml import plain
from residbook.document.mistakes import known_mistakes
from residbook.document.question import ChoiceQuestion, Question, TypedQuestion, WrittenQuestion
from residbook.document.text import Text, authored

_MOST_LETTERS = 110


def keys_of(
    versions: Sequence[Question], in_sight: Block | None, *, marked: bool
) -> list[list[dict[str, Any]]]:
    """For each part of each version, all that `practice/marking.js` needs to mark an answer."""
    return [
        [
            _key(response.question, marked) | {"stamp": stamp}
            for response, stamp in zip(version.responses, stamps, strict=True)
        ]
        for version, stamps in zip(
            versions, stamps_of(versions, in_sight, marked=marked), strict=True
        )
    ]


def _key(question: Question, marked: bool) -> dict[str, Any]:
    key: dict[str, Any] = {"kind": "written"}
    if isinstance(question, TypedQuestion):
        key = {"kind": "number", "rules": question.rules()}
    elif isinstance(question, BlanksQuestion):
        key = {"kind": question.kind, "rules": question.rules()}
    elif isinstance(question, ChoiceQuestion):
        choices = [
            [f"#{digest(str(choice.text)) % 2**20:05x}", plain(question.name_of(place).html())]
            for place, choice in enumerate(question.choices)
        ]
        key = {"kind": "choice", "choices": choices, "rules": {"right": question.right_indexes}}
    if not marked:
        return {"kind": "unmarked", "choices": key.get("choices", [])}
    return key | {"mistakes": {answer.place: short(name) for name, answer in _wrong(question)}}


def summary_of(versions: Sequence[Question], number: int, title: str, *, marked: bool) -> Summary:
    """The first version speaks for all, but any of them may add a part or a mistake."""
    parts: list[dict[str, Any]] = []
    mistakes: dict[str, dict[str, str]] = {}
    for version in versions:
        for place, response in enumerate(version.responses):
            if place == len(parts):
                about = _gist(response.question.prompt) or _gist(version.prompt)
                named = {"name": f"{number}{response.label}", "label": response.label}
                named["about"] = f"{title}: {about}" if title else about
                parts.append(named | _part(response.question, marked))
            if marked:
                _add_mistakes(response.question, mistakes)
    return {"number": number, "title": title, "parts": parts, "mistakes": mistakes}


def _part(question: Question, marked: bool) -> dict[str, Any]:
    rooms = [block for block in question.answer_space if isinstance(block, Room)]
    return {
        "points": float(question.worth),
        "marked": marked and not isinstance(question, WrittenQuestion),
        "room": vars(rooms[-1]) if rooms else {},
    }


def _wrong(question: Question) -> Iterator[tuple[str, WrongAnswer]]:
    for block in question.explained:
        if isinstance(block, WrongAnswers):
            yield from zip(block.names, block.answers, strict=True)


def _add_mistakes(question: Question, found: dict[str, dict[str, str]]) -> None:
    for name, answer in _wrong(question):
        given, number = f"Answered “{plain(answer.given.html())}”", str(short(name))
        if number not in found:
            own = {"heading": given, "reason": plain(answer.why.html())}
            found[number] = _known(name) if answer.mistake else own
        elif not answer.mistake and found[number]["heading"] != given:
            found[number]["heading"] = ""  # the answer changes with the version


def _known(name: str) -> dict[str, str]:
    mistake = known_mistakes()[name]
    words = {key: plain(authored(text).html()) for key, text in mistake._asdict().items()}
    return words | {"link": mistake.link}


def _gist(prompt: Content) -> str:
    """Its opening words and, as that is usually what is asked, its last sentence."""
    words = plain(" ".join(block.html() for block in prompt if isinstance(block, Text)))
    words = re.sub(r" \([A-Z][^()]*\.\)", "", words)  # an aside
    *before, last = re.split(r"(?<=[.?!]) (?=[A-Z])", words)
    if len(words) <= _MOST_LETTERS or not before:
        return shorten(words, _MOST_LETTERS, placeholder="…")
    last = shorten(last, _MOST_LETTERS - 30, placeholder="…")
    return f"{shorten(' '.join(before), _MOST_LETTERS - len(last), placeholder='…')} {last}"
