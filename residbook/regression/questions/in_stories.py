"""A question from `ask`, about a seeded story."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np

from residbook.document.exercise import digest
from residbook.document.question import CloseCallError, NumberQuestion, Question
from residbook.document.text import Text
from residbook.regression.fit.least_squares import Fit
from residbook.regression.questions import ask, scenes
from residbook.regression.questions.ask.lines import from_given_summaries
from residbook.regression.questions.ask.output import FINDS
from residbook.regression.questions.ask.wording import letters
from residbook.regression.questions.inference import FLAWS, conditions, normal_sample
from residbook.regression.questions.stories import Random, Story
from residbook.regression.words import MADE_UP

_Item = TypeVar("_Item")
Make = Callable[[Story, Random], Question | None]
"""None asks for another draw."""


def drawn(name: str, make: Make, stories: Sequence[Story], seed: int) -> Question:
    rng = np.random.default_rng(digest(name, seed))
    question = None
    while question is None or (isinstance(question, NumberQuestion) and question.confusable):
        story = _pick(rng, stories)
        with suppress(CloseCallError):
            question = make(story, rng)
    setting = Text(f"{story.setting} ({MADE_UP})")
    return replace(question, prompt=(setting, *question.prompt))


def _pick(rng: Random, items: Sequence[_Item]) -> _Item:
    return items[int(rng.integers(len(items)))]


def on_a_line(question: Callable[..., Question], points: int = 5) -> Make:
    return lambda story, rng: question(story.line(rng, points))


def on_a_sample(question: Callable[[Fit], Question]) -> Make:
    return lambda story, rng: question(story.sample(rng))


def on_a_normal_sample(question: Callable[[Fit], Question]) -> Make:
    return lambda story, rng: question(normal_sample(story, rng))


def on_a_plot(question: Callable[[Fit], Question], shapes: Sequence[str]) -> Make:
    def make(story: Story, rng: Random) -> Question | None:
        fit = scenes.plainly(story, rng, _pick(rng, shapes))
        return question(fit) if fit else None

    return make


def summaries(find: str) -> Make:
    return lambda story, rng: from_given_summaries(*scenes.round_summaries(story, rng), find)


def correlation(story: Story, rng: Random) -> Question:
    return ask.correlation(scenes.cloud(story, rng))


def missing_residual(story: Story, rng: Random) -> Question:
    return ask.missing_residual(story.round_fit(rng, _pick(rng, [5, 6])))


def intercept_meaning(story: Story, rng: Random) -> Question:
    question = ask.intercept_meaning(story.line(rng, 5))
    if not story.never_zero:
        return question
    caution = f" {story.never_zero}, so this has no real meaning. It only sets the line's height."
    return replace(question, solution=(Text(question.answer, caution),))


def extrapolation(story: Story, rng: Random) -> Question:
    """Half of the time the data start late enough to leave room below them."""
    xs = story.x_values
    late = replace(story, xs=(xs[len(xs) // 2], *story.xs[1:]))
    return ask.extrapolation(late.line(rng, 5) if rng.random() < 0.5 else story.line(rng, 8))


def computer_output(story: Story, rng: Random) -> Question | None:
    fit = story.sample(rng)
    # Any closer, and reading R-Sq(adj) for R-Sq could be marked right.
    apart = fit.r2 - fit.adjusted_r2 > 0.006
    find = _pick(rng, FINDS)
    fair = apart or find not in ("r", "r2")
    return replace(ask.computer_output(fit, find=find), variant=find) if fair else None


def better_line(story: Story, rng: Random) -> Question | None:
    lines = scenes.rival_lines(story, rng)
    return ask.better_line(*lines) if lines else None


def line_through(story: Story, rng: Random) -> Question:
    line = story.line(rng, 2)
    data = line.data
    first, second = ((x, line.predict(x)) for x in data.x.tolist())
    question = ask.line_through(first, second, find=(find := _pick(rng, ["slope", "intercept"])))
    return replace(question, prompt=(letters(data), *question.prompt), variant=find)


def draw_residual_plot(story: Story, rng: Random) -> Question | None:
    line = scenes.few_to_draw(story, rng, _pick(rng, ["none", "U", "arch"]))
    return ask.draw_residual_plot(line) if line else None


def s(story: Story, rng: Random) -> Question:
    return ask.s(
        story.round_fit(rng, _pick(rng, [5, 6])) if rng.random() < 0.7 else story.sample(rng)
    )


def classify_point(story: Story, rng: Random) -> Question:
    return ask.classify_point(scenes.with_odd_point(story, rng), -1)


def best_model(story: Story, rng: Random) -> Question | None:
    models = scenes.rival_models(story, rng)
    return ask.best_model(*models) if models else None


def transformed_prediction(story: Story, rng: Random) -> Question:
    curve = scenes.on_the_curve(story, rng)
    question = ask.transformed_prediction(curve, _pick(rng, story.x_values))
    return replace(question, variant=story.form)


def r2_from_r(story: Story, rng: Random) -> Question:
    fit, unexplained = story.sample(rng), rng.random() < 0.4
    return replace(
        ask.r2_from_r(fit, unexplained=unexplained), variant="rest" if unexplained else ""
    )


def check_conditions(story: Story, rng: Random) -> Question | None:
    # Some flaws take more draws than others, and each is to be the answer as often.
    flaw = _pick(rng, FLAWS)
    return next(filter(None, (conditions(story, rng, flaw) for _ in range(30))), None)


def slope_interval(story: Story, rng: Random) -> Question:
    end, level = _pick(rng, ["low", "high"]), _pick(rng, [0.9, 0.95, 0.95, 0.99])
    return replace(ask.slope_interval(normal_sample(story, rng), end=end, level=level), variant=end)


def which_interval(story: Story, rng: Random) -> Question:
    return ask.which_interval(normal_sample(story, rng), individual=rng.random() < 0.5)
