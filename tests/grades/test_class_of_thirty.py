"""Thirty students do three assignments, and their grades are held to a count of their scripts."""

import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.grades.school import as_file, canvas, cells, give, moodle, returned, slip_for, written
from tests.homework.setting import assert_usable, paste, rows_of

ASSIGNMENTS = {
    "Day 1": ("set/week:double*3,:bus", [("double", 3), ("bus", 1)]),
    "Day 2": ("set/week:plant,:above", [("plant", 1), ("above", 1)]),
    "Day 3": ("other:one,set/week:double*2", [("one", 1), ("double", 2)]),
}
FIXED = {
    "bus": (2, "3", "-3"),
    "plant": (1.5, "-12", "12"),
    "above": (1, "underestimates", "overestimates"),
    "one": (1, "1", "5"),
}
"""Points, a right answer and a wrong one. A version of "double" is worth 1."""
OUT_OF = {"Day 1": 5, "Day 2": 2.5, "Day 3": 3}
ODD = [
    ("=1+1", "=1+1"),
    ("Zoë", "O'Neil"),
    ('Jo "JJ"', "Ng"),
    ("伟", "李"),
    ("<b>Bo</b>", "de la Cruz"),
]
NAMES = ODD + [(first, last) for first in ("Ann", "Ben", "Cy", "Di", "Ed") for last in "VWXYZ"]
STUDENTS = [(first, last, f"s{at}@school.test") for at, (first, last) in enumerate(NAMES)]


def plan(question, goal, chance):
    """A script, its points, and whether any answer in it is wrong."""
    if question in FIXED:
        points, right, wrong = FIXED[question]
        script = chance.choice([[right], [right], [wrong, right], [wrong], ["open", right], []])
        return script, points * (right in script and "open" not in script), wrong in script
    ways = [["2 * n"]] * 3 + [["n + 2"], ["n + 2", "2 * n"], ["open", "2 * n"]]
    versions = chance.choices(ways, k=chance.randint(0, goal + 2))
    script = [step for version in versions for step in (*version, "next")]
    return script, min(goal, versions.count(["2 * n"])), "n + 2" in script


@pytest.fixture(scope="module")
def the_class(school, browser):
    """By title and then by student: the slip, and each question's (script, points, was wrong)."""
    chance, done = random.Random(21), {title: {} for title in ASSIGNMENTS}
    page = browser.new_page()
    for week, (title, (items, questions)) in enumerate(ASSIGNMENTS.items(), 1):
        for at, (first, last, _) in enumerate(STUDENTS):
            if chance.random() < 0.1 and at >= len(ODD):
                continue
            plans = {name: plan(name, goal, chance) for name, goal in questions}
            by_name = [f"{first} {last}", f"{last}, {first}".upper(), f"{last} {first}"][at % 3]
            name = {"Day 1": first, "Day 2": by_name, "Day 3": f"{first} {last}"}[title]
            name = (
                {"ZOË": "zoe oneil", "伟": "李伟"}.get(first.upper(), name) if week == 2 else name
            )
            scripts = [script for script, *_ in plans.values()]
            link = f"title={title.replace(' ', '+')}&do={items}&v=1"
            done[title][at] = slip_for(page, school, link, scripts, name, 100 * week + at), plans
    page.close()
    return done


@pytest.fixture(scope="module")
def points(the_class):
    def of(title, at):
        _, plans = the_class[title].get(at, (None, None))
        return plans and sum(earned for _, earned, _ in plans.values())

    return [[of(title, at) for title in ASSIGNMENTS] for at in range(len(STUDENTS))]


@pytest.fixture
def report(report, the_class):
    """Day 1 comes from a form with emails, day 2 by mail, and day 3 from a form with ids."""
    one, two, three = ({at: slip for at, (slip, _) in day.items()} for day in the_class.values())
    google = [["1/5/2027 9:00", STUDENTS[at][2].upper(), slip] for at, slip in one.items()]
    other = [[f"00{29 - at}", slip, f"00{at}"] for at, slip in three.items()]
    report.get_by_label("Or choose files").set_input_files(
        [
            as_file(written([["Timestamp", "Email Address", "Slip"], *google]), "one.csv"),
            as_file(written([["ID", "Slip", "Student ID"], *other], ";"), "three.csv"),
        ]
    )
    paste(report, "\n\nThanks\n".join(two.values()))
    expect(report.get_by_role("status").first).to_contain_text("handed in 3 assignments")
    return report


def shown(number):
    return "" if number is None else f"{round(number, 2):g}"


def test_the_canvas_file(report, points):
    rows = canvas(STUDENTS)
    before = "\ufeff" + written(rows)
    assert give(report, before) == "30 of the 30 students in this Canvas file get a grade."
    after = returned(report)
    added = [list(OUT_OF), [""] * 3, list(map(shown, OUT_OF.values()))]
    added += [list(map(shown, row)) for row in points]
    assert cells(after[1:]) == [old + new for old, new in zip(rows, added, strict=True)]
    assert all(map(str.startswith, after.split("\n"), before.split("\n")))
    assert rows[3][0] == '="=1+1, =1+1"'
    assert len({cell for row in added[3:] for cell in row}) > 8


def test_the_moodle_file(report, points):
    rows = moodle(STUDENTS)
    assert give(report, written(rows)) == "30 of the 30 students in this Moodle file get a grade."
    shares = [zip(row, OUT_OF.values(), strict=True) for row in points]
    added = [list(OUT_OF), *([shown(a and 100 * a / b) for a, b in row] for row in shares)]
    rows[1][:2] = ["'=1+1", "'=1+1"]
    assert cells(returned(report)) == [old + new for old, new in zip(rows, added, strict=True)]
    report.set_viewport_size({"width": 360, "height": 700})
    assert_usable(report)
    assert report.locator(".rb-report b").count() == 0


def test_students_by_assignment(report, points):
    give(report, written(moodle(STUDENTS)))
    expected = [
        ["–" if a is None else f"{a:g} of {b:g}" for a, b in zip(row, OUT_OF.values(), strict=True)]
        for row in points
    ]
    assert sorted(row[1:4] for row in rows_of(report, "Students by assignment")) == sorted(expected)
    header, *rows = cells(returned(report, "Download all scores")[1:])
    assert header == ["Name", "Email or id", "Day 1, of 5", "Day 2, of 2.5", "Day 3, of 3"]
    assert sorted(row[2:] for row in rows) == sorted([*map(shown, row)] for row in points)
    assert [row[0][0] for row in rows if "=1+1" in row[0]] == ["'"]


def test_students_by_skill(report, the_class):
    give(report, written(moodle(STUDENTS)))
    doubling = {}
    for title, goal in (("Day 1", 3), ("Day 3", 2)):
        for at, (_, plans) in the_class[title].items():
            earned, possible = doubling.get(at, (0, 0))
            doubling[at] = earned + plans["double"][1], possible + goal
    earned, possible = map(sum, zip(*doubling.values(), strict=True))
    skills = rows_of(report, "Skills")
    [place] = [at for at, row in enumerate(skills) if row[0].startswith("Double")]
    full = sum(a == b for a, b in doubling.values())
    assert skills[place][1:3] == [f"{earned / possible:.0%}", f"{full} of {len(doubling)}"]
    shares = [int(row[1][:-1]) for row in skills]
    assert (len(shares), shares) == (5, sorted(shares))
    report.locator("summary", has_text="Students by skill").click()
    column = [row[place + 1] for row in rows_of(report, "Students by skill")]
    expected = [f"{a} of {b}" for a, b in doubling.values()]
    assert sorted(cell for cell in column if cell != "–") == sorted(expected)


def test_one_click_makes_a_follow_up(report, the_class):
    def names_in(href):
        [items] = parse_qs(urlsplit(href).fragment)["do"]
        return {item.partition(":")[2].partition("*")[0] for item in items.split(",")}

    def wrong(at):
        days = (day[at][1] for day in the_class.values() if at in day)
        return {name for plans in days for name, (*_, was_wrong) in plans.items() if was_wrong}

    give(report, written(moodle(STUDENTS)))
    links = report.get_by_label("Students by assignment").locator("a")
    found = links.evaluate_all("(all) => all.map(({ariaLabel, href}) => [ariaLabel, href])")
    assert {label: names_in(href) for label, href in found} == {
        f"Follow-up for {first} {last}": wrong(at)
        for at, (first, last, _) in enumerate(STUDENTS)
        if wrong(at)
    }
    report.get_by_label("Look closer at").select_option(index=1)
    with report.context.expect_page() as opened:
        report.get_by_role("link", name="Make a follow-up to this one").click()
    expect(opened.value.get_by_label("Title")).to_have_value("Follow-up: Day 2")
    assert names_in(opened.value.url) == {"plant", "above"}


def test_a_vast_grid_keeps_each_score_under_its_assignment(school, visit):
    """Its rows are laid out one by one, so no table lines up their cells."""
    page, days = visit(school.url("teachers/grades.html")), range(1, 13)
    rows = [["Email Address", "Slip"]]
    for day in days:
        link, script = f"title=Day+{day}&do=other:one&v=1", ["1" if day % 2 else "5"]
        slip = slip_for(page, school, link, [script], "Ann", day)
        rows += [[f"{'long.' * (at % 12)}s{at}@school.test", slip] for at in range(90)]
    page.goto(school.url("teachers/grades.html"))
    page.get_by_label("Or choose files").set_input_files(as_file(written(rows), "term.csv"))
    grid = page.locator(".rb-vast")
    edges = "row => [...row.cells].map((cell) => Math.round(cell.getBoundingClientRect().left))"
    for row in (grid.locator("tbody tr").nth(at) for at in (0, 45, 89)):
        row.scroll_into_view_if_needed()
        expect(row.locator("td")).to_have_text(
            [*(f"{day % 2} of 1" for day in days), re.compile("Follow-up")]
        )
        assert row.evaluate(edges) == grid.locator("thead tr").evaluate(edges)
