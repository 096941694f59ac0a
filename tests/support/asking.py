"""One `!!! ask` box, read as a quiz reads it."""

import textwrap

import pytest

from residbook.document.blocks import within
from residbook.document.exercise import Exercise
from residbook.site.page_content import content_of
from residbook.site.settings import Settings


@pytest.fixture
def ask(tmp_path):
    """`ask(body)` is what a box with this body makes, on a page that starts with `before`."""

    def read(body, header="!!! ask", before=""):
        (tmp_path / "docs").mkdir(exist_ok=True)
        box = f"{header}\n{textwrap.indent(textwrap.dedent(body).strip(), '    ')}\n"
        (tmp_path / "docs/page.md").write_text(before + box, encoding="utf-8")
        blocks = within(content_of("page.md", Settings(tmp_path, tmp_path / "docs")))
        [exercise] = [block for block in blocks if isinstance(block, Exercise)]
        return exercise

    return read
