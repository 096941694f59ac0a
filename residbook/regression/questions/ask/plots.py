"""Questions about the pattern in a residual plot, as `fit.patterns` reads it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from residbook.document.chains import stated
from residbook.document.display import Content
from residbook.document.exercise import digest
from residbook.document.ids import identified
from residbook.document.marking import mistaken, right, wrong
from residbook.document.numbers import proportion
from residbook.document.question import Choice, ChoiceQuestion, CloseCallError
from residbook.document.text import Text
from residbook.regression.fit.least_squares import Fit, least_squares
from residbook.regression.fit.model import Model, as_model
from residbook.regression.fit.patterns import Pattern, is_close_call
from residbook.regression.plots import plot_grid, residual_plot, scatter_plot
from residbook.regression.questions.ask.wording import choose, without_equation
from residbook.regression.questions.shapes import SHAPES, bend_of, lean, shaped
from residbook.regression.symbols import R
from residbook.regression.words.findings import pattern_seen, pattern_sentence, pattern_verdict

ARGUABLE = 0.3
"""A shape is not offered as wrong when the residuals correlate with it more than this."""
FEWEST_FOR_DECOYS = 12

_LOOKS = {
    "none": "With no pattern, the points would form an even band around zero all the way across.",
    "U": "In a U, the residuals are high at both ends and low in the middle.",
    "arch": "In an arch, the residuals are low at both ends and high in the middle.",
    "widens": "Then the points would hug zero on the left and spread far from it on the right.",
    "narrows": "Then the points would spread far from zero on the left and hug it on the right.",
}
_HINT = (
    "Compare the left, the middle and the right: first the height of the points, then the spread."
)


@identified
def read_residual_plot(model: Model) -> ChoiceQuestion:
    """Name the pattern in the residual plot: `rb.ask.read_residual_plot(fit)`."""
    pattern = beyond_doubt(as_model(model), shape_of)
    choices = [right(pattern_seen(pattern))]
    for shape in _absent_shapes(model, pattern):
        claim = replace(SHAPES[shape], centre=pattern.centre, tilt=pattern.tilt, wild=pattern.wild)
        choices.append(wrong(pattern_seen(claim), _LOOKS[shape], " That is not so here."))
    return choose(
        [
            Text(without_equation(model), "Which best describes its residual plot?"),
            residual_plot(model).for_question(),
        ],
        choices,
        hint=_HINT,
        solution=[pattern_sentence(model).text],
    )


@identified
def is_line_right(fit: Fit) -> ChoiceQuestion:
    """Judge a line by its residual plot and not by r: `rb.ask.is_line_right(fit)`."""
    r, pattern = proportion(least_squares(fit, "r").r, 2), beyond_doubt(fit, _is_bent)
    seen = "long runs above and below zero" if pattern.runs else "a clear curve"
    curved = f"No, because the residual plot shows {seen}."
    level = "Yes, because the residual plot shows no clear curve."
    if pattern.slight:
        level = "Yes, because the residual plot shows only a slight bend."
    if pattern.too_few and not pattern.perfect:
        verdicts = [right("There are too few points to judge.")]
    elif _is_bent(pattern):
        verdicts = [right(curved), wrong(level, f"Look again: {pattern.summary}.")]
    else:
        clear = {"U", "arch"} <= set(_absent_shapes(fit, pattern))
        verdicts = [right(level)]
        if clear:
            verdicts.append(wrong(curved, f"Look again: {pattern.summary}."))
    by_r = mistaken(f"Yes, because a correlation of {r} proves that it is.", "high r as proof")
    if fit.strength != "strong":
        why = "A low r can come from wide scatter around a straight trend. Look at the shape."
        by_r = wrong(f"No, because a correlation of {r} rules out a line.", why)
    return choose(
        [
            Text(
                *(without_equation(fit), "The correlation is ", stated(R, r)),
                ", and this is the residual plot. Is a line a reasonable shape for the trend?",
            ),
            residual_plot(fit).for_question(),
        ],
        [
            *verdicts,
            by_r if not pattern.perfect else None,
            wrong(
                "No, because some of the residuals are not exactly zero.",
                "Real data scatter even when a line is the right model. Look for a pattern.",
            ),
        ],
        hint=Text("Can ", R, " tell a line from a gentle curve? Can the residual plot?"),
        solution=[pattern_sentence(fit).text],
    )


@identified
def real_residual_plot(fit: Fit) -> ChoiceQuestion:
    """Find the real residual plot among three of random scatter: `rb.ask.real_residual_plot(fit)`.

    If the data have no clear pattern to find, the question is `read_residual_plot` instead.
    """
    pattern = beyond_doubt(least_squares(fit, "A comparison with random scatter"), _is_plain)
    if fit.n < FEWEST_FOR_DECOYS or not _is_plain(pattern):
        return read_residual_plot(fit)
    task = (
        "One of these is its residual plot, which shows that something is amiss. "
        "The other three show only random scatter. Which is the real one?"
    )
    return _among_decoys(fit, pattern, [Text(without_equation(fit), task)], ["none"] * 3, _HINT)


@identified
def match_residual_plot(fit: Fit) -> ChoiceQuestion:
    """Match the scatterplot to its residual plot: `rb.ask.match_residual_plot(fit)`.

    With fewer than 12 points, the question is `read_residual_plot` instead.
    """
    pattern = least_squares(fit, "A comparison with other shapes").pattern
    if pattern.too_few or pattern.perfect or fit.n < FEWEST_FOR_DECOYS:
        return read_residual_plot(fit)
    shapes = list(_random(fit).permutation(_absent_shapes(fit, pattern))[:3])
    prompt: Content = [
        Text(without_equation(fit), "Which of the lettered plots is its residual plot?"),
        scatter_plot(fit).for_question(),
    ]
    hint = "Tilt the line flat in your mind. Where are points above it, and where far from it?"
    return _among_decoys(fit, pattern, prompt, shapes, hint)


def shape_of(pattern: Pattern) -> object:
    return pattern.curve, pattern.fan, pattern.runs


def beyond_doubt(model: Model, verdict: Callable[[Pattern], object]) -> Pattern:
    """The model's pattern, provided that the verdict which makes the key is not a close call."""
    if is_close_call(model, verdict):
        raise CloseCallError(
            f"The residual plot of {model.title or 'this line'} is a close call, "
            "so no one answer could fairly be marked right.",
            "Ask this of data with a plainer pattern, or use rb.ask.judge_fit instead.",
        )
    return model.pattern


def _is_bent(pattern: Pattern) -> bool:
    return bool(pattern.curve and not pattern.slight) or pattern.runs


def _is_plain(pattern: Pattern) -> bool:
    return _is_bent(pattern) or bool(pattern.fan)


def _absent_shapes(model: Model, pattern: Pattern) -> list[str]:
    """The shapes that nobody could fairly see in these residuals."""
    if pattern.wild and isinstance(model, Fit):
        model = model.data.without_wild().fit()
    bend = lean(model.residuals, bend_of(model.data.x))
    fan = lean(np.abs(model.residuals), model.data.x)
    leanings = {"U": bend, "arch": -bend, "widens": fan, "narrows": -fan}
    absent = [
        shape
        for shape, leaning in leanings.items()
        if leaning <= ARGUABLE and shape not in (pattern.curve, pattern.fan)
    ]
    return ["none", *absent] if _is_plain(pattern) else absent


def _random(fit: Fit) -> np.random.Generator:
    return np.random.default_rng(digest(fit.coefficients, fit.exact_ssr))


def _among_decoys(
    fit: Fit, pattern: Pattern, prompt: Content, shapes: Sequence[str], hint: str
) -> ChoiceQuestion:
    rng, x = _random(fit), fit.data.x
    size = float(np.sqrt(fit.ssr / fit.n))
    noises = (np.round(size * shaped(x, shape, rng), fit.places + 1) for shape in shapes)
    models = [fit.data.changed(y=noise).fit() for noise in noises]
    position = int(rng.integers(len(models) + 1))
    models.insert(position, fit)
    names = [f"Plot {letter}" for letter in ascii_uppercase[: len(models)]]

    choices: list[Choice] = []
    for name, shape in zip([n for n in names if n != names[position]], shapes, strict=True):
        if {shape, pattern.curve} == {"U", "arch"}:
            choices.append(mistaken(name, "reversed subtraction"))
        else:
            seen = f"In {name}, {SHAPES[shape].summary}. In the real plot, {pattern.summary}."
            choices.append(wrong(name, seen))
    choices.insert(position, right(names[position]))
    grid = plot_grid(*map(residual_plot, models), titles=names, same_y=True)
    # Every panel is described to the same places, so that the digits do not give the real one away.
    stacks = [[replace(p, y=replace(p.y, places=fit.places))] for (p,) in grid.stacks]
    return choose(
        [*prompt, replace(grid, stacks=stacks).for_question()],
        choices,
        hint=hint,
        solution=[Text(f"In {names[position]}, {pattern.summary}. ", pattern_verdict(fit))],
        shuffle=False,
    )
