"""An opening question takes a guess, and a link further down shows it again."""

import pytest
from playwright.sync_api import expect

from residbook.document.blocks import within
from residbook.document.exercise import Exercise
from residbook.site.page_content import content_of
from residbook.site.settings import Settings
from tests.homework.setting import clear
from tests.support.browser import violations

PAGE = """\
# Guesses

!!! question "Which is steeper?"

    Look at both lines.

    !!! guess

        - Line {{ "AB"[0] }}
        - [ ] $y = 2x$

!!! guess "How heavy, in grams?"

!!! ask
    What is 1 + 1?

    Answer: 2

Compare [your choice](#guess) with [your number](#guess-2).
"""


@pytest.fixture(scope="module")
def book(make_book):
    return make_book({"docs/index.md": PAGE}).build()


def reminder(page):
    return page.locator("p", has_text="Compare")


def test_guesses_come_back_as_text_and_are_not_counted(book, visit):
    page = visit(book.url(), width=360)
    page.get_by_label("Line A").focus()
    page.keyboard.press("Space")
    page.keyboard.press("Tab")
    page.keyboard.type("<b>4000</b>\n")
    for _ in range(2):
        expect(reminder(page)).to_have_text(
            "Compare your choice (Line A) with your number (<b>4000</b>)."
        )
        expect(page.get_by_label("Line A")).to_be_checked()
        expect(page.get_by_role("textbox", name="How heavy")).to_have_value("<b>4000</b>")
        expect(page.locator(".rb-progress")).to_contain_text("0 of 1 done")
        page.reload()
    page.get_by_role("radio").last.check()
    expect(reminder(page).locator("math")).to_have_text("y=2x")
    assert violations(page) == []

    clear(page, "this page")
    expect(reminder(page)).to_have_text("Compare your choice with your number.")
    expect(page.locator(".rb-guess :checked")).to_have_count(0)


def test_without_javascript(book, visit):
    page = visit(book.url(), java_script_enabled=False)
    expect(page.get_by_role("group", name="Your guess").get_by_role("radio")).to_have_count(2)
    expect(reminder(page)).to_have_text("Compare your choice with your number.")
    assert "[" not in page.locator("#guess").inner_text()


def test_a_quiz_finds_no_guess(book):
    blocks = within(content_of("index.md", Settings(book.root, book.root / "docs")))
    assert [str(block.answer) for block in blocks if isinstance(block, Exercise)] == ["2"]


def test_a_ticked_guess_is_a_fault(make_book):
    done = make_book({"docs/index.md": PAGE.replace("[ ]", "[x]")}).run("build")
    assert done.returncode != 0
    assert "docs/index.md:7: A guess has no key." in done.stderr
