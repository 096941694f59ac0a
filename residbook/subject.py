"""All that the engine knows of the course's subject. It is the engine's one way to `regression/`.

Each import is late, so that a build served from the cache pays for none of them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from residbook.document.exercise import Exercise
    from residbook.regression.data.dataset import Dataset
    from residbook.regression.fit.line import Line

OF_A_LINE = ("slope", "intercept", "predict", "point")
"""What a student works out from a line's printed equation."""


def practice_names() -> list[str]:
    from residbook.regression.questions.ready_made import READY_MADE

    return list(READY_MADE)


def practice(name: str, data: object = None) -> Exercise:
    from residbook.regression.questions.ready_made import practice

    return practice(name, data)


def load(name: str) -> Dataset:
    from residbook.regression.data.loading import load

    return load(name)


def ordinary_data(given: object) -> Dataset:
    """Of a data set or a model, without its wild points."""
    from residbook.regression.data.dataset import Dataset
    from residbook.regression.fit.model import as_model

    return (given if isinstance(given, Dataset) else as_model(given).data).without_wild()


def section_names(name: str) -> dict[str, object]:
    """What the section on this data set starts with."""
    import residbook

    data = load(name)
    return {"rb": residbook, "data": data, "fit": data.fit()}


def values_behind(given: object) -> set[float]:
    """The sizes of the numbers in a variable, or in the data of a model or a point."""
    from residbook.regression.data.dataset import Dataset
    from residbook.regression.data.variable import Variable

    data = getattr(given, "data", given)
    both = [data.explanatory, data.response] if isinstance(data, Dataset) else [given]
    columns = (each.observed for each in both if isinstance(each, Variable))
    return {size for column in columns if column is not None for size in abs(column).tolist()}


def line_as_printed(model: object, printed: Callable[[float], float | None]) -> Line | None:
    """The line with the rounded numbers that a student is shown of it, if both are shown."""
    from residbook.regression.fit.line import Line

    if not isinstance(model, Line):
        return None
    intercept, slope = printed(model.intercept), printed(model.slope)
    if intercept is None or slope is None or (intercept, slope) == (model.intercept, model.slope):
        return None
    return model.data.line(intercept=intercept, slope=slope)


def warm_up() -> None:
    """Do the slow imports, and draw a first plot."""
    from residbook.regression.plots.plots import warm_up

    warm_up()
