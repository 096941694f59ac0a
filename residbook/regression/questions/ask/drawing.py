"""Drawing a scatterplot or a residual plot, and reading what was drawn."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from residbook.document.blanks import Blank, PlotQuestion, Slip, Upright
from residbook.document.chains import chain
from residbook.document.display import Content
from residbook.document.exercise import digest
from residbook.document.ids import identified
from residbook.document.marking import solved
from residbook.document.numbers import at_most, exact
from residbook.document.question import ChoiceQuestion, CloseCallError, Question, QuestionInParts
from residbook.document.text import Math, Text, worked
from residbook.document.units import unit_of_change
from residbook.document.working import Step, Working
from residbook.plotting.panel import Series
from residbook.plotting.plot import Plot
from residbook.plotting.ticks import round_steps
from residbook.regression import tables
from residbook.regression.fit.model import Model, as_model
from residbook.regression.plots import residual_plot, scatter_plot
from residbook.regression.questions.ask.plots import read_residual_plot
from residbook.regression.questions.ask.residuals import over_or_under
from residbook.regression.questions.ask.wording import (
    MOST_BY_HAND,
    origin,
    points_table,
    without_equation,
)
from residbook.regression.questions.few_points import apart
from residbook.regression.symbols import Y_MINUS_Y_HAT, X, Y

SOME_POINTS = 5
"""So many are asked, where there are too many to ask them all."""
MOST_STEPS = 30
"""Up the grid. With more, a finger could not stop at the one that it means."""
_HOW_EXACT = Text("Place each point as near as the grid allows. Do not join them.")


@identified
def draw_residual_plot(model: Model, *, read: bool = True) -> Question:
    """Place the points of the residual plot, and read it: `rb.ask.draw_residual_plot(fit)`.

    Of more than eight points five are asked, and the rest are on the grid. `read=False` asks for
    the drawing alone.
    """
    data = as_model(model).data
    rows = apart(data, data.n if data.n <= MOST_BY_HAND else SOME_POINTS)
    whole = tables.residual_table(model, rows=rows)
    given = slice(-4, -1)  # x, y and ŷ
    table = replace(
        points_table(data, rows),
        header=whole.header[given],
        rows=[cells[given] for cells in whole.rows],
    )
    opening: Content = [Text(without_equation(model)), table]
    drawing = _drawing(model, rows)
    if not read:
        return replace(drawing, prompt=[*opening, *drawing.prompt])
    return QuestionInParts(prompt=opening, parts=[drawing, _reading(model, rows)])


@identified
def draw_scatterplot(model: Model) -> PlotQuestion:
    """Place the points of a scatterplot: `rb.ask.draw_scatterplot(fit)`.

    The axes are named for their roles, so that the student must tell which variable has which.
    """
    data = as_model(model).data
    rows = apart(data, MOST_BY_HAND)
    roles = {"x_name": "explanatory variable", "y_name": "response variable"}
    grid = _without(scatter_plot(data.changed(x_unit="", y_unit="", **roles)), rows)
    up, frame = grid.stacks[0][0].y, grid.frame
    tolerance = (exact(up.high) - exact(up.low)) / MOST_STEPS
    step = next(round_steps(float(tolerance)))
    blanks = []
    for row in rows:
        x, y = data.explanatory.shown(row), data.response.shown(row)
        alone = solved([], hint=[], solution=[], result=y, places=data.response.places)
        across = round(float(frame.at(data.x[[row]], 0)[0, 0]), 1)
        slips = [Slip("misread grid", y, MOST_STEPS * tolerance)]
        sampled = row in rows[::2]
        blanks.append(Blank(f"the point at x = {x}", (across,), alone, None, slips, sampled))
    task = "Draw a scatterplot" if len(rows) == data.n else "Add these points to the scatterplot"
    aim = f"to predict {data.response.phrase} from {data.explanatory.phrase}. {origin(data)}"
    either_way = data.swapped() if digest(data.y.tolist()) % 2 else data
    return PlotQuestion(
        prompt=[Text(f"{task}, {aim}".strip()), points_table(either_way, rows)],
        hint=[Text("Each row is one point: go across to its ", X, ", and then up to its ", Y, ".")],
        blanks=blanks,
        empty=grid,
        filled=scatter_plot(data).for_question(),
        instruction=_HOW_EXACT,
        axis=Upright(*frame.y_limits, frame.box.bottom, frame.box.top),
        step=step,
        tolerance=max(step / 2, tolerance),
        likeness=("misread grid", data.y[rows].tolist()),
    )


def _without(plot: Plot, rows: Sequence[int]) -> Plot:
    """As a grid to draw on, less the points that are asked."""
    [[panel]] = plot.for_question().stacks
    [whole] = panel.series
    rest = Series(np.delete(whole.x, rows), np.delete(whole.y, rows))
    panel = replace(
        panel,
        opening=f"Grid for a {panel.opening[0].lower()}{panel.opening[1:]}",
        y=panel.y.rounded(),
        series=[rest] if len(rest.x) else [],
        to_draw_on=True,
    )
    return replace(plot.for_question(), stacks=[[panel]])


def _drawing(model: Model, rows: Sequence[int]) -> PlotQuestion:
    # Room to spare, so that the top of the grid tells nothing of the largest residual.
    top = 1.15 * float(np.abs(model.residuals).max()) or 1
    grid = _without(residual_plot(model, y_range=(-top, top)), rows)
    frame = grid.frame
    low, high = frame.y_limits
    reach = exact(grid.stacks[0][0].y.high)
    step = next(round_steps(float(2 * reach / MOST_STEPS)))
    across = frame.at(model.data.x[rows], 0)[:, 0].round(1).tolist()
    tolerance = max(step / 2, 2 * reach / MOST_STEPS)
    blanks = [_point(model, row, at, tolerance) for row, at in zip(rows, across, strict=True)]
    lines = [line for blank in blanks for line in blank.alone.solution if isinstance(line, Math)]
    task = "Draw the residual plot: one point for each row of the table."
    if len(rows) < model.n:
        task = "Finish the residual plot: the points in the table are missing from it."
    sample = blanks[::2] if len(blanks) > 4 else blanks
    return PlotQuestion(
        prompt=[Text(task)],
        hint=[
            Text("A point keeps its ", X, ". Its height is its residual, actual minus predicted.")
        ],
        solution=[
            Working(
                [
                    Step("Find each residual.", "It is actual minus predicted.", lines),
                    Step(
                        "Plot it at its x.", "Positive is above the zero line, and negative below."
                    ),
                ]
            )
        ],
        blanks=[replace(blank, sampled=blank in sample) for blank in blanks],
        empty=grid,
        filled=residual_plot(
            model, values=rows, y_range=(-float(reach), float(reach))
        ).for_question(),
        instruction=_HOW_EXACT,
        axis=Upright(low, high, frame.box.bottom, frame.box.top),
        step=step,
        tolerance=tolerance,
        likeness=("plotted y", model.data.y[rows].tolist()),
    )


def _point(model: Model, row: int, across: float, tolerance: Fraction) -> Blank:
    point, rounded = model.worked(row), model.equation.rounded
    slips = [
        Slip("reversed subtraction", -point.residual, tolerance),
        Slip("plotted y", point.y, tolerance),
    ]
    alone = solved(
        [],
        hint=[],
        solution=[chain(Y_MINUS_Y_HAT, point.y - point.predicted, point.residual, rounded=rounded)],
        result=point.residual,
        also=[model.residuals[row]],
        places=model.places,
        unit=unit_of_change(model.data.y_unit),
        slips=[(slip.leads_to, slip.mistake) for slip in slips],
    )
    if point.residual.value:
        # An interval from just past zero to far beyond the grid, on the residual's own side.
        half = 100 * MOST_STEPS * tolerance
        middle = at_most(half + tolerance / 4, model.places + 3)
        slips.append(Slip("wrong size", middle if point.residual.value > 0 else -middle, half))
    return Blank(f"the point at x = {point.x}", (across,), alone, slips=slips)


def _reading(model: Model, rows: Sequence[int]) -> ChoiceQuestion:
    """About the pattern, if it is beyond doubt; otherwise about the point furthest from zero."""
    pattern = model.pattern
    if not (pattern.too_few or pattern.perfect or pattern.slight):
        with suppress(CloseCallError):
            asked = Text("Which best describes the finished plot?")
            return replace(read_residual_plot(model), prompt=[asked])
    row = max(rows, key=lambda row: abs(model.residuals[row]))
    at = worked(X, model.worked(row).x)
    asked = Text("Look at your point at ", at, ". On the scatterplot, which is true of that point?")
    return replace(over_or_under(model, row), prompt=[asked])
