"""Paired numbers."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeAlias

import numpy as np

from residbook.datafile.grid import MAX_ROWS
from residbook.datafile.wild import wild_rows
from residbook.document.known_strings import known_strings
from residbook.document.rewording import reworded
from residbook.document.text import capitalized, pair
from residbook.document.units import Amount
from residbook.errors import DataError, choices_hint
from residbook.regression.data.variable import FloatPair, Floats, Variable
from residbook.regression.words import MADE_UP
from residbook.regression.words.headings import counted, plural, wording_of

if TYPE_CHECKING:
    from residbook.regression.fit.curves import Curve
    from residbook.regression.fit.least_squares import Fit
    from residbook.regression.fit.line import Line

SIZE_LIMITS = (1e-60, 1e60)
"""Between these, squares and products of squares neither overflow nor vanish."""
MOST_SAMPLES = 300


@dataclass(frozen=True)
class Observation:
    """One row of a data set."""

    data: Dataset
    row: int

    @property
    def x(self) -> Amount:
        return self.data.explanatory.in_row(self.row)

    @property
    def y(self) -> Amount:
        return self.data.response.in_row(self.row)

    @property
    def label(self) -> str:
        return self.data.labels[self.row] if self.data.labels else ""

    @property
    def coordinates(self) -> str:
        return self.data.coordinates(self.row)

    @property
    def own_label(self) -> str:
        """“Ana” or “star 5”; empty if the label is a group's, or only repeats x."""
        if self.data.in_groups or self.label in ("", self.x.printed.text):
            return ""
        bare = len(self.label) == 1 or self.label.isdigit()
        return f"{self.data.label_name * bare} {self.label}".lstrip()

    @property
    def name(self) -> str:
        """“Ana”, or “the point (4, 71)” if no label tells it from the rest."""
        return self.own_label or f"the point {self.coordinates}"


Which: TypeAlias = int | str | Observation
"""A row: its number from 0, its label, or a point such as `fit.furthest`."""


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Paired numbers with optional names, units, row labels and source. It never changes.

    The methods that make models import them late: they alone point forwards along the data's path.
    """

    x: Floats
    y: Floats
    x_name: str = field(default="x", kw_only=True)
    y_name: str = field(default="y", kw_only=True)
    x_unit: str = field(default="", kw_only=True)
    y_unit: str = field(default="", kw_only=True)
    labels: tuple[str, ...] = field(default=(), kw_only=True)
    label_name: str = field(default="", kw_only=True)
    """What a row is: “student”, “car”."""
    title: str = field(default="", kw_only=True)
    source: str = field(default="", kw_only=True)
    terms: str = field(default="", kw_only=True)
    setting: str = field(default="", kw_only=True)
    """A sentence that tells a student what the data are."""
    made_up: bool = field(default=False, kw_only=True)
    few_digits: bool = field(default=False, kw_only=True)
    """Its lines are printed for work by hand, and all work follows from what is printed."""
    whole: Dataset | None = field(default=None, kw_only=True)
    """The data that these came from, if their wild points have been set aside."""

    def __post_init__(self) -> None:
        x, y = _checked(self.x, "x"), _checked(self.y, "y")
        labels = tuple(map(str, self.labels))
        if len(x) != len(y):
            raise DataError(
                f"There are {len(x)} x values but {len(y)} y values.", "Each x needs one y."
            )
        if labels and len(labels) != len(x):
            raise DataError(f"There are {len(labels)} labels for {len(x)} rows.")
        for name, value in (("x", x), ("y", y), ("labels", labels)):
            object.__setattr__(self, name, value)
        for axis in "xy":  # Nothing is measured “in out of 10”, so that is part of the name.
            if (unit := getattr(self, f"{axis}_unit")).startswith("out of "):
                object.__setattr__(
                    self, f"{axis}_name", f"{getattr(self, f'{axis}_name')} ({unit})"
                )
                object.__setattr__(self, f"{axis}_unit", "")
        self.note_words()

    def note_words(self) -> None:
        """So that they stay text on the page that is running."""
        names = (self.x_name, self.y_name, self.x_unit, self.y_unit, self.title, self.source)
        said = (wording_of(self.x_name, self.x_unit), wording_of(self.y_name, self.y_unit))
        known_strings().words.update(names, self.labels, *said)

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        return f"Dataset({self.y_name} against {self.x_name}, n = {self.n})"

    @property
    def n(self) -> int:
        return len(self.x)

    @cached_property
    def explanatory(self) -> Variable:
        return Variable(self.x, self.x_name, self.x_unit)

    @cached_property
    def response(self) -> Variable:
        return Variable(self.y, self.y_name, self.y_unit)

    @property
    def made_up_note(self) -> str:
        return MADE_UP if self.made_up else ""

    @property
    def note(self) -> str:
        """What a caption or a question must own up to."""
        count = len(self.whole.wild_rows) if self.whole else 0
        gone = f"{counted(count, 'wild point')} {'is' if count == 1 else 'are'} set aside."
        return f"{self.made_up_note} {capitalized(gone) if count else ''}".strip()

    @property
    def introduction(self) -> str:
        """To open a question."""
        return f"{self.setting} {self.note and f'({self.note})'}".strip()

    @property
    def wild_rows(self) -> list[int]:
        return list(self._wild_rows)  # a copy, since pages share what they load

    @cached_property
    def _wild_rows(self) -> list[int]:
        """They are found once: the rest are not searched again."""
        return [] if self.whole else wild_rows(self.x, self.y)

    def without_wild(self) -> Dataset:
        return self._ordinary

    @cached_property
    def _ordinary(self) -> Dataset:
        return self.without(*self.wild_rows).changed(whole=self) if self.wild_rows else self

    @cached_property
    def in_groups(self) -> bool:
        """Whether the labels name groups, such as species, and not single rows."""
        return len(set(self.labels)) < len(self.labels)

    @property
    def row_noun(self) -> str:
        """“student”. A capital letter marks a column's heading, which may be no noun for a row."""
        noun = self.label_name
        names_a_row = noun.islower() and noun != self.x_name and not self.in_groups
        return noun if names_a_row else "observation"

    @property
    def for_one(self) -> str:
        """To open a sentence: “For one student”."""
        known = f"For one {self.row_noun}"
        return reworded("In one case", known) if self.row_noun == "observation" else known

    @property
    def rows_in_words(self) -> str:
        """“24 students”, or “24 points” if nothing says what a row is."""
        noun = "point" if self.row_noun == "observation" else self.row_noun
        return f"{self.n:,} {plural(noun) if self.n != 1 else noun}"

    def row(self, which: Which | None = None, *, x: float | None = None) -> int:
        """A row's index from its index (counting from 0), its label, a point or its x value."""
        if isinstance(which, Observation) and x is None:
            return self._row_of(which)
        if (which is None) == (x is None):
            raise DataError("Name a row by its number, its label or x=, and by only one of them.")
        if which is None or isinstance(which, str):
            rows = np.flatnonzero(self.x == x).tolist() if which is None else self._rows(which)
            wanted = f"x = {x}" if which is None else f"the label “{which}”"
            repeats = which is None and len(set(self.y[rows])) == 1 and not self.labels
            if len(rows) != 1 and not repeats:
                raise DataError(
                    f"{len(rows) or 'No'} rows have {wanted}.", "Name the row by its number."
                )
            return int(rows[0])
        if not isinstance(which, int | np.integer) or not -self.n <= which < self.n:
            raise DataError(
                f"There is no row {which}.", f"Rows count from 0 to {self.n - 1} in these data."
            )
        return operator.index(which) % self.n

    def coordinates(self, row: int) -> str:
        return pair(self.explanatory.shown(row), self.response.shown(row))

    def has_points_of(self, other: Dataset) -> bool:
        """Whether the numbers are the same, whatever they are called."""
        return np.array_equal(self.x, other.x) and np.array_equal(self.y, other.y)

    def without(self, *rows: Which) -> Dataset:
        return self._keeping(np.delete(np.arange(self.n), [self.row(row) for row in rows]))

    def keeping(self, *rows: Which) -> Dataset:
        return self._keeping(dict.fromkeys(map(self.row, rows)))

    def sample(self, count: int, seed: int, *, strength: FloatPair = (-1, 1)) -> Dataset:
        """So many rows at random, or all if there are no more. Their setting says so.

        If it can be, their r is within `strength`, counted in the direction of the whole set's.
        """
        if count >= self.n:
            return self
        rng, sign = Random(seed), -1 if self.explanatory.centred_product(self.response) < 0 else 1
        low, high = strength
        for _ in range(MOST_SAMPLES):
            rows = sorted(rng.sample(range(self.n), count))
            x, y = self.x[rows], self.y[rows]
            if np.ptp(x) and np.ptp(y) and low <= sign * np.corrcoef(x, y)[0, 1] <= high:
                break
        part = self._keeping(rows)
        size = count if self.row_noun == "observation" else part.rows_in_words
        return part.changed(setting=f"{self.setting} These data are a sample of {size}.".strip())

    def only(self, label: str) -> Dataset:
        """The rows that carry this label, such as one species."""
        return self._keeping(self._rows(label))

    def between(self, low: float = -np.inf, high: float = np.inf) -> Dataset:
        """The rows whose x is from `low` to `high`, ends included."""
        return self._keeping(np.flatnonzero((self.x >= low) & (self.x <= high)))

    def with_point(
        self, x: float | Observation, y: float | None = None, label: str = "added"
    ) -> Dataset:
        if isinstance(x, Observation):
            return self.with_point(x.x, x.y, label)
        if y is None:
            raise DataError(
                "An added point needs both x and y.", "For example: with_point(20, 27)."
            )
        labels = (*self.labels, label) if self.labels else ()
        return self.changed(x=np.append(self.x, [x]), y=np.append(self.y, [y]), labels=labels)

    def only_point(self, x: float, y: float) -> Dataset:
        """A point that is not in the data, under their names and units."""
        names = {"x_name": self.x_name, "y_name": self.y_name, "label_name": self.row_noun}
        units = {"x_unit": self.x_unit, "y_unit": self.y_unit}
        words: dict[str, Any] = {**names, **units, "made_up": self.made_up}
        words["few_digits"] = self.few_digits
        return Dataset(_checked([x], "x"), _checked([y], "y"), **words)

    def changed(self, **fields: Any) -> Dataset:
        """A copy with other values, names or units."""
        known = self.__dataclass_fields__
        if unknown := next((name for name in fields if name not in known), None):
            raise DataError(f"A data set has no “{unknown}”.", choices_hint(unknown, known))
        return replace(self, **fields)

    def with_names(self) -> Dataset:
        """Each row under a name that can open a sentence: its own, or else “Student 3”."""
        names = [Observation(self, row).own_label for row in range(self.n)]
        if not all(names):
            names = [f"{self.label_name or 'point'} {row + 1}" for row in range(self.n)]
        return self.changed(labels=[name[0].upper() + name[1:] for name in names])

    def swapped(self) -> Dataset:
        names = {"x_name": self.y_name, "y_name": self.x_name}
        return self.changed(x=self.y, y=self.x, x_unit=self.y_unit, y_unit=self.x_unit, **names)

    def standardized(self) -> Dataset:
        """Both variables in standard deviations from their means."""
        x, y = ((v.values - v.mean) / (v.sd or 1) for v in (self.explanatory, self.response))
        return self.changed(x=x, y=y, x_unit="SDs", y_unit="SDs")

    def log_x(self) -> Dataset:
        """The same rows with x replaced by its base-10 logarithm."""
        x = _logarithms(self.explanatory)
        return self.changed(x=x, x_name=f"log({self.x_name})", x_unit="")

    def log_y(self) -> Dataset:
        """The same rows with y replaced by its base-10 logarithm."""
        y = _logarithms(self.response)
        return self.changed(y=y, y_name=f"log({self.y_name})", y_unit="")

    def fit(self, *, name: str = "") -> Fit:
        """The least-squares line. `name="line"` suits a class that has not met that term."""
        from residbook.regression.fit.least_squares import Fit

        return Fit(self, name)

    def line(
        self, *, intercept: SupportsFloat | str, slope: SupportsFloat | str, name: str = ""
    ) -> Line:
        """Any line. One given in fractions, such as `slope=-1/3`, is worked in fractions."""
        from residbook.regression.fit.line import given_line

        return given_line(self, intercept, slope, name)

    def line_through(
        self, first: tuple[float, float], second: tuple[float, float], *, name: str = ""
    ) -> Line:
        from residbook.regression.fit.line import line_through

        return line_through(self, first, second, name)

    def line_through_means(self, slope: SupportsFloat | str, *, name: str = "") -> Line:
        """A line whose residuals add to zero."""
        from residbook.regression.fit.line import line_through_means

        return line_through_means(self, slope, name)

    def mean_line(self) -> Line:
        """The flat line at ȳ, which predicts without looking at x."""
        from residbook.regression.fit.line import mean_line

        return mean_line(self)

    def curve(self, form: str) -> Curve:
        """A “quadratic”, “exponential”, “power” or “logarithmic” model."""
        from residbook.regression.fit.curves import fit_curve

        return fit_curve(self, form)

    def curves(self, *forms: str) -> list[Curve]:
        """Those of these models that the data allow."""
        from residbook.regression.fit.curves import possible_curves

        return possible_curves(self, forms)

    def _row_of(self, point: Observation) -> int:
        """A point may come from a part of these data, or from their logs."""
        if point.data is self:
            return point.row
        same = np.flatnonzero((self.x == point.x) & (self.y == point.y)).tolist()
        if point.row in same or (not same and point.data.n == self.n):
            return point.row
        if not same:
            raise DataError(
                f"The point {point.coordinates} is not in these data.",
                "Add it with data.with_point(point), or show it on a plot with mark=.",
            )
        namesakes = (row for row in same if self.labels and self.labels[row] == point.label)
        return int(next(namesakes, same[0]))

    def _rows(self, label: str) -> list[int]:
        rows = [row for row, own in enumerate(self.labels) if own == label]
        if not rows:
            known = list(dict.fromkeys(self.labels))[:30]
            raise DataError(f"No row has the label “{label}”.", choices_hint(label, known))
        return rows

    def _keeping(self, rows: Iterable[int]) -> Dataset:
        kept = np.fromiter(rows, dtype=np.intp)
        if not len(kept):
            raise DataError("No rows are left.", f"x runs from {self.explanatory.span}.")
        labels = tuple(self.labels[row] for row in kept) if self.labels else ()
        return self.changed(x=self.x[kept], y=self.y[kept], labels=labels)


class NoData(Dataset):
    """Names and units alone. Whatever asks for their numbers is told that there are none."""

    def __init__(self, **words: str) -> None:
        vars(self).update(words, explanatory=Variable(None, words["x_name"], words["x_unit"]))
        vars(self).update(response=Variable(None, words["y_name"], words["y_unit"]))
        known_strings().words.update(words.values())

    def __getattr__(self, name: str) -> Floats:
        if name in ("x", "y"):
            return self.explanatory.values
        raise AttributeError(f"A data set has no attribute '{name}'", name=name, obj=self)

    def __repr__(self) -> str:
        return "no data"


def _checked(values: Any, name: str) -> Floats:
    try:
        column = np.array(values, dtype=np.float64) + 0.0  # adding zero clears a negative zero
    except (TypeError, ValueError, OverflowError) as error:
        raise DataError(f"{name} must be a list of numbers: {error}.") from None
    if column.ndim != 1:
        raise DataError(f"{name} must be one list of numbers, such as [1, 2, 3].")
    if not 0 < len(column) <= MAX_ROWS:
        raise DataError(f"{name} has {len(column):,} values.", f"Give from 1 to {MAX_ROWS:,}.")
    if len(bad := np.flatnonzero(~np.isfinite(column))):
        raise DataError(
            f"{name} in row {bad[0]} (counting from 0) is {column[bad[0]]}, not a finite number.",
            "Correct it or leave the row out.",
        )
    if (largest := np.abs(column).max()) and not SIZE_LIMITS[0] <= largest <= SIZE_LIMITS[1]:
        raise DataError(
            f"{name} is of size {largest:g}, too extreme to square.", "Change its unit."
        )
    column.setflags(write=False)
    return column


def _logarithms(variable: Variable) -> Floats:
    if variable.min <= 0:
        raise DataError(
            f"{variable.name} includes {variable.min:g}, and only a positive number has a log.",
            "Choose a model that takes no log of it, such as a quadratic.",
        )
    return np.log10(variable.values)
