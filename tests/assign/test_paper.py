"""Printing from the browser: a quiz in versions, accommodations, a unit test, and handouts."""

import io
import math
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.assign.setting import FILES
from tests.homework.setting import assert_usable, check, go_back, show_key
from tests.homework.test_handouts import printed

CELLS = """(table) => [...table.tBodies[0].rows[0].cells]
  .map((cell) => [cell.matches(":empty"), cell.getBoundingClientRect().width])"""


def quiz(book, visit, items):
    page = visit(f"{book.url('teachers/assign.html')}#title=Friday&do={items}&v=1")
    page.get_by_role("button", name="Print a quiz").click()
    expect(page.locator(".rb-view")).to_contain_text("pool that students can practice on")
    return page


def handout(book, visit, name):
    page = visit(book.url(name))
    page.get_by_role("button", name="Print a handout", include_hidden=True).dispatch_event("click")
    expect(page.locator(".rb-handout")).to_be_visible()
    return page


def type_sizes(page):
    """In points, for each run of text that has a word or a number of two digits."""
    sizes = {}

    def note(text, outer, inner, font, size):
        if re.search(r"[a-z]{3}|\d\d", text):
            scale = math.hypot(*outer[2:4]) * math.hypot(*inner[2:4])
            sizes[text] = min(sizes.get(text, 99), round(size * scale, 1))

    for sheet in PdfReader(io.BytesIO(page.pdf())).pages:
        sheet.extract_text(visitor_text=note)
    return sizes


def doubled(text):
    return [int(number) for number in re.findall(r"Double (\d+)", text)]


def test_a_quiz_has_versions_with_points_and_keys_that_print_apart(book, visit):
    page = quiz(book, visit, "lessons/first:double*2,:bus")
    a, b = printed(page)
    page.get_by_label("Keys").check()
    key_a, key_b = printed(page)
    assert a.startswith("Friday, version A Name Date 4 points in all.")
    assert "Question 3 (2 points)" in b
    assert len({*doubled(a), *doubled(b)}) == 4
    for letter, sheet, key in (("A", a, key_a), ("B", b, key_b)):
        first, second = doubled(sheet)
        assert key == (
            f"Key to Friday, version {letter} Q1 (1 point). {2 * first}"
            f" Q2 (1 point). {2 * second} Q3 (2 points). 3 minutes"
        )
    expect(page.locator(".rb-view")).to_contain_text("Question 3 cannot be different")
    assert_usable(page)

    later = quiz(book, visit, "lessons/first:double*2,:bus")
    later.get_by_label("Starting at").select_option("B")
    again, retake = printed(later)
    assert again == b
    assert not {*doubled(retake)} & {*doubled(a), *doubled(b)}


def test_a_quiz_does_not_tell_one_story_twice(make_book, visit):
    ask = "!!! ask\n    Id: {}\n    Vary: n from 11 to 18\n\n    A class has {{{{ n }}}} desks. {}"
    names = ["first", "second", "third"]
    asks = [
        ask.format(name, f"Count them a {name} time.\n\n    Answer: {{{{ n }}}}\n")
        for name in names
    ]
    book = make_book(FILES | {"docs/desks.md": "# Desks\n\n" + "\n".join(asks)}).build()
    page = quiz(book, visit, "desks:first*2,:second,:third")
    page.get_by_label("Versions").select_option("3")
    sheets = page.locator(".rb-sheet-of-paper").all_inner_texts()
    told = [re.findall(r"has (\d+) desks", sheet) for sheet in sheets]
    assert [len(set(stories)) for stories in told] == [4, 4, 4]
    assert len({story for stories in told for story in stories[:2]}) == 6


def test_no_keys_where_solutions_are_hidden(hidden_book, visit):
    page = quiz(hidden_book, visit, "lessons/first:double,:above")
    expect(page.locator(".rb-choose")).to_have_text(["Large print"])
    assert [sheet[:17] for sheet in printed(page)] == ["Friday, version A", "Friday, version B"]


def test_one_fewer_wrong_choice_has_its_own_key(book, visit):
    page = quiz(book, visit, "lessons/first:above,lessons/second:primes")
    page.get_by_label("Versions").select_option("1")
    for choices, title in ((7, "version A Name"), (5, "version A (form 2) Name")):
        [sheet] = printed(page)
        page.get_by_label("Worked solutions").check()
        [key] = printed(page)
        page.get_by_label("Keys").uncheck()
        letters = {word: letter for letter, word in re.findall(r"([A-D])\. (\w+)", sheet)}
        assert title in sheet
        assert "".join(letters.values()) == {7: "ABCABCD", 5: "ABABC"}[choices]
        assert f"{letters['underestimates']}: underestimates" in key
        assert ", ".join(sorted(letters[word] for word in ("two", "three"))) + ": t" in key
        assert ("is exact" in key) == ("is exact" in sheet)
        page.get_by_label("One fewer wrong choice").check()


@pytest.mark.parametrize("is_key", [False, True])
def test_large_print_is_18_points_with_the_same_numbers(book, visit, is_key):
    page = quiz(
        book, visit, "lessons/first:double,lessons/second:residual-table,:read-residual-plot"
    )
    page.get_by_label("Worked solutions").set_checked(is_key)
    before = page.locator(".rb-view").text_content()
    assert min(type_sizes(page).values()) < 11
    page.get_by_label("Large print").check()
    assert page.locator(".rb-view").text_content() == before
    assert {text: size for text, size in type_sizes(page).items() if size < 18} == {}


@pytest.mark.parametrize("name", ["teachers/tests/ap", "teachers/worksheets/residual-plots"])
def test_the_course_in_large_print(real_book, visit, name):
    is_test = "tests" in name
    page = (
        handout(real_book, visit, f"{name}.html")
        if is_test
        else visit(real_book.url(f"{name}.html"))
    )
    page.get_by_label("Large print").check()
    sizes = type_sizes(page)
    assert len(sizes) > 30
    assert {text: size for text, size in sizes.items() if size < 18} == {}


def test_the_browsers_own_print_gives_the_students_copy_of_a_test(book, visit):
    page = visit(book.url("teachers/test.html"))
    check(page, "sum", "4321")
    page.wait_for_load_state("networkidle")
    [sheet] = printed(page)
    assert sheet.startswith("Unit test Name Date Circle one letter.")
    assert re.findall(r"([A-C])\. (?:below|above|on the line)", sheet) == ["A", "B", "C"]
    assert not any(words in sheet for words in ("Wombats", "teacher", "4321"))
    expect(page.get_by_text("Wombats")).to_be_visible()
    expect(page.locator("#q-sum").get_by_role("textbox")).to_have_value("4321")


def test_a_lessons_heading_does_not_give_an_answer_away(book, visit):
    page = handout(book, visit, "lessons/first.html")
    sheets = " ".join(printed(page))
    show_key(page)
    sheets += " ".join(printed(page))
    assert "A point is above the line." in sheets
    assert "Above means under" not in sheets


def test_figures_keep_their_labels_after_a_handout(real_book, visit):
    page = handout(real_book, visit, "lessons/residuals.html")
    go_back(page)
    expect(page.get_by_text("Figure 1.", exact=True)).to_be_visible()


@pytest.mark.parametrize("name", ["teachers/tests/ap", "lessons/residual-plots"])
def test_no_label_or_choice_is_stranded_and_no_sheet_is_blank(real_book, visit, name):
    for sheet in printed(handout(real_book, visit, f"{name}.html")):
        assert sheet
        assert not re.search(r"Question \d+( \(\d+ points?\))?$", sheet)
        assert not re.match(r"[B-E]\. ", sheet)


@pytest.mark.parametrize("name", ["residuals", "which-line-is-better"])
def test_a_worksheets_cells_to_fill_in_are_as_wide_as_any(real_book, visit, name):
    page = visit(real_book.url(f"teachers/worksheets/{name}.html"), width=695)
    page.emulate_media(media="print")
    cells = page.locator(".rb-table-blank table").first.evaluate(CELLS)
    given, blank = ([width for is_empty, width in cells if is_empty == kind] for kind in (0, 1))
    assert min(blank) > max(given) - 2
