"""A page of questions prints as a handout, with nothing but a browser."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.homework.setting import another, assert_usable, check, go_back, results_shown, show_key
from tests.support.books import block


def printed(page):
    sheets = PdfReader(io.BytesIO(page.pdf())).pages
    return [" ".join(sheet.extract_text().replace("ﬁ", "fi").split()) for sheet in sheets]


def test_a_version_and_its_key(homework, visit):
    page = visit(homework.url("set/week.html"), width=360)
    check(page, "bus", "4321")
    page.locator("#q-bus summary", has_text="Worked solution").click()
    another(page, 2)
    third = another(page, 3)
    page.get_by_role("button", name="Print a handout").click()
    page.get_by_label("Version").select_option(label="3")
    sheet = " ".join(printed(page))
    for words in ("& more, version 3", "Name", "Show your work.", f"Double {third}.", "(2 points)"):
        assert words in sheet
    for words in (
        "4321",
        "Ocelots",
        "Quolls",
        "Tapirs",
        "Actual goes",
        "Check",
        "Print",
        "Hand in",
    ):
        assert words not in sheet
    assert "(a) (1.5 points) Find the residual." in sheet
    [letter] = re.findall(r"([ABC])\. underestimates", sheet)

    page.get_by_label("The page's other text").uncheck()
    sheets = printed(page)
    show_key(page)
    [key] = printed(page)
    assert "Show your work." not in sheets[0]
    assert "Numbers" in sheets[0]
    assert key.startswith("Key to Week 1")
    answers = f"Q1. 3 minutes Q2. {letter}: underestimates Q3. {2 * third} Q4(a). −12 Q4(b). Tapirs"
    assert answers in key
    assert "Ocelots" not in key
    page.get_by_label("Worked solutions").check()
    page.get_by_label("The page's other text").check()
    key = " ".join(printed(page))
    assert [(w in sheet, w in key) for w in ("Ocelots", "Quolls")] == [(False, True)] * 2
    assert_usable(page)
    page.get_by_role("button", name="Back to the page").click()
    expect(page.locator("#q-bus").get_by_role("textbox")).to_have_value("4321")
    assert results_shown(page)[1] == "not answered (answer opened)"


def test_no_key_where_solutions_are_hidden(hidden_homework, visit):
    page = visit(hidden_homework.url("set/week.html"))
    page.get_by_role("button", name="Print a handout").click()
    expect(page.locator(".rb-choose")).to_have_text(["The page's other text", "Large print"])
    sheet = " ".join(printed(page))
    assert sheet.count("Answer:") == 3
    assert "Your answer" not in sheet
    assert re.search(r"[ABC]\. is exact", sheet)


def test_questions_in_tabs_and_closed_boxes_beside_an_applet(make_book, visit):
    def inside(header, words):
        return f"{header}\n\n    !!! ask\n        {words}\n\n        Answer: 1\n\n"

    applet = "import residbook as rb\nrb.line_applet(rb.Dataset([1, 2, 3, 4], [2, 5, 4, 8]))"
    boxes = inside('=== "One"', "Emus?") + inside('=== "Two"', "Yaks?") + inside("??? tip", "Gnus?")
    book = make_book({"docs/index.md": f"# Page\n\n{block(applet)}{boxes}"}).build()
    page = visit(book.url())
    page.get_by_role("button", name="Print a handout").click()
    expect(page.get_by_label("Version")).to_have_count(0)
    expect(page.locator(".rb-handout .rb-question:visible")).to_have_count(3)
    expect(page.locator("article figure:visible")).to_have_count(1)
    expect(page.get_by_role("button", name="Reset")).to_have_count(0)
    assert re.findall(r"\w+\?", " ".join(printed(page))) == ["Emus?", "Yaks?", "Gnus?"]
    page.get_by_role("button", name="Back to the page").click()
    expect(page.get_by_text("Emus?")).to_be_visible()


def test_a_table_and_a_plot_are_handed_in_and_printed_empty(make_book, visit):
    code = """
        import residbook as rb
        line = rb.Dataset([1, 2, 3], [73, 71, 79]).line(intercept=70, slope=2)
        rb.ask.residual_table(line)
        rb.ask.draw_residual_plot(line)
    """
    page = visit(make_book({"docs/index.md": "# Page\n\n" + block(code)}).build().url())
    cells = page.locator("[data-kind=table]").get_by_role("textbox")
    cells.nth(0).fill("72")
    cells.nth(1).fill("-1")
    assert results_shown(page)[0] == "“72; -1” (not checked)"
    cells.nth(1).press("Enter")
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator(".rb-view")).to_contain_text(
        "after 1 tryOn a wrong try: The subtraction is reversed."
    )
    go_back(page)

    page.get_by_role("button", name="Print a handout").click()
    sheet, _ = " ".join(printed(page)).split("Question 2")
    expect(page.locator(".rb-handout input")).to_have_count(0)
    show_key(page)
    key = " ".join(printed(page))
    assert [number in sheet for number in ("79", "72", "76")] == [True, False, False]
    assert all(number in key for number in ("72", "76", "Q1.", "Q2"))
    expect(page.locator(".rb-handout input")).to_have_count(0)
