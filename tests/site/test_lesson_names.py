"""`lesson:` in front matter: a deleted lesson drops its pages, and a misspelled one is a fault."""

import shutil

import pytest

from residbook.site.lesson_names import lesson_meant
from tests.support.books import ROOT


def test_a_misspelled_lesson_stops_the_build(make_book):
    pages = {"docs/index.md": "# Home", "docs/lessons/curves.md": "# Curves"}
    book = make_book(pages | {"docs/plan.md": "---\nlesson: lessons/cruves.md\n---\n# Plan"})
    done = book.run("build")
    assert done.returncode
    assert "docs/plan.md:2: There is no lesson “lessons/cruves.md”" in done.stderr
    assert "Did you mean “lessons/curves.md”?" in done.stderr


@pytest.mark.parametrize(
    "name", ["lessons/residual.md", "lesson/residuals.md", "lessons/Residuals.md", "residuals"]
)
def test_each_kind_of_slip_finds_its_lesson(name):
    assert lesson_meant(name, ROOT / "docs") == "lessons/residuals.md"


def test_no_deleted_lesson_passes_for_a_misspelling_of_another(tmp_path):
    folder = shutil.copytree(ROOT / "docs" / "lessons", tmp_path / "lessons")
    for name in ("week-1.md", "week-2.md"):
        (folder / name).touch()
    for file in sorted(folder.glob("*.md")):
        file.unlink()
        assert lesson_meant(f"lessons/{file.name}", tmp_path) == ""
        file.touch()
