"""A student works from the numbers that a question shows, so its key is worked from them too.

Where a prompt rounds a value, the question is drawn again with that value as it was printed.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

from residbook import subject
from residbook.document.blocks import within
from residbook.document.display import Block, Content
from residbook.document.numbers import exact
from residbook.document.question import in_words
from residbook.document.table import Table
from residbook.document.text import Math, Shown, Text
from residbook.site.fault import LessonFault
from residbook.site.reading.filling import Filling
from residbook.site.running.arithmetic import as_python, is_number, rounded
from residbook.site.running.scope import StandIns
from residbook.site.running.values import split_format
from residbook.site.source.ask_lines import Passage
from residbook.site.source.pieces import OR_TEX

_NUMERAL = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_STATISTIC = re.compile(r"(?<![\w.])([^\W\d]\w*)\.([^\W\d]\w*)")
_FEWEST_DIGITS = 3
"""A shorter numeral may match a statistic by chance."""


class Unmet(LessonFault):
    """These values fail a `Require:` line."""


class _Sight(NamedTuple):
    value: Any
    places: int | None
    """To which it was rounded; None if it was shown exactly."""


class Draw:
    """One draw of a question's values, kept in step with what its prompts have shown so far."""

    def __init__(
        self, fresh: Callable[[StandIns], Filling], steps: Sequence[Passage], working: str
    ) -> None:
        """`working` is the text of the lines on which the key and the mistakes are worked out."""
        self._fresh, self._steps = fresh, list(steps)
        self._statistics = _STATISTIC.findall(working)
        self._shown: StandIns = {}
        self._rounded: set[str] = set()
        self._carried: StandIns = {}
        self._told: list[str] = []
        """The code of each block and value in the prompts."""
        self.prompts: list[Block] = []
        self.filling = self._again({})

    def show(self, prompt: Sequence[Passage]) -> list[Block]:
        rounding: StandIns = {}
        while True:
            blocks = [block for passage in prompt for block in self.filling.blocks(passage)]
            sights = self._sights(prompt)
            new = {
                code: at
                for code, (_, at) in sights.items()
                if at is not None and code not in rounding
            }
            more: StandIns = {code: partial(rounded, places=places) for code, places in new.items()}
            if not (more := more or self._printed_elsewhere(prompt, blocks, {*rounding, *sights})):
                break
            rounding |= more
            self.filling = self._again(self._shown | rounding)
        self._rounded |= rounding.keys()
        self._shown |= rounding | {
            code: partial(_pinned, sight.value) for code, sight in sights.items()
        }
        self._steps += prompt  # its blocks may set names
        self._told += (task.code for task, _ in self.filling.given_in(prompt))
        self.prompts += blocks
        return blocks

    def carry(self, code: str, places: int) -> None:
        """A student may work later parts from this answer, as it was rounded."""
        self._carried[_spelling(code)] = partial(rounded, places=places)

    def other_ways(self) -> Iterator[Filling]:
        """The values as a student has them who keeps every digit, or who uses earlier answers."""
        reachable = set(filter(self._can_be_worked_out, self._rounded))
        ways = (
            [{code: way for code, way in self._shown.items() if code not in reachable}]
            if reachable
            else []
        )
        ways += [self._carried | self._shown] if self._carried else []
        return (self._again(way, required=False) for way in ways)

    def _can_be_worked_out(self, rounded_code: str) -> bool:
        behind = self.filling.variables.behind
        others = (code for code in self._told if not self._rounded.intersection(_operands(code)))
        return behind(rounded_code) <= behind(" ".join(others), self._rounded)

    def _again(self, stand_ins: StandIns, *, required: bool = True) -> Filling:
        filling = self._fresh(stand_ins)
        for step in self._steps:
            if not filling.apply(step) and required:
                raise Unmet(step.line, "", "")
        return filling

    def _sights(self, prompt: Sequence[Passage]) -> dict[str, _Sight]:
        """Of a value that is shown twice, the finer."""
        sights: dict[str, _Sight] = {}
        for task, given in self.filling.given_in(prompt):
            numerals = _NUMERAL.findall(str(given.text)) if isinstance(given, Shown) else []
            for operand in _operands(task.code) if len(numerals) == 1 else ():
                value = self.filling.variables.value(operand, prompt[0].line)
                sight = _sight(value, numerals[0]) if is_number(value) else None
                if sight and operand not in self._shown:
                    sights[operand] = max(sight, sights.get(operand, sight), key=_fineness)
        return sights

    def _printed_elsewhere(
        self, prompt: Sequence[Passage], blocks: Content, known: set[str]
    ) -> StandIns:
        """For such as `fit.slope`, which a table or an equation prints with no `{{ }}`."""
        if not self._statistics:
            return {}
        lines = [
            _NUMERAL.findall(line)
            for block in within(blocks)
            if isinstance(block, Text | Math | Table)
            for line in in_words(block).splitlines()
        ]
        given = self.filling.given_in(prompt)
        found: StandIns = {}
        for owner, name in self._statistics:
            value, code = self.filling.variables.scope.names.get(owner), f"{owner}.{name}"
            long = _telling(lines, subject.values_behind(value))
            equations = (
                shown.text
                for task, shown in given
                if task.code.startswith(f"{owner}.equation") and isinstance(shown, Shown)
            )
            line = subject.line_as_printed(
                value,
                partial(_as_printed, [*_NUMERAL.findall(" ".join(map(str, equations))), *long]),
            )
            if line and name in subject.OF_A_LINE:
                found[code] = partial(_pinned, getattr(line, name))
            elif is_number(own := getattr(value, name, None)) and (
                printed := _as_printed(long, own)
            ) not in (None, own):
                found[code] = partial(_pinned, printed)
        return {
            code: way
            for code, way in found.items()
            if code not in known and code not in self._shown
        }


def _telling(lines: Sequence[list[str]], data: set[float]) -> list[str]:
    """The numerals that may be a statistic: none that is short, or in a row of the data."""
    found = []
    for line in lines:
        own = [each for each in line if float(each.replace(",", "")) in data]
        found += [each for each in line if len(own) < 2 or each not in own]
    return [each for each in found if _digits(each) >= _FEWEST_DIGITS]


def _digits(numeral: str) -> int:
    """The significant ones: 100 has one, and 1.00 has three."""
    digits = re.sub(r"\D", "", numeral).lstrip("0")
    return len(digits if "." in numeral else digits.rstrip("0"))


def _as_printed(numerals: Sequence[str], value: float) -> float | None:
    sights = filter(None, (_sight(value, numeral) for numeral in dict.fromkeys(numerals)))
    if (finest := max(sights, key=_fineness, default=None)) is None:
        return None
    return value if finest.places is None else rounded(value, finest.places)


def _pinned(value: Any, _: Any) -> Any:
    return value


def _fineness(sight: _Sight) -> float:
    return float("inf") if sight.places is None else sight.places


def _sight(value: Any, numeral: str) -> _Sight | None:
    """How the numeral prints the value, or its size or its percent; None if it does not."""
    whole, _, decimals = numeral.replace(",", "").partition(".")
    about = float(f"{whole}.{decimals}")
    if about and not any(about / 3 < scale * abs(value) < 3 * about for scale in (1, 100)):
        return None  # as for most of a table's numerals, and sooner than by fractions
    printed, size = Fraction(f"{whole}.{decimals}0"), abs(exact(value))
    zeros = 0 if decimals or not printed else len(whole) - len(whole.rstrip("0"))
    for shift in (0, 2):
        if size == printed / 10**shift:
            return _Sight(value, None)
        for places in range(len(decimals) + shift, len(decimals) + shift - zeros - 1, -1):
            if exact(rounded(size, places)) == printed / 10**shift:
                return _Sight(value, places)
    return None


def _spelling(code: str) -> str:
    return ast.unparse(ast.parse(f"({code})", mode="eval"))


@lru_cache(maxsize=4096)
def _operands(code: str) -> list[str]:
    """What a `{{ }}` may be printing: all of `round(100 * r, 1)`, then `100 * r`, then `r`."""
    try:
        expression = split_format(as_python(code.removesuffix(f":{OR_TEX}")))[0]
        node = ast.parse(f"({expression})", mode="eval").body
    except SyntaxError:
        return []  # a block
    found = []
    while not isinstance(node, ast.Constant):
        found.append(ast.unparse(node))
        match node:
            case (
                ast.UnaryOp(operand=inner)
                | ast.BinOp(inner, ast.Mult(), ast.Constant(100))
                | ast.BinOp(ast.Constant(100), ast.Mult(), inner)
                | ast.Call(
                    ast.Name("round" | "abs") | ast.Attribute(attr="number" | "amount"), [inner, *_]
                )
                | ast.Call(ast.Attribute(inner, "rounded"))
                | ast.Attribute(inner, "printed" | "in_words" | "with_unit")
            ):
                node = inner
            case _:
                break
    return found
