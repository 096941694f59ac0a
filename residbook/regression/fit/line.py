"""Any straight line through a data set, held exactly."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import SupportsFloat

import numpy as np

from residbook.document.numbers import (
    MINUS,
    SHORT_DIGITS,
    Expression,
    Number,
    Precise,
    exact,
    exact_places,
    fraction,
    in_full,
    number,
    places_for_digits,
    roundest,
)
from residbook.errors import FitError
from residbook.regression.data.dataset import Dataset, NoData
from residbook.regression.data.variable import EVERY_ROW, Floats, Rows, Variable
from residbook.regression.equation import Equation
from residbook.regression.fit.model import Model, Point, by_sign, sign_of

Coefficient = SupportsFloat | str
Pair = tuple[SupportsFloat, SupportsFloat]

LARGEST_TYPED_DENOMINATOR = 100
MOST_TYPED_DIGITS = 5
"""Above and below the bar together: 200/3 was typed, and 1525/24 was computed."""


class Line(Model):
    form = "linear"

    def __init__(
        self,
        data: Dataset,
        intercept: Fraction,
        slope: Fraction,
        name: str,
        *,
        given: bool = False,
        typed: bool = False,
        through: Sequence[Pair] = (),
    ) -> None:
        super().__init__(data, (intercept, slope), name)
        self.given = given
        """An author chose the coefficients, so they are printed as they were chosen."""
        self.in_fractions = typed and any(exact_places(c) is None for c in self.coefficients)
        """They were typed and not computed, and a decimal would not write them."""
        self.through = through

    @property
    def title(self) -> str:
        return self.name if self.given or self.name.startswith("the ") else super().title

    @property
    def intercept(self) -> float:
        return self._as_float(self.coefficients[0])

    @property
    def slope(self) -> float:
        return self._as_float(self.coefficients[1])

    def _as_float(self, coefficient: Fraction) -> float:
        """A line that is made from another's `Precise` coefficient is known to be computed."""
        return float(coefficient) if self.given else Precise(coefficient)

    @property
    def direction(self) -> str:
        return sign_of(self.slope)

    @property
    def trend(self) -> str:
        """From left to right, the line …"""
        return by_sign(self.slope, "rises", "falls", "stays level")

    @property
    def two_points(self) -> Sequence[Pair]:
        """Those that it was drawn through, or else two with round x values, near the ends."""
        x, (intercept, slope) = self.data.explanatory, self.coefficients
        low, step = exact(x.min), exact(x.range) / 10
        ends = (roundest(low + tenth * step, low + (tenth + 3) * step) for tenth in (0, 7))
        return self.through or [(in_full(at), in_full(intercept + slope * at)) for at in ends]

    def on(self, data: Dataset, *, name: str = "") -> Line:
        """The same line, printed the same way, with its residuals taken from other points."""
        if not isinstance(data, Dataset):
            raise FitError(f"This needs a data set, and was given {data!r}.")
        return Borrowed(self, data, name or (self.name if self.given else ""), self.equation)

    def new_point(self, x: float, y: float) -> Point:
        return self.on(self.data.only_point(x, y)).point(0)

    @cached_property
    def equation(self) -> Equation:
        if self.in_fractions:
            return Equation("linear", tuple(map(fraction, self.coefficients)), self.coefficients)
        if self.given and all(map(_is_short, self.coefficients)):
            return Equation("linear", tuple(map(number, self.coefficients)), self.coefficients)
        return super().equation

    def printed(self, value: Expression) -> Number:
        return fraction(value) if self.in_fractions else super().printed(value)

    def _predict(self, x: Floats) -> Floats:
        intercept, slope = self.coefficients
        if x is self.data.explanatory.observed:
            return _of_every_row(intercept, (slope, self.data.explanatory)).copy()
        return _combined(intercept, (slope, Variable(x, "", "")))

    @cached_property
    def residuals(self) -> Floats:
        return self.residuals_in(EVERY_ROW)

    def residuals_in(self, rows: Rows) -> Floats:
        """Of long data, a few take far less time than all."""
        intercept, slope = self.coefficients
        terms = (Fraction(1), self.data.response), (-slope, self.data.explanatory)
        combined = _of_every_row if rows == EVERY_ROW else partial(_combined, rows=rows)
        return self._without_dust(combined(-intercept, *terms))

    @cached_property
    def exact_ssr(self) -> Fraction:
        intercept, slope = self.coefficients
        x, y = self.data.explanatory, self.data.response
        offset = y.exact_mean - intercept - slope * x.exact_mean
        tilt = slope**2 * x.sum_of_squares - 2 * slope * x.centred_product(y)
        ssr = y.sum_of_squares + tilt + self.n * offset**2
        is_large = self._without_dust(np.array(math.sqrt(ssr / self.n) / 2))
        return ssr if is_large or self.residuals.any() else Fraction(0)

    @property
    def residual_sum(self) -> float:
        intercept, slope = self.coefficients
        x, y = self.data.explanatory, self.data.response
        offset = y.exact_mean - intercept - slope * x.exact_mean
        return Precise(self.n * offset) if self._without_dust(np.array(float(offset))) else 0.0


class Borrowed(Line):
    """A line that keeps another's coefficients and digits."""

    def __init__(self, source: Line, data: Dataset, name: str, equation: Equation) -> None:
        intercept, slope = source.coefficients
        typed, through = source.in_fractions, source.through
        super().__init__(data, intercept, slope, name, given=True, typed=typed, through=through)
        self.source, self.equation = source, equation

    def _as_float(self, coefficient: Fraction) -> float:
        return self.source._as_float(coefficient)

    @cached_property
    def places(self) -> int:
        # A rounded equation has digits enough for the source's places, and no more.
        if self.equation.rounded or self.data is self.source.data:
            return max(self.source.places, self.data.response.places)
        # One point says little of how many places a miss needs.
        return max(super().places, self.source.places if self.n == 1 else 0)


class BareLine(Line):
    """A line with no data, as a textbook exercise gives it."""

    @property
    def identity(self) -> list[object]:
        return [self.form, 0, *self.coefficients]

    @cached_property
    def places(self) -> int:
        return max(2, places_for_digits(max(map(abs, self.coefficients)), 3))

    @cached_property
    def equation(self) -> Equation:
        shown = (fraction(c) if self.in_fractions else in_full(float(c)) for c in self.coefficients)
        return Equation("linear", tuple(shown), self.coefficients)


def line(
    *,
    intercept: Coefficient,
    slope: Coefficient,
    name: str = "",
    x_name: str = "x",
    y_name: str = "y",
    x_unit: str = "",
    y_unit: str = "",
    label_name: str = "",
) -> Line:
    """A line with no data, which predicts, and finds the residual of `.point(x=, y=)`."""
    data = NoData(x_name=x_name, y_name=y_name, x_unit=x_unit, y_unit=y_unit, label_name=label_name)
    return given_line(data, intercept, slope, name)


def as_line(given: object) -> Line:
    if not isinstance(given, Line):
        raise FitError(
            f"This needs a straight line, and was given {given!r}.",
            "Make one with data.fit(), data.line(...) or rb.line(...).",
        )
    return given


def given_line(data: Dataset, intercept: Coefficient, slope: Coefficient, name: str) -> Line:
    a, b = _coefficient(intercept), _coefficient(slope)
    if any(isinstance(given, Precise) for given in (intercept, slope)):
        typed = False
    elif any(isinstance(given, str | Number) and "/" in str(given) for given in (intercept, slope)):
        typed = _is_plain(a, intercept) and _is_plain(b, slope)
    else:
        typed = _looks_typed(data, a, b)
    kind = BareLine if isinstance(data, NoData) else Line
    return kind(data, a, b, name, given=True, typed=typed)


def line_through(
    data: Dataset, first: tuple[float, float], second: tuple[float, float], name: str
) -> Line:
    x1, y1, x2, y2 = coordinates = [*map(exact, (*first, *second))]
    refuse_vertical(x1, x2)
    slope = (y2 - y1) / (x2 - x1)
    computed = any(in_full(given).rounded for given in (*first, *second))
    typed = not computed and all(exact_places(c) is not None or _is_simple(c) for c in coordinates)
    return Line(
        data, y1 - slope * x1, slope, name, given=True, typed=typed, through=(first, second)
    )


def line_through_means(data: Dataset, slope: Coefficient, name: str) -> Line:
    tilt = _coefficient(slope)
    intercept = data.response.exact_mean - tilt * data.explanatory.exact_mean
    return Line(data, intercept, tilt, name, given=True)


def refuse_vertical(x1: Fraction, x2: Fraction) -> None:
    if x1 == x2:
        raise FitError(
            "The two points have the same x, so the line through them is vertical.",
            "Choose two points with different x values.",
        )


def mean_line(data: Dataset) -> Line:
    return Line(data, data.response.exact_mean, Fraction(0), "the mean")


def _coefficient(value: Coefficient) -> Fraction:
    if isinstance(value, str):
        try:
            return Fraction(value.replace(MINUS, "-"))
        except (ValueError, ZeroDivisionError):
            raise FitError(f"“{value}” is not a number or a fraction.") from None
    if not math.isfinite(value):
        raise FitError(f"A line cannot have {value} as its slope or intercept.")
    if isinstance(value, Precise) or not isinstance(value, float):
        return exact(value)
    # Python turns a typed -1/3 into a float before we see it.
    typed = Fraction(value).limit_denominator(LARGEST_TYPED_DENOMINATOR)
    if float(typed) == value:
        return typed
    return exact(value) if _is_short(exact(value)) else Fraction(value)


def _looks_typed(data: Dataset, intercept: Fraction, slope: Fraction) -> bool:
    """Whether fractions that came as bare numbers are an author's, and not computed from data."""
    if exact_places(slope) is None:
        return _is_simple(slope) and _is_plain(intercept)
    if isinstance(data, NoData):
        return _is_simple(intercept) and _is_plain(slope)
    x, y = data.explanatory, data.response
    # A line through the means has its intercept from them, unless it is the fit, typed out.
    through_means = intercept + slope * x.exact_mean == y.exact_mean
    from_means = through_means and slope * x.sum_of_squares != x.centred_product(y)
    return _is_simple(intercept) and _is_plain(slope) and not from_means


def _is_simple(value: Fraction) -> bool:
    return len(f"{abs(value.numerator)}{value.denominator}") <= MOST_TYPED_DIGITS


def _is_plain(value: Fraction, given: Coefficient = 0) -> bool:
    """Whether it can stand beside a typed fraction."""
    small = value.denominator <= LARGEST_TYPED_DENOMINATOR
    return isinstance(given, str | Number) or small or _is_simple(value) or _is_short(value)


def _is_short(value: Fraction) -> bool:
    places = exact_places(value)
    return places is not None and places <= places_for_digits(value, SHORT_DIGITS)


def _combined(
    constant: Fraction, *terms: tuple[Fraction, Variable], rows: Rows = EVERY_ROW
) -> Floats:
    """constant + Σ weight × variable for each row, exact until one last rounding."""
    columns = ((weight, *variable.integers(rows)) for weight, variable in terms)
    scaled = [(weight / bottom, column) for weight, column, bottom in columns]
    bottom = math.lcm(constant.denominator, *(weight.denominator for weight, _ in scaled))
    tops = sum(column * int(weight * bottom) for weight, column in scaled) + int(constant * bottom)
    return np.asarray(tops / bottom, dtype=np.float64)


_of_every_row = lru_cache(maxsize=8)(_combined)
"""Each question on a page fits the same line anew, and for long data that is slow."""
