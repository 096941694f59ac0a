"""How a student's record names a question, and the version of it that they were shown.

Work is lost when an id changes, so no id may depend on the package's own wording. A stamp may.
"""

from __future__ import annotations

import hashlib
import inspect
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, wraps
from numbers import Real
from pathlib import Path
from string import ascii_letters
from typing import ParamSpec, TypeVar

from residbook.document.display import Block, Content, Page
from residbook.document.exercise import Exercise, digest
from residbook.document.figure import Figure
from residbook.document.numbers import Expression
from residbook.document.picture import Picture
from residbook.document.question import Question, QuestionInParts
from residbook.document.rewording import as_first_worded, noting_rewording
from residbook.document.table import Table
from residbook.errors import ResidbookError

_Given = ParamSpec("_Given")
_Asked = TypeVar("_Asked", bound=Question)

_NAMED_BY_WORDS = ("ask.", "number.", "choice.", "written.", "parts.")
_NUMBER = re.compile(r"[−-]?\d+(?:[.,]\d+)*")
_ASKING = re.compile(r"\?$|\b(?:find|calculate|compute|predict|estimate|give|state|work out)\b")
_DIRECTION = re.compile(
    r"n['’]t\b|\b(?:not?|never|except|true|false|above|below|over|under|up|down|left|right|more|"
    r"less|most|least|best|worst|positive|negative|(?:in|de)creas|high|low|larg|small|strong|weak)",
)


def short(name: str) -> int:
    """A question's id, or a mistake's name, as a record has it."""
    return zlib.crc32(name.encode()) % 2**25


def stamps_of(
    versions: Sequence[Question], in_sight: Block | None, *, marked: bool
) -> list[list[list[int]]]:
    """For each part of each version: [version, part, parts, words, answer, gist].

    The last three are digests. An old answer is marked by today's key if any of them is as it was,
    and otherwise it was for another question. `practice/work.js` compares them.
    """
    # A question may leave its data to the page, and then new data would look like a corrected key.
    stands_alone = versions[1:] or any(isinstance(b, Table | Figure) for b in versions[0].asked)
    beside = "" if stands_alone or in_sight is None else _words([in_sight])
    found = [list(_digests(version, _NUMBER.findall(beside), marked)) for version in versions]
    # Versions may differ in words alone, and then a gist does not say which was shown.
    gists = Counter((part, gist) for parts in found for part, (*_, gist) in enumerate(parts))
    return [
        [
            [version, part, len(parts), words, answer, gist if gists[part, gist] == 1 else 0]
            for part, (words, answer, gist) in enumerate(parts)
        ]
        for version, parts in enumerate(found)
    ]


def _digests(version: Question, beside: list[str], marked: bool) -> Iterator[list[int]]:
    """Of all that is shown; of the numbers and the key; and of the numbers and what is asked."""
    stem = version.prompt if isinstance(version, QuestionInParts) else []
    earlier = ""
    for part in (response.question for response in version.responses):
        prompt = [*stem, *part.prompt]
        shown = " ".join(replace(part, prompt=prompt).wording)
        numbers = _NUMBER.findall(earlier + shown)
        pictures = [block.file.name for block in prompt if isinstance(block, Picture)]
        kind = [type(part).__name__, getattr(part, "unit", "")]
        directions = _DIRECTION.findall((earlier + shown).lower())
        facts = [kind, getattr(part, "places", 0), pictures, numbers, beside, directions]
        key = str(part.answer) or _words(part.solution)
        yield [
            digest(facts, shown.split()) % 2**18,
            digest(kind, sorted(numbers), key if marked else "") % 2**18,
            digest(facts, _request(prompt)) % 2**18,
        ]
        earlier += _words(part.prompt) + " "


def _request(prompt: Content) -> list[str]:
    """The words of the sentences that say what is wanted, which the last is taken to do."""
    text = _words([block for block in prompt if not isinstance(block, Table | Figure)])
    *before, last = re.split(r"(?<=[.?!]) ", text.lower().strip())
    return re.findall(r"\w+", " ".join([*filter(_ASKING.search, before), last]))


def _words(content: Content) -> str:
    return " ".join(Question(prompt=content).wording)


def likeness(exercise: Exercise, versions: Sequence[Question]) -> str:
    """For a question whose id comes from its words: 16 letters, most of which outlast a rewording.

    Each is the least of one hash over the runs of four letters that all its versions have.
    """
    if exercise.id or not exercise.default_id.startswith(_NAMED_BY_WORDS):
        return ""
    texts = (" ".join(re.findall(r"\w+", " ".join(each.wording).lower())) for each in versions)
    runs = set.intersection(*({text[at : at + 4] for at in range(len(text) + 1)} for text in texts))
    hashes = [hashlib.sha512(run.encode()).digest() for run in runs]
    least = (min(each[at : at + 4] for each in hashes) for at in range(0, 64, 4))
    return "".join(ascii_letters[each[-1] % len(ascii_letters)] for each in least)


def default_id(kind: str, *about: object) -> str:
    """It holds a dot, and an author's id cannot, so the two never meet."""
    return f"{kind}.{digest(_facts(about)):x}"


def wording_digest(question: Question) -> int:
    return digest(question.wording, str(question.answer))


def identified(ask: Callable[_Given, _Asked]) -> Callable[_Given, _Asked]:
    """Gives a question of `rb.ask` its id, from the function's name and what it is asked about."""
    signature = inspect.signature(ask)

    @wraps(ask)
    def asking(*args: _Given.args, **options: _Given.kwargs) -> _Asked:
        question, reworded = noting_rewording(lambda: ask(*args, **options))
        if reworded:
            first = as_first_worded(lambda: ask(*args, **options))
            question = replace(question, first_digest=wording_digest(first))
        given = signature.bind(*args, **options).arguments.items()
        # Without the defaults, so that a function can gain an option.
        about = [
            (name, value)
            for name, value in given
            if _facts(value) != _facts(signature.parameters[name].default)
        ]
        return replace(question, default_id=default_id(ask.__name__, about))

    return asking


def ids_on(page: Page, exercise: Exercise, first_release: int) -> tuple[str, list[str]]:
    """The exercise's id here, and the ids that it may have had before, the latest first.

    `first_release` is the digest by which the first release would have known it.
    """
    repeat = page.count(f"default id {exercise.default_id}")
    default = exercise.default_id + (f".{repeat}" if repeat > 1 else "")
    name = exercise.id or default
    if page.count(f"id {name}") > 1:
        raise ResidbookError(
            f"Two questions on this page have the id “{name}”.",
            "Give the newer one another. Students' progress is kept under the id.",
        )
    computed = f"{first_release:x}-{page.count(f'first id {first_release}')}"
    known = _shipped().get(name) or _shipped().get(default, [])
    return name, [other for other in dict.fromkeys([default, *known, computed]) if other != name]


@cache
def _shipped() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("shipped_ids.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return {name: row for row in rows for name in row}


def _facts(value: object) -> object:
    """What an author gave. A display or a sentence is in our words, so it counts for nothing."""
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, Real | Expression):
        return f"{float(value):.9g}"  # The last digits may differ between machines.
    if facts := getattr(value, "identity", None):
        return _facts(facts)
    if isinstance(value, list | tuple):
        return [facts for item in value if (facts := _facts(item))]
    return None
