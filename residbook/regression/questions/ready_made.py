"""Every ready-made question that is written in Python: in a story, and about a class's data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from residbook.document.exercise import Exercise
from residbook.document.question import Varied
from residbook.errors import ResidbookError, choices_hint
from residbook.regression.data.dataset import Dataset
from residbook.regression.data.loading import fit_to_teach
from residbook.regression.fit.model import as_model
from residbook.regression.questions import ask
from residbook.regression.questions import in_stories as story
from residbook.regression.questions import on_own_data as own
from residbook.regression.questions.inference import DOUBTFUL
from residbook.regression.questions.shapes import SHAPES
from residbook.regression.questions.stories import BENDS, EXPONENTIALS, LINES, POWERS, Story

_PATTERNS = [shape for shape in SHAPES if shape != "none"]
_SMALL = [each for each in LINES if each.miss < 15]
"""Stories whose residuals can be squared by hand."""
_ssr_table = partial(ask.residual_table, squares=True)


@dataclass(frozen=True)
class ReadyMade:
    in_a_story: story.Make
    on_data: own.About | None = None
    stories: Sequence[Story] = LINES
    like: str = ""
    """Another that tests the same skill, so that a quiz does not ask both."""
    basic: bool = False
    """A quiz asks it before the rest of its lesson."""


def practice(name: str, about: object = None) -> Exercise:
    """A question with twenty more versions behind “Try another”: `rb.practice("residual")`.

    `about` is a data set, a line or a curve, to take the place of its stories.
    """
    if not isinstance(name, str) or name not in READY_MADE:
        hint = choices_hint(str(name), READY_MADE)
        raise ResidbookError(f"There is no practice called “{name}”.", hint)
    entry = READY_MADE[name]
    exercise: Exercise
    if about is None:
        draw = partial(story.drawn, name, entry.in_a_story, entry.stories)
        exercise = Varied(name=name, draw=draw, default_id=f"practice.{name}")
    elif entry.on_data:
        exercise = replace(_on_data(name, entry.on_data, about), default_id=f"own.{name}")
    else:
        hint = "Delete its Data: line, or choose another question."
        raise ResidbookError(f"No practice called “{name}” can be about your own data.", hint)
    return replace(exercise, skill=entry.like or name, basic=entry.basic)


def _on_data(name: str, make: own.About, about: object) -> Exercise:
    if not isinstance(about, Dataset):
        return make(name, as_model(about))
    data = about.without_wild()
    if not data.setting:
        return make(name, fit_to_teach(data))
    return own.introduced(make(name, fit_to_teach(data.changed(few_digits=True))), data.setting)


READY_MADE = {
    "prediction": ReadyMade(
        story.on_a_line(ask.prediction), own.of_any_model(own.prediction), basic=True
    ),
    "slope-meaning": ReadyMade(
        story.on_a_line(ask.slope_meaning), own.once_on_the_line(ask.slope_meaning), basic=True
    ),
    "intercept-meaning": ReadyMade(
        story.intercept_meaning, own.once_on_the_line(ask.intercept_meaning)
    ),
    "extrapolation": ReadyMade(story.extrapolation, own.once_on_the_line(ask.extrapolation)),
    "correlation": ReadyMade(story.correlation, own.once(ask.correlation)),
    "residual": ReadyMade(
        story.on_a_line(ask.residual), own.on_a_new_point(ask.residual), basic=True
    ),
    "actual-from-residual": ReadyMade(
        story.on_a_line(ask.actual_from_residual), own.on_a_new_point(ask.actual_from_residual)
    ),
    "predicted-from-residual": ReadyMade(
        story.on_a_line(ask.predicted_from_residual),
        own.on_a_new_point(ask.predicted_from_residual),
        like="actual-from-residual",
    ),
    "over-or-under": ReadyMade(
        story.on_a_line(ask.over_or_under),
        own.on_a_new_point(ask.over_or_under),
        like="interpret-residual",
    ),
    "interpret-residual": ReadyMade(
        story.on_a_line(ask.interpret_residual),
        own.on_a_new_point(ask.interpret_residual),
        basic=True,
    ),
    "residual-table": ReadyMade(
        story.on_a_line(ask.residual_table, 4), own.on_a_few(ask.residual_table), like="residual"
    ),
    "ssr-table": ReadyMade(
        story.on_a_line(_ssr_table, 4), own.on_a_guess(_ssr_table), _SMALL, like="ssr"
    ),
    "ssr": ReadyMade(story.on_a_line(ask.ssr, 4), own.on_a_guess(ask.ssr), _SMALL, basic=True),
    "better-line": ReadyMade(story.better_line, own.of_a_fit(own.better_line), _SMALL, like="ssr"),
    "line-through": ReadyMade(story.line_through, own.of_a_fit(own.line_through)),
    "slope-from-summaries": ReadyMade(
        story.summaries("slope"), own.once(ask.from_summaries), basic=True
    ),
    "intercept-from-summaries": ReadyMade(
        story.summaries("intercept"),
        own.once(partial(ask.from_summaries, find="intercept")),
        like="slope-from-summaries",
    ),
    "missing-residual": ReadyMade(story.missing_residual, own.of_a_fit(own.missing_residual)),
    "draw-residual-plot": ReadyMade(
        story.draw_residual_plot, own.on_a_few(partial(ask.draw_residual_plot, read=False))
    ),
    "read-residual-plot": ReadyMade(
        story.on_a_plot(ask.read_residual_plot, ["none", *SHAPES]),
        own.or_in_writing(ask.read_residual_plot),
        basic=True,
    ),
    "real-residual-plot": ReadyMade(
        story.on_a_plot(ask.real_residual_plot, _PATTERNS),
        own.or_in_writing(ask.real_residual_plot),
        like="read-residual-plot",
    ),
    "match-residual-plot": ReadyMade(
        story.on_a_plot(ask.match_residual_plot, list(SHAPES)),
        own.or_in_writing(ask.match_residual_plot),
        like="read-residual-plot",
    ),
    "is-line-right": ReadyMade(
        story.on_a_plot(ask.is_line_right, ["none", "U", "arch"]),
        own.or_in_writing(ask.is_line_right),
    ),
    "s": ReadyMade(story.s, own.once(ask.s), _SMALL),
    "s-meaning": ReadyMade(story.on_a_sample(ask.s_meaning), own.once(ask.s_meaning), basic=True),
    "r2": ReadyMade(story.on_a_sample(ask.r2), own.once(ask.r2), _SMALL),
    "r2-from-r": ReadyMade(story.r2_from_r, own.once(ask.r2_from_r), like="r-from-r2"),
    "r-from-r2": ReadyMade(story.on_a_sample(ask.r_from_r2), own.once(ask.r_from_r2)),
    "r2-meaning": ReadyMade(
        story.on_a_sample(ask.r2_meaning), own.once(ask.r2_meaning), basic=True
    ),
    "classify-point": ReadyMade(story.classify_point, own.of_a_fit(own.classify_point)),
    "best-model": ReadyMade(story.best_model, stories=(*EXPONENTIALS, *BENDS, *LINES[4:6])),
    "transformed-prediction": ReadyMade(
        story.transformed_prediction, stories=(*EXPONENTIALS, *POWERS)
    ),
    "computer-output": ReadyMade(story.computer_output, own.of_a_fit(own.computer_output)),
    "judge-fit": ReadyMade(
        story.on_a_plot(ask.judge_fit, _PATTERNS), own.once(ask.judge_fit), like="is-line-right"
    ),
    "check-conditions": ReadyMade(story.check_conditions),
    "slope-interval": ReadyMade(
        story.slope_interval, own.given_scatter(ask.slope_interval), DOUBTFUL, basic=True
    ),
    "interval-meaning": ReadyMade(
        story.on_a_normal_sample(ask.interval_meaning), own.given_scatter(ask.interval_meaning)
    ),
    "slope-t": ReadyMade(
        story.on_a_normal_sample(ask.slope_t), own.given_scatter(ask.slope_t), DOUBTFUL
    ),
    "slope-test": ReadyMade(
        story.on_a_normal_sample(ask.slope_test),
        own.given_scatter(ask.slope_test),
        DOUBTFUL,
        basic=True,
    ),
    "which-interval": ReadyMade(story.which_interval, own.given_scatter(ask.which_interval)),
}
