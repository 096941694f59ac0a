import shutil
from pathlib import Path

import pytest

import residbook as rb
from residbook.document.known_strings import KnownStrings

DOCS = Path(__file__).parents[2] / "docs"
CSV = "who,hours,score\nAna,1,60\nBen,2,66\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RESIDBOOK_DOCS_DIR", raising=False)
    (tmp_path / "docs/data").mkdir(parents=True)

    def loading(**files):
        for extension, text in files.items():
            (tmp_path / f"docs/data/quiz.{extension}").write_text(text, encoding="utf-8")
        return rb.load("quiz")

    return loading


@pytest.mark.parametrize(
    ("name", "n", "intercept", "slope"),
    [
        ("penguins", 342, -5780.83, 49.6856),
        ("engel-food", 235, 147.476, 0.485178),
        ("global-temperature", 144, -15.4142, 0.00793335),
        ("co2", 60, -2797.56, 1.58511),
        ("olympic-100m", 30, 33.5406, -0.0118524),
        ("anscombe", 44, 3.00, 0.500),
        ("stopping-distance", 50, -17.5791, 3.93241),
        ("old-faithful", 272, 33.4744, 10.7296),
        ("stars", 47, 6.79347, -0.413304),
        ("fat-gain", 16, 3.50512, -0.00344149),
        ("study-hours", 6, 55.2, 4.8),
        ("test-scores", 5, 60.9, 4.7),
        ("sprint-times", 6, 9.828, -0.01514),
        ("used-cars", 6, 19.64, -0.2161),
        ("plant-growth", 8, -5.5, 4),
        ("deliveries", 8, 0.70, 0.392),
        ("influence-base", 8, 1.68, 1.24),
    ],
)
@pytest.mark.filterwarnings("error")
def test_the_books_data(monkeypatch, name, n, intercept, slope):
    monkeypatch.setenv("RESIDBOOK_DOCS_DIR", str(DOCS))
    data = rb.load(name)
    assert (data.fit().intercept, data.fit().slope) == pytest.approx((intercept, slope), rel=2e-3)
    assert data.n == n
    assert data.title and data.terms and (data.source or data.made_up)


def test_the_deliveries_typical_miss(monkeypatch):
    monkeypatch.setenv("RESIDBOOK_DOCS_DIR", str(DOCS))
    assert rb.load("deliveries").fit().s == pytest.approx(0.72, abs=0.005)


def test_a_description(load):
    about = "title: 2024\nmade_up: yes\nx: {column: SCORE, name: no, unit: '%'}\nlabel: who\n"
    data = load(csv=CSV, yml=about)
    assert (data.title, data.made_up, data.x_name, data.x_unit) == ("2024", True, "no", "%")
    assert (data.x.tolist(), data.y_name, data.labels) == ([60, 66], "hours", ("Ana", "Ben"))


def test_another_extension_and_no_description(load):
    assert load(TSV=CSV.replace(",", "\t")).y.tolist() == [60, 66]
    with pytest.raises(rb.ResidbookError, match=r"both quiz\.TSV and quiz\.csv"):
        load(csv=CSV)


def test_settling_the_decimal_mark(load):
    with pytest.raises(rb.ResidbookError, match=r'decimal: "," in docs.data.quiz\.yml'):
        load(csv="a;b\n1;1,250\n2;2,500\n")
    assert rb.load("quiz", decimal=".").y[0] == 1250
    assert load(yml='decimal: ","').y[0] == 1.25


@pytest.mark.parametrize(
    ("about", "message"),
    [
        ("titel: Quiz", "Did you mean “title”"),
        ("x:\n  units: cm", "under “x”.*Did you mean “unit”"),
        ("title: Quiz\nx:\n  unit: %", "line 3: this is not valid YAML"),
        ("- title", "expected lines such as"),
        ("title: [a]", "must be text"),
        ("made_up: perhaps", "true or false"),
        ("x:\n  column: weeks\n  name: age", r"no column “weeks”.*who, hours, score.*quiz\.yml"),
    ],
)
def test_faulty_descriptions(load, about, message):
    with pytest.raises(rb.ResidbookError, match=message):
        load(csv=CSV, yml=about)


def test_an_unknown_name(load):
    load(csv=CSV)
    with pytest.raises(rb.ResidbookError, match="Did you mean “quiz”"):
        rb.load("quizz")


@pytest.mark.parametrize(
    ("rows", "words", "message"),
    [
        ("bands,drop", "", "no column “hours”"),
        ("bands,drop", "x: {column: bands, name: rubber bands}\ny: drop", "now holds rubber bands"),
        ("hours (min),score", "", r"now holds study time \(min\)"),
        ("hours,score", "x: {column: hours, name: time spent, unit: hrs}\ny: score", None),
    ],
)
def test_data_on_another_subject_are_sent_to_my_data(tmp_path, monkeypatch, rows, words, message):
    shutil.copytree(DOCS / "data", folder := tmp_path / "data")
    (folder / "study-hours.csv").write_text(f"student,{rows}\nA,1,5\nB,2,7\nC,4,8\n")
    if words:
        (folder / "study-hours.yml").write_text(words)
    monkeypatch.setenv("RESIDBOOK_DOCS_DIR", str(tmp_path))
    if message:
        with pytest.raises(rb.ResidbookError, match=f"{message}.*docs/my-data"):
            rb.load("study-hours")
    else:
        assert rb.load("study-hours").n == 3


def test_a_replacement_may_leave_the_names_out(tmp_path, monkeypatch):
    shutil.copytree(DOCS / "data", tmp_path / "data")
    (tmp_path / "data/study-hours.csv").write_text("hours,score\n1,5\n2,7\n4,8\n")
    monkeypatch.setenv("RESIDBOOK_DOCS_DIR", str(tmp_path))
    with pytest.warns(UserWarning, match="no column “student”, so its rows have no names"):
        assert rb.load("study-hours").labels == ()


def test_pages_that_load_one_file_owe_nothing_to_each_other(tmp_path, monkeypatch):
    """A worker keeps the data set for its later pages."""
    monkeypatch.setenv("RESIDBOOK_DOCS_DIR", str(tmp_path))
    (folder := tmp_path / "data").mkdir()
    (folder / "stars.csv").write_text("*size*,mass\n1,2\n2,5\n3,5\n4,9\n", encoding="utf-8")
    for page in (KnownStrings(), KnownStrings()):
        with page.noting():
            wild = rb.load("stars").wild_rows
        assert "*size*" in page.words
        assert wild == []
        wild.append(0)
    (folder / "_stories.yml").write_text("stars: [age, mass]", encoding="utf-8")
    with pytest.raises(rb.ResidbookError, match="speak of age"):
        rb.load("stars")
