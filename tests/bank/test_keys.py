"""Every question of the bank has twenty versions, whose keys an independent solver confirms."""

import re
import shutil

import pytest

from residbook.document.blocks import within
from residbook.document.exercise import Exercise
from residbook.site.page_content import content_of
from residbook.site.settings import Settings
from tests.bank.reader import check, parts_of, seen_in, versions_of
from tests.bank.solvers import SOLVERS
from tests.questions import solver as built_in
from tests.support.books import ROOT
from tests.support.sampling import sampled

VERSIONS = 20
BANK = ROOT / "docs/bank"
OWN = sorted(file.stem for file in BANK.glob("*.md"))
ON_REAL_DATA = re.findall(r"Id: (\S+)", (BANK / "built-in/real-data.md").read_text("utf-8"))


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    """Each by its name, as a lesson gets it."""
    root = tmp_path_factory.mktemp("book")
    for folder in ("bank", "data"):
        shutil.copytree(ROOT / "docs" / folder, root / "docs" / folder)
    (root / "docs/teachers").mkdir()
    shutil.copy(ROOT / "docs/teachers/mistakes.md", root / "docs/teachers")
    names = [*OWN, *ON_REAL_DATA]
    boxes = "".join(f"!!! ask\n    Practice: {name}\n\n" for name in names)
    (root / "docs/page.md").write_text(boxes, encoding="utf-8")
    blocks = within(content_of("page.md", Settings(root, root / "docs")))
    return dict(zip(names, (each for each in blocks if isinstance(each, Exercise)), strict=True))


@pytest.mark.parametrize("name", sampled(sorted({*OWN, *SOLVERS})))
def test_a_solver_confirms_twenty_versions(bank, name):
    for question in versions_of(bank[name], VERSIONS):
        check(question, SOLVERS[name](seen_in(question)))


def test_a_wrong_choice_names_each_misconception(bank):
    """The class report counts a mistake by its name."""
    parts = (part for name in OWN for part in parts_of(bank[name].version(0)))
    named = {choice.mistake for part in parts for choice in getattr(part, "choices", ())}
    assert named >= {
        *("line through the origin", "line through the end points", "half on each side"),
        *("unrelated means no line", "r changes with the units", "negative means weak"),
        *("steep means strong", "r near 0 means no relationship", "association is cause"),
        *("correlation is never causal", "extrapolation can be trusted"),
        "level means no association",
    }


def test_each_stands_on_a_page_where_students_can_practice_it():
    pages = [*(ROOT / "docs/lessons").glob("*.md"), *(ROOT / "docs/practice").glob("*.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    assert set(OWN) <= set(re.findall(r"Practice: (\S+)", text))


def better_line(seen):
    """Real points need not make one line twice as good, as the stories do."""
    first, second = built_in.squared_misses(seen)
    return built_in.containing("Line A" if first < second else "Line B")


def draw_residual_plot(seen):
    """Four real points are too few to ask for their pattern."""
    x, y, predicted = seen.columns()
    return list(y - predicted) if len(x) == 4 else built_in.draw_residual_plot(seen)


ON_A_FEW_REAL_POINTS = {"better-line": better_line, "draw-residual-plot": draw_residual_plot}


@pytest.mark.parametrize("name", ON_REAL_DATA)
def test_a_built_in_question_on_real_data(bank, name):
    for question in versions_of(bank[name], VERSIONS):
        built_in.check(question, (built_in.SOLVERS | ON_A_FEW_REAL_POINTS)[name])
