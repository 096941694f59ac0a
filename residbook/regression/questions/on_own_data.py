"""The ready-made questions, about a teacher's own data. They suit any data that have a line."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

from residbook.document.exercise import Exercise, digest
from residbook.document.numbers import number
from residbook.document.question import CloseCallError, NumberQuestion, Question, Varied
from residbook.document.text import Text
from residbook.errors import ResidbookError
from residbook.regression.fit.least_squares import Fit, least_squares
from residbook.regression.fit.line import Line
from residbook.regression.fit.model import Model, Point
from residbook.regression.questions import ask
from residbook.regression.questions.ask.output import FINDS
from residbook.regression.questions.ask.wording import letters
from residbook.regression.questions.few_points import apart
from residbook.regression.questions.new_points import new_point, new_x, refitted, some_rows

TRIES = 8
"""For a version in which no mistake leads close to the key. Some data have none."""
BY_HAND = 4
MOST_REFITTED = 60


About = Callable[[str, Model], Exercise]
"""Takes the practice's name, and the line or curve that it is to be about."""


def introduced(exercise: Exercise, setting: str) -> Exercise:
    """Each version opens by saying what the data are."""

    def opened(question: Question) -> Question:
        return replace(question, prompt=(Text(setting), *question.prompt))

    if isinstance(exercise, Varied):
        return replace(exercise, draw=lambda seed: opened(exercise.draw(seed)))
    return opened(exercise.version(0))


def of_any_model(make: Callable[[Model, Random], Question]) -> About:
    return lambda name, model: _varied(name, model, partial(make, _unnamed(model)))


def of_a_fit(make: Callable[[Fit, Random], Question]) -> About:
    return lambda name, model: _varied(name, model, partial(make, least_squares(model, name)))


def once(question: Callable[[Fit], Question]) -> About:
    """With no other version."""
    return lambda name, model: question(least_squares(model, name))


def once_on_the_line(question: Callable[[Line], Question]) -> About:
    return once(lambda fit: question(fit.on(fit.data)))


def _varied(name: str, model: Model, make: Callable[[Random], Question]) -> Varied:
    def draw(seed: int) -> Question:
        rng = Random(digest(name, seed))
        for _ in range(TRIES):
            question = make(rng)
            if not (isinstance(question, NumberQuestion) and question.confusable):
                break
        return question

    return Varied(name=f"{name}-{digest(model.n, str(model)):x}", draw=draw)


def _unnamed(model: Model) -> Model:
    """The first lessons have not met “the least-squares line”."""
    return model.on(model.data) if isinstance(model, Fit) else model


def prediction(model: Model, rng: Random) -> Question:
    return ask.prediction(model, new_x(model, rng))


def on_a_new_point(question: Callable[[Point], Question]) -> About:
    return of_any_model(lambda model, rng: question(new_point(model, rng)))


def on_a_few(question: Callable[[Line], Question]) -> About:
    def make(fit: Fit, rng: Random) -> Question:
        some = some_rows(fit.data, 2 * BY_HAND if fit.n > 3 * BY_HAND else BY_HAND, rng)
        line = fit.on(some.keeping(*apart(some, BY_HAND)))
        return _about_part(question(line), line, fit)

    return of_a_fit(make)


def on_a_guess(question: Callable[[Line], Question]) -> About:
    def make(fit: Fit, rng: Random) -> Question:
        line = _rivals(fit, rng)[0]
        return _about_part(question(line), line, fit)

    return of_a_fit(make)


def better_line(fit: Fit, rng: Random) -> Question:
    first, second = _rivals(fit, rng)
    return _about_part(ask.better_line(first, second), first, fit)


def missing_residual(fit: Fit, rng: Random) -> Question:
    part = refitted(fit, min(fit.n - 1, BY_HAND + 1), rng)
    return _about_part(ask.missing_residual(part), part, fit)


def _about_part(asked: Question, part: Line, whole: Fit) -> Question:
    """A question that is not about all the data says so first."""
    if part.n == whole.n:
        return asked
    sample = f"These data are a sample: {number(part.n)} of the {whole.data.rows_in_words}"
    which = f"{sample}, with a line of their own." if isinstance(part, Fit) else f"{sample}."
    return replace(asked, prompt=(Text(which), *asked.prompt))


# These two searches are slow, and would find the same for every version.
_unusual_points = lru_cache(maxsize=8)(Fit.unusual_points)


@lru_cache(maxsize=8)
def _guesses(fit: Fit) -> tuple[Line, Line]:
    return (better := fit.guess()), fit.guess(worse_than=better)


def _rivals(fit: Fit, rng: Random) -> list[Line]:
    """Two lines in round numbers, in either order, each on the same few points."""
    few = some_rows(fit.data, BY_HAND, rng)
    return [line.on(few) for line in rng.sample(_guesses(fit), 2)]


def line_through(fit: Fit, rng: Random) -> Question:
    first = fit.point(rng.randrange(fit.n))
    second = fit.point(rng.choice((fit.data.x != first.x).nonzero()[0].tolist()))
    ends = sorted((point.x.printed.value, point.y.printed.value) for point in (first, second))
    question = ask.line_through(*ends, find=(find := rng.choice(["slope", "intercept"])))
    return replace(question, prompt=(letters(fit.data), *question.prompt), variant=find)


def computer_output(fit: Fit, rng: Random) -> Question:
    find = rng.choice(FINDS)
    return replace(ask.computer_output(fit, find=find, x=new_x(fit, rng)), variant=find)


def classify_point(fit: Fit, rng: Random) -> Question:
    """Among very many points, no one could be seen or would matter."""
    part = refitted(fit, MOST_REFITTED, rng)
    return _about_part(_added_point(part, rng), part, fit)


def _added_point(fit: Fit, rng: Random) -> Question:
    """An added point that the rules of thumb judge fairly, or else a real one."""
    added = Text("Suppose that the ringed point is added to the data.")
    up = fit.data.response
    for point in rng.sample(_unusual_points(fit), 3):
        y = round(point.y + rng.uniform(0, 0.15) * (up.mean - point.y), up.places)
        with suppress(CloseCallError):
            question = ask.classify_point(fit.data.with_point(point.x, y).fit(), -1)
            return replace(question, prompt=(added, *question.prompt))
    for row in rng.sample(range(fit.n), fit.n):
        with suppress(ResidbookError):
            return ask.classify_point(fit, row)
    return ask.judge_fit(fit)


def or_in_writing(question: Callable[[Fit], Question]) -> About:
    """No choice can be marked right where the pattern is a close call."""

    def make(fit: Fit) -> Question:
        try:
            return question(fit)
        except CloseCallError:
            return ask.judge_fit(fit)

    return once(make)


def given_scatter(question: Callable[[Fit], Question]) -> About:
    """With every point on the line there is no interval and no test."""
    return once(lambda fit: question(fit) if fit.ssr else ask.judge_fit(fit))
