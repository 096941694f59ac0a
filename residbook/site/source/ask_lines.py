"""The lines of a `!!! ask` box, sorted into its prompt, its settings, its choices and its parts."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from residbook.document.text import listed
from residbook.site.fault import LessonFault
from residbook.site.source.boxes import HEADER, INDENT, find_boxes
from residbook.site.source.fences import find_fences

SETTINGS = ("Id", "Vary", "Let", "Require", "Practice", "Data")
"""They may stand anywhere in the box."""
ONE_LINE = (*SETTINGS, "Answer", "Round", "Also", "Order", "Room")
NAMES = (*ONE_LINE, "Wrong", "Hint", "Solution", "Checklist", "Weak", "Lacks")
_REPEATABLE = ("Vary", "Let", "Require", "Also", "Wrong")
_MEANT = {
    **dict.fromkeys(("explanation", "explain", "feedback", "reason", "why", "working"), "Solution"),
    **dict.fromkeys(("model answer", "worked solution", "sample answer"), "Solution"),
    **dict.fromkeys(("key", "ans", "correct", "correct answer", "right"), "Answer"),
    **dict.fromkeys(("rounding", "places", "decimals", "tolerance"), "Round"),
    **dict.fromkeys(("mistake", "incorrect", "wrong answer"), "Wrong"),
    "rubric": "Checklist",
    "shuffle": "Order",
    "tip": "Hint",
    "practise": "Practice",
    **{name.lower(): name for name in NAMES},
}
_NAMED = re.compile(r"\*{0,2}(?P<name>[A-Za-z]+(?: [a-z]+)?)\*{0,2} ?:\*{0,2}(?!//) *(?P<rest>.*)")
_NO_COLON = re.compile(
    r"(Answer|Solution|Hint|Wrong|Vary|Require) *(?:[=;]|-|\{\{|\d|\w+ (?:from|among) )"
)
_STATEMENT = re.compile(
    r"\*{0,2}(?:(?:I{1,3}|IV|VI{0,3})[.:)]|\(?(?:i{1,3}|iv|v)[.)]|\(?[A-Ha-h]\)|\(\d\))\*{0,2} "
)
_OUTPUT = re.compile(
    r"\$?[^\s=]{1,12} ?[=≈] ?(?:\{\{.*?\}\}|[-+−*/^ ]|\w(?![a-z]{2})|[.%()$²])+"
    r"|[^|]*\w {2,}[-−.\w{][^|]* {2,}\S[^|]*"
)
"""Such as “r² = 0.98”, or a row of columns."""
_CHOICE = re.compile(
    r"[-*+] *\[(?:[xX] when (?P<condition>(?:[^][]|\[[^][]*\])+)|(?P<mark> ?[xX✓]? ?))\]"
    r"(?![(\[]) *(?P<rest>.*)"
)


@dataclass
class Passage:
    """Some of the box's Markdown, and the line of the box on which it starts."""

    name: str
    line: int
    lines: list[str]
    condition: str = ""
    """Of a choice that is right only in the versions where this holds."""

    @property
    def text(self) -> str:
        return _joined(*self.lines)

    def fault(self, cause: str, hint: str) -> LessonFault:
        return LessonFault(self.line, cause, hint)


@dataclass
class Outline:
    header: Passage
    prompt: list[Passage] = field(default_factory=list)
    named: list[Passage] = field(default_factory=list)
    choices: list[Passage] = field(default_factory=list)
    """Each is named “right” or “wrong”. Its first line is the choice, and the rest say why."""
    parts: list[Outline] = field(default_factory=list)

    def all(self, *names: str) -> list[Passage]:
        return [passage for passage in self.named if passage.name in names]

    def one(self, name: str) -> Passage | None:
        return next(iter(self.all(name)), None)


def outline_of(box: str, top: int = 0) -> Outline:
    first, *rest = box.split("\n")
    header = HEADER.fullmatch(first)
    outline = Outline(Passage("ask", top, [header["title"] or "" if header else ""]))
    body = "\n".join(["", *(line[len(INDENT) :] for line in rest)])
    fenced = _fenced_lines(body)
    nested = {b.line: b for b in find_boxes(body) if b.kind == "ask" and b.line not in fenced}
    # In any other question, “Data: 3, 4, 5” is a part of the prompt.
    ready_made = re.search(r"^\W{0,2}practice\W{0,3}:", body, re.MULTILINE | re.IGNORECASE)
    current: Passage | None = None
    answering, resume = False, 1
    for at, line in enumerate(body.split("\n")):
        if at < resume:
            continue
        if at in nested:
            part = nested[at]
            if part.prefix:
                hint = "Indent its !!! ask line as far as the question's other lines."
                raise LessonFault(top + at, "This part is indented too far.", hint)
            try:
                source = part.checked()
            except LessonFault as fault:
                if not _NAMED.match(part.after):  # which may belong to the whole question
                    raise LessonFault(top + fault.line, fault.cause, fault.hint) from None
                source = "\n".join(part.lines)
            outline.parts.append(outline_of(source, top + at))
            current, answering, resume = None, True, at + len(part.lines)
        elif line[:1] == " " and (unfinished := _unfinished_list(outline, top + at)):
            unfinished.lines.append(line)
        elif (
            at not in fenced
            and (started := _started(line, top + at, answering))
            and (ready_made or started.name != "Data")
        ):
            if started.name in ("right", "wrong"):
                outline.choices.append(started)
            else:
                _add(outline, started)
            current = None if started.name in ONE_LINE else started
            answering |= started.name not in SETTINGS
        elif current and not (current.name in ("right", "wrong") and line[:1].strip()):
            current.lines.append(line)
        elif line.strip():
            if answering:
                raise LessonFault(
                    top + at,
                    "This line belongs to nothing: the question itself has ended.",
                    "Move it up into the question, start it with Solution: or Hint:, or indent it "
                    "under the choice that it explains.",
                )
            outline.prompt.append(current := Passage("prompt", top + at, ["", line]))
            current.line -= 1
    return outline


def _unfinished_list(outline: Outline, line: int) -> Passage | None:
    """One that stops just above this line, at a comma or before its first item."""
    for each in outline.all("Vary", "Data"):
        if each.line + len(each.lines) == line and each.text.endswith((",", " among")):
            return each
    return None


def _started(line: str, at: int, answering: bool) -> Passage | None:
    if choice := _CHOICE.fullmatch(line):
        name = "right" if choice["condition"] or choice["mark"].strip() else "wrong"
        return Passage(name, at, [choice["rest"]], choice["condition"] or "")
    if slip := _NO_COLON.match(line):
        raise LessonFault(at, f"“{slip[1]}” needs a colon after it.", f"Write {slip[1]}: …")
    if not (named := _NAMED.fullmatch(line.strip())):
        return None
    word = named["name"].lower()
    meant = _MEANT.get(word, "")
    if word == meant.lower():
        if line[0] == " ":
            hint = "Indent it as far as the question's other lines."
            raise LessonFault(at, f"This {meant}: line is indented too far.", hint)
        return Passage(meant, at, [named["rest"].rstrip()])
    # In a prompt, “Week:” and “Found:” are no slips.
    likely = (
        NAMES
        if answering
        else ("Answer", "Wrong", "Hint", "Solution", "Vary", "Require", "Practice")
    )
    near = get_close_matches(word, [name.lower() for name in likely], n=1, cutoff=0.75)
    if line[0] != " " and (near or (meant and (answering or meant in ("Answer", "Solution")))):
        raise LessonFault(
            at,
            f"A question has no line called “{named['name']}”.",
            f"Did you mean “{meant or _MEANT[near[0]]}”? The lines are {listed(NAMES)}.",
        )
    return None


def _add(outline: Outline, passage: Passage) -> None:
    if passage.name not in _REPEATABLE and outline.one(passage.name):
        hint = (
            "Keep one. For a question in parts, put each part in its own !!! ask inside this one."
        )
        raise passage.fault(f"This question has two {passage.name}: lines.", hint)
    if passage.name in ONE_LINE and not passage.text:
        raise passage.fault(f"This {passage.name}: line is empty.", "Fill it in, on the same line.")
    outline.named.append(passage)


def with_lines_kept(text: str) -> str:
    """Statements I, II and III, and a calculator's output, which Markdown would run together."""
    lines, fenced = text.split("\n"), _fenced_lines(text)
    output = [bool(_OUTPUT.fullmatch(line)) for line in lines]
    listed = sum(bool(_STATEMENT.match(line)) for line in lines) > 1
    for at, following in enumerate(lines[1:]):
        in_output = any(
            output[start] and output[start + 1]
            for start in (at - 1, at, at + 1)
            if 0 <= start < len(lines) - 1
        )
        kept = (listed and _STATEMENT.match(following)) or (
            in_output and (output[at] or output[at + 1])
        )
        if kept and lines[at].strip() and at not in fenced:
            lines[at] += "  "
    return "\n".join(lines)


def _fenced_lines(text: str) -> set[int]:
    return {
        fence.line + row
        for fence in find_fences(text)
        for row in range(text.count("\n", fence.start, fence.end) + 1)
    }


@lru_cache(maxsize=4096)
def _joined(first: str, *rest: str) -> str:
    return "\n".join([first, textwrap.dedent("\n".join(rest))]).rstrip()
