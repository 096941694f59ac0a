"""How a file in my-data reaches lessons, worksheets and keys."""

import re

import pytest

from residbook.document.blocks import within
from residbook.document.exercise import Exercise
from residbook.errors import ResidbookError
from residbook.site.book import Book
from residbook.site.page_content import content_of
from residbook.site.running.cache import job_key
from residbook.site.settings import Settings
from tests.support.books import CONFIG, ROOT, block
from tests.support.pages import words

ASK = "!!! ask\n    Id: same\n    Which?\n\n    Answer: {{ fit.slope }}\n\n"
LESSON = (
    "# Lesson\n\n"
    + block("import residbook as rb\nfit = rb.Dataset([0, 1], [0, 7]).fit()\nmine = 'kept'")
    + "<!--\n## Summary of an old draft\n-->\n\n"
    + "## Summary\n\nLesson slope {{ fit.slope }}, {{ mine }}.\n\n"
    + ASK
)
SECTION = (
    '## Ours { for="ap college" }\n\n'
    + block("mine = 'lost'\nrb.data_table(data)")
    + "Our slope {{ fit.slope }}.\n\n"
    + ASK
    + "<!-- On the worksheet -->\n\nOur task.\n\n!!! solution\n\n    Key {{ fit.intercept }}.\n"
)
OF_LESSON = "---\nlesson: lessons/a.md\n{}\n---\n\n# Sheet\n\nTheir task.\n"
FILES = {
    "docs/index.md": "# Home\n\n" + block("import residbook as rb\nrb.data_catalog()"),
    "docs/lessons/a.md": LESSON,
    "docs/sheets/a.md": OF_LESSON.format("worksheet: true"),
    "docs/sheets/a-key.md": OF_LESSON.format("key_to: a.md"),
    "docs/sheets/other.md": OF_LESSON.format("worksheet: true"),
    "docs/plans/a.md": OF_LESSON.format(""),
    "docs/with-my-data/a.md": SECTION,
    "docs/my-data/README.md": "# Put a file here",
}
CLASSES = {
    "docs/my-data/period-3.csv": "Note,Hours,Score\nZebedee ill,3,16\n,1,12\n,,9\n,2,14\n",
    "docs/my-data/Ms O'Neil {{ 5 }}.csv": "x,y\n1,8\n2,5\n3,2\n",
}


def article(book, name):
    return words(book.html(name).partition("<article")[2].partition("</article")[0])


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def built(make_book, request):
    config = CONFIG
    if request.param == "zensical":
        config = CONFIG.replace("markdown_extensions:\n", "markdown_extensions:\n  - residbook\n")
        config += re.search(r"exclude_docs:.*\n(  .*\n)+", (ROOT / "mkdocs.yml").read_text())[0]
    book = make_book(FILES | CLASSES | {"mkdocs.yml": config})
    done = book.run("build", program=request.param)
    assert done.returncode == 0, done.stderr
    book.log = done.stderr
    return book


def test_each_file_has_a_section_before_the_summary_with_names_of_its_own(built):
    found = re.findall(
        r"Ours: [^¶]*?(?= ?(?:¶|Table))|\w+ slope [^.]*", article(built, "lessons/a.html")
    )
    assert found == [
        *("Ours: Ms O'Neil {{ 5 }}", "Our slope −3", "Ours: Period 3", "Our slope 2"),
        "Lesson slope 7, kept",
    ]


def test_a_heading_keeps_its_attributes(built):
    assert built.html("lessons/a.html").count('data-for="ap college"') >= 1
    assert "for=" not in article(built, "lessons/a.html")


def test_the_lessons_question_keeps_its_id(built):
    ids = re.findall(r'class="rb-question" id="([^"]*)"', built.html("lessons/a.html"))
    assert (len(set(ids)), ids[-1]) == (3, "q-same")


def test_only_the_lessons_own_worksheet_gains_tasks_and_only_its_key_the_answers(built):
    assert re.findall(r"\w+ task|Key \d+", article(built, "sheets/a.html")) == [
        *("Their task", "Our task", "Our task")
    ]
    assert re.findall(r"Key \d+", article(built, "sheets/a-key.html")) == ["Key 11", "Key 10"]
    for page in ("lessons/a.html", "sheets/other.html", "plans/a.html"):
        assert "Our task" not in built.html(page)


def test_no_name_roster_order_or_source_is_published(built):
    files = built.snapshot()
    assert [name for name in files if "my-data" in name] == []
    assert [name for name in files if re.search(b"Zebedee|Put a file here", files[name])] == []
    [download] = [files[name] for name in files if name.endswith("period-3.csv")]
    assert download.decode("utf-8-sig").split() == ["Hours,Score", "1,12", "2,14", "3,16"]


def test_the_teacher_alone_hears_of_a_row_left_out_and_only_once(built):
    assert built.log.count("left out because a value is missing: line 4") == 1
    assert "left out" not in built.html("lessons/a.html")


def settings(book):
    return Settings(book.root, book.root / "docs")


def test_a_handout_has_the_sections_too(make_book):
    blocks = within(content_of("lessons/a.md", settings(make_book(FILES | CLASSES))))
    keys = [block.key.value for block in blocks if isinstance(block, Exercise)]
    assert keys == [-3, 2, 7]


def test_with_no_file_a_lesson_is_the_same_job(make_book):
    bare = make_book({"docs/lessons/a.md": LESSON})
    books = [Book(settings(each), print) for each in (bare, make_book(FILES))]
    assert len({job_key(b.job("lessons/a.md", b.tasks("lessons/a.md"))) for b in books}) == 1


@pytest.mark.parametrize(
    ("file", "right", "slip", "page"),
    [
        ("with-my-data/a.md", "Our slope {{ fit.slope }}", "{{ mine.x }}", "lessons/a.md"),
        ("with-my-data/a.md", "rb.data_table(data)", "rb.data_table(dat)", "lessons/a.md"),
        ("with-my-data/a.md", "    Answer: {{ fit.slope }}", "    Anser: 2", "lessons/a.md"),
        ("with-my-data/a.md", "Our task.", "Our {{ task.", "sheets/a.md"),
        ("lessons/a.md", "{{ mine }}.", "{{ data }}.", "lessons/a.md"),
        ("lessons/a.md", "mine = 'kept'", "mine = kept", "lessons/a.md"),
    ],
)
def test_a_fault_names_its_own_file_and_line(make_book, file, right, slip, page):
    source = FILES[f"docs/{file}"]
    book = make_book(FILES | CLASSES | {f"docs/{file}": source.replace(right, slip)})
    line = source.partition(right)[0].count("\n") + 1
    with pytest.raises(ResidbookError, match=f"^docs/{file}:{line}: "):
        content_of(page, settings(book))


def test_the_site_names_the_section_too(make_book):
    broken = {"docs/with-my-data/a.md": SECTION.replace("fit.intercept", "1 / (data.n - 3)")}
    done = make_book(FILES | CLASSES | broken).run("build")
    line = SECTION.count("\n")
    assert re.search(rf"docs/with-my-data/a.md:{line}: Zero.*With my-data/Ms O", done.stderr)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "Sleep,Height,Span\n7,60,61\n8,65,63\n6,70,72\n", "3 columns hold numbers"),
        ("a.csv", "x,y\n2,1\n2,2\n2,3\n", "Every x is the same"),
        ("a.csv", "x,y\n1,2\n2,2\n3,2\n", "Every y is the same"),
        ("a.csv", "x,y\n1,2\n2,3\n", "at least 3 points"),
        ("a.csv", "", ""),
        ("a.xls", b"\xd0\xcf\x11\xe0", "old XLS"),
    ],
)
def test_a_file_that_cannot_be_used_points_to_the_lab(make_book, name, content, cause):
    book = make_book(FILES | {f"docs/my-data/{name}": content})
    with pytest.raises(
        ResidbookError, match=rf"^docs.my-data.{name}: .*{cause}.*\n  Hint: .* lab\b"
    ):
        content_of("lessons/a.md", settings(book))


def test_a_section_that_is_not_utf8_is_refused(make_book):
    files = FILES | CLASSES | {"docs/with-my-data/a.md": "## Ours\n\n“Café”".encode("cp1252")}
    assert "with-my-data/a.md:3: This file is not UTF-8" in make_book(files).run("build").stderr
