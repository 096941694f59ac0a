"""The three unit tests: their keys, worked again from what a student reads, and their shape."""

import re
from functools import cache

import numpy as np
import pytest
import yaml
from scipy import stats

from residbook.document.blocks import within
from residbook.document.exercise import Exercise
from residbook.site.page_content import content_of
from residbook.site.settings import Settings
from tests.bank.by_eye import direction, fitted, is_curved, misses, r_of, ringed_miss, without
from tests.bank.reader import best, check, nearest, only, parts_of, seen_in
from tests.bank.solvers import SOLVERS, calculator_screen, exponential, match_equation, slope_words
from tests.questions import solver as built_in
from tests.support.books import ROOT

COURSES = ["algebra-1", "ap", "college"]
SEEDS = 20


@cache
def questions_of(course):
    """For each question, its skill and its versions."""
    content = content_of(f"teachers/tests/{course}.md", Settings(ROOT, ROOT / "docs"))
    exercises = [block for block in within(content) if isinstance(block, Exercise)]
    return [(each.skill, [each.version(seed) for seed in range(SEEDS)]) for each in exercises]


def car(seen):
    size, mileage = seen.numbers("a #-liter engine, and gets #")
    return mileage - seen.predict(size)


def sleep(seen):
    x, y, predicted = seen.cells()
    left = y - predicted
    assert is_curved(x, left) and left[0] > 0 < left[-1]
    return list(left), "It is not. The residuals make a U"


def reading_a_plot(seen):
    return nearest(r_of(*seen.points())), nearest(ringed_miss(seen)), "smaller sum of squared"


def hurricanes(seen):
    [(intercept, slope)] = seen.cells(1, 2)
    r2 = float(re.search(r"R-Sq\s=\s([\d.]+)", str(seen.tables[0].note))[1]) / 100
    wind, miss = seen.numbers("winds of # knots has a residual of #")
    return (
        best(lambda choice: np.abs(np.subtract(choice.line(), (slope, intercept))).sum()),
        nearest(np.sign(slope) * np.sqrt(r2)),
        nearest(intercept + slope * wind + miss),
        "slope is divided by 10, and r stays",
    )


def fast_food(seen):
    x, y = seen.points()
    fat, calories = seen.numbers("has # grams of fat and # calories")
    miss, r2 = calories - seen.predict(fat), seen.number(r"r\^2 = #")
    assert seen.line() == pytest.approx(fitted(x, y), abs=0.0501)
    assert r2 == pytest.approx(r_of(x, y) ** 2, abs=0.0005) and r2 > 0.64
    assert not is_curved(x, y) and np.abs(misses(x, y)).max() < 2.5 * misses(x, y).std()
    assert seen.number("platter with #") > x.max()
    return (
        "strong, positive, linear.* No item is far",
        slope_words(seen.line()[0]),
        miss,
        "underestimates" if miss > 0 else "overestimates",
        f"{100 * r2:.1f}% of the variation in calories",
        f"No. The data stop at {x.max():g} grams",
    )


def penguins(seen):
    groups, r = seen.groups(), r_of(*seen.points())
    (length, depth), adelie = groups["Gentoo"], groups["Adelie"]
    assert r == pytest.approx(seen.number("r = #"), abs=0.005) and abs(r) < 0.5
    assert np.mean(depth < np.polyval(fitted(*seen.points()), length)) > 0.9
    assert length.mean() > adelie[0].mean() and depth.mean() < adelie[1].mean()
    [inside] = {direction(r_of(*group)) for group in groups.values()}
    confounded = "Gentoos have longer bills than Adelies, and also less deep"
    return f"weak, {direction(r)}", f"is {inside}", "^Too high", confounded, f"is {inside}"


def fan(seen):
    x, left = seen.points()
    assert left[x > np.median(x)].std() > 2 * left[x <= np.median(x)].std()
    return "less precise for large"


def sums_of_squares(seen):
    n = seen.number("These data are a sample of #")
    ssr, sst = seen.numbers("residuals add up to #.* add up to #")
    return np.sqrt(ssr / (n - 2)), 1 - ssr / sst


def films(seen):
    (_, slope), (_, error) = seen.cells(1, 3)
    critical, freedom = seen.number(r"t\^\* = #"), seen.number("sample of #") - 2
    assert critical == pytest.approx(stats.t.ppf(0.975, freedom), abs=0.0005)
    verdict = "^Yes" if 2 * stats.t.sf(slope / error, freedom) < 0.05 else "^No"
    return f"increases by about {slope:.2f}", slope + critical * error * np.array([-1, 1]), verdict


def gorilla(seen):
    x, y = seen.points()
    slopes = fitted(x, y)[0], fitted(*without((x, y), seen.ringed()))[0]
    assert seen.ringed()[0] == x.max() and abs(ringed_miss(seen)) < np.abs(misses(x, y)).max()
    return "^Yes.* from {:.2f} to {:.2f}".format(*slopes), "Check it"


def phones(seen):
    return 10 ** seen.predict(seen.number("phones in #\\. ?$") - seen.number("years since #"))


# Each is known by some of its words.
OWN = {
    "A calculator shows": calculator_screen,
    "equation of the line": lambda seen: (match_equation(seen), nearest(ringed_miss(seen))),
    "of a different line": lambda seen: only(lambda choice: choice.number() > seen.number()),
    "city mileage": car,
    "exponential regression": exponential,
    "Use your residual plot": sleep,
    "must be true of this line": reading_a_plot,
    "kilopascals": hurricanes,
    "Mauna Loa": lambda seen: "not appropriate" if is_curved(*seen.points()) else "^$",
    "party platter": fast_food,
    "Gentoo": penguins,
    "sales from the budget": fan,
    "choose between them": lambda seen: "residual plots",
    "Find the fifth": lambda seen: -sum(seen.numbers()),
    "squared distances": sums_of_squares,
    "number of phones": phones,
    "confidence interval": films,
    "gorilla": gorilla,
}


@pytest.mark.parametrize("course", COURSES)
def test_every_key_follows_from_its_question(course):
    for skill, versions in questions_of(course):
        assert len({tuple(question.wording) for question in versions}) >= 4
        for question in versions:
            if skill in built_in.SOLVERS:
                built_in.check(question, built_in.SOLVERS[skill])
                continue
            seen = seen_in(question)
            [solver] = [SOLVERS[skill]] if skill else [OWN[sign] for sign in OWN if sign in seen]
            check(question, solver(seen))


@pytest.mark.parametrize("course", COURSES)
def test_versions_have_the_same_kinds_of_answer_and_no_coincidence(course):
    def shape(part):
        return type(part), part.worth, len(getattr(part, "choices", ()))

    for _, versions in questions_of(course):
        assert len({tuple(map(shape, parts_of(question))) for question in versions}) == 1
        for words in (" ".join(question.wording).replace("{", "") for question in versions):
            assert not re.search(r"= -?([\d.]+)}?x? [-+] \1}?x?(?![\d.])", words)


@pytest.mark.parametrize("course", COURSES)
def test_half_of_the_points_are_on_real_data(course):
    about = [yaml.safe_load(file.read_bytes()) for file in (ROOT / "docs/data").glob("[a-z]*.yml")]
    real = [each["setting"] for each in about if "setting" in each and not each.get("made_up")]
    for test in zip(*(versions for _, versions in questions_of(course)), strict=True):
        on_real = [each for each in test if each.wording[0].startswith(tuple(real))]
        assert 2 * sum(each.worth for each in on_real) >= sum(each.worth for each in test)


def test_ap_has_the_shape_of_the_exam():
    test = [versions[0] for _, versions in questions_of("ap")]
    items, free = test[:-2], test[-2:]
    assert {len(part.choices) for each in items for part in parts_of(each)} == {4}
    assert sum(len(parts_of(each)) > 1 for each in items) >= 2, "sets that share a prompt"
    assert sum(bool(seen_in(each).panels) for each in test) >= 3
    assert [each.worth for each in free] == [10, 10]
    for part in (part for each in free for part in parts_of(each)):
        assert part.solution and len(part.checklist) == part.worth
        assert hasattr(part, "key") or (part.weak and part.lacks)
