"""Runs every section on seeded classes, and checks all that each says.

    python -m tests.my_data.sweep 300

Every second class has from one to ten wild points, wrong units and ties.
Every version of every question is drawn and written as HTML, as in a build, but no site is made.
"""

import shutil
import sys
import tempfile
import traceback
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from residbook.document.blocks import within
from residbook.document.display import Page, html_of
from residbook.document.exercise import Exercise
from residbook.document.question import Varied
from residbook.regression.questions import on_own_data
from residbook.site.page_content import content_of
from residbook.site.settings import Settings
from tests.my_data.claims import Reader
from tests.my_data.classes import ODD, seeded, untidy
from tests.my_data.keys import check_key
from tests.support.books import ROOT

SECTIONS = ROOT / "docs/with-my-data"
LESSONS = sorted(file.stem for file in SECTIONS.glob("*.md") if file.stem != "README")
PAGES = [f"{folder}/{name}.md" for name in LESSONS for folder in ("lessons", "worksheets")]


def bare_book(root):
    """Empty lessons and worksheets, which the sections then fill."""
    shutil.copytree(SECTIONS, root / "docs/with-my-data")
    for folder in ("lessons", "worksheets", "my-data"):
        (root / "docs" / folder).mkdir()
    for name in LESSONS:
        (root / f"docs/lessons/{name}.md").write_text("# Lesson\n")
        top = f"---\nlesson: lessons/{name}.md\nworksheet: true\n---\n"
        (root / f"docs/worksheets/{name}.md").write_text(f"{top}# Worksheet\n")
    return Settings(root, root / "docs")


def check_page(page, group, settings, *, versions=None):
    """How many claims and keys were checked. With `versions`, only so many are drawn."""
    (settings.docs / "my-data/class.csv").write_text(group.csv(), encoding="utf-8")
    reader, site, keys = Reader(group), Page(page), []

    def checked(exercise, draw):
        with patch.object(on_own_data, "_about_part", wraps=on_own_data._about_part) as about:
            question = draw()
        part = about.call_args.args[1].data if about.called else None
        try:
            check_key(question, exercise.default_id.split(".")[1], reader, part)
        except Exception as error:
            error.add_note(f"{question.answer} / {[words[:200] for words in question.wording]}")
            raise
        keys.append(question)
        return question

    def checking(varied):
        return replace(varied, draw=lambda seed: checked(varied, lambda: varied.draw(seed)))

    for block in within(content_of(page, settings)):
        if isinstance(block, Varied):
            block = checking(block)
            drawn = [block] if versions is None else map(block.version, range(versions))
            for each in drawn:
                html_of([each], site if versions is None else Page(page))
            continue
        if isinstance(block, Exercise):
            checked(block, lambda fixed=block: fixed)
        else:
            reader.read(block)
        html_of([block], site)
    assert set(group.planted) <= set(reader.wild), "a wild point is never named"
    return Counter(claims=reader.checked, keys=len(keys))


def main(count, first=0, versions=None):
    seeds = range(first, first + count)
    classes = {seed: untidy(seed // 2) if seed % 2 else seeded(seed // 2) for seed in seeds}
    classes |= {} if first else ODD
    totals = Counter(classes=len(classes))
    with tempfile.TemporaryDirectory() as folder:
        settings = bare_book(Path(folder))
        for name, group in classes.items():
            for page in PAGES:
                try:
                    totals += check_page(page, group, settings, versions=versions)
                except Exception as error:
                    totals["failures"] += 1
                    place = traceback.extract_tb(error.__traceback__)[-1]
                    notes = getattr(error, "__notes__", "")
                    print(
                        f"{name} {page} {place.name}:{place.lineno} {error!r:.400} {notes}",
                        flush=True,
                    )
    print(dict(totals))
    return totals["failures"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
