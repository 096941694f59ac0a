"""A question beyond the course counts in progress, Hand in and the report only once it is done."""

from playwright.sync_api import expect

from tests.homework.setting import check, downloaded, hand_in, paste, results_shown, rows_of

LESSON = "lessons/long.html"


def test_progress_and_hand_in(algebra_book, visit):
    page = visit(algebra_book.url(LESSON))
    line = page.locator(".rb-progress")
    check(page, "common", "2")
    expect(line).to_contain_text("1 of 1 done")
    assert results_shown(page) == ["right on try 1"]
    page.goto(algebra_book.url())
    expect(page.locator(".rb-pages")).to_contain_text("1 of 1 done")
    page.goto(algebra_book.url(LESSON) + "#q-deep")
    check(page, "deep", "2")
    expect(line).to_contain_text("2 of 2 done")
    assert results_shown(page) == ["right on try 1"] * 2
    page.select_option(".rb-course select", "ap")
    expect(line).to_contain_text("2 of 3 done")
    page.goto(algebra_book.url())
    expect(page.locator(".rb-pages")).to_contain_text("2 of 3 done")


def slip(visit, book, name, course):
    page = visit(book.url(LESSON) + f"?course={course}")
    check(page, "common", "2")
    return hand_in(page, name)


def test_the_report_goes_by_the_teachers_course_or_else_the_students(
    open_book, algebra_book, visit
):
    slips = f"{slip(visit, open_book, 'Al', 'algebra-1')}\n{slip(visit, open_book, 'Bo', 'ap')}"
    for book, possible in ((algebra_book, ["1", "1"]), (open_book, ["1", "3"])):
        page = visit(book.url("teachers/index.html"))
        paste(page, slips)
        header, *rows = downloaded(page)
        assert [row[header.index("Points possible")] for row in rows] == possible
        assert rows[0][-3:] == ["right on try 1", "beyond the course", "beyond the course"]
    answered = [(row[1], row[2], row[-1]) for row in rows_of(page, "Who did what")]
    assert answered == [("1 of 1", "1 of 1", ""), ("1 of 3", "1", "2, 3")]


def test_a_handout_has_every_sitting_and_nothing_folded(algebra_book, visit):
    page = visit(algebra_book.url(LESSON))
    page.get_by_role("button", name="Print a handout").click()
    page.get_by_label("The page's other text").check()
    text = page.inner_text(".rb-handout")
    page.get_by_label("Key", exact=True).click()
    page.get_by_role("button", name="Show the key anyway").click()
    text += page.inner_text(".rb-handout")
    assert [word for word in ("common", "Late words", "Q1.") if word not in text] == []
    assert [word for word in ("boxed", "deep", "Q2.", "Log", "For AP") if word in text] == []
