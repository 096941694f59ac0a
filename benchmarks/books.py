"""One neutral book, as each tool's authors would write it: four fits and figures a page."""

from pathlib import Path

BLOCKS_PER_PAGE = 4
PROSE_MARK, CODE_MARK = "omega", "run0"

_OPENING = f"""# Lesson PAGE

This {PROSE_MARK} lesson fits a straight line to a small sample and looks at what is
left over. A residual is the observed value minus the fitted value.

$$
e_i = y_i - (b_0 + b_1 x_i)
$$
"""
_SECTION = """
## Sample {block}

We draw thirty points, fit them by least squares and plot the residuals. If the
line is adequate, the points scatter around zero with no visible pattern.

```python exec="on"
import numpy as np
rng = np.random.default_rng({seed})
x = rng.uniform(0, 10, 30)
y = 1 + 2 * x + rng.normal(0, 1, 30)
{code}```
"""
_TABLE = (
    f'print(f"| term | {CODE_MARK} |' + r'\n|---|---|\n| b0 | {b0:.3f} |\n| b1 | {b1:.3f} |\n")'
)
RESIDBOOK_CODE = f"""import residbook as rb
fit = rb.Dataset(x, y).fit()
b0, b1 = fit.intercept, fit.slope
{_TABLE}
rb.residual_plot(fit)
"""
MATPLOTLIB_CODE = f"""import io
import matplotlib
from matplotlib.figure import Figure
matplotlib.rcParams["svg.fonttype"] = "none"
b1, b0 = np.polyfit(x, y, 1)
{_TABLE}
fig = Figure(figsize=(5, 3))
ax = fig.subplots()
ax.scatter(x, y - b0 - b1 * x)
ax.axhline(0, color="gray")
ax.set(xlabel="x", ylabel="residual")
buf = io.StringIO()
fig.savefig(buf, format="svg", metadata={{"Date": None}})
print("<div><svg" + buf.getvalue().split("<svg", 1)[1] + "</div>")
"""

STOCK_CONFIG = """site_name: Neutral book
theme: {name: material, font: false}
plugins: [search, {markdown-exec: {languages: [python]}}]
markdown_extensions: [tables, pymdownx.superfences, {pymdownx.arithmatex: {generic: true}}]
"""
MKDOCS_CONFIG = """site_name: Neutral book
theme: {name: residbook}
plugins: [search, markdown-exec, residbook]
markdown_extensions: [tables, pymdownx.superfences]
"""
ZENSICAL_CONFIG = """site_name: Neutral book
theme: {name: residbook}
plugins: [search]
markdown_extensions: [tables, pymdownx.superfences, residbook]
"""

BARE_CONFIG = STOCK_CONFIG.replace(
    "{name: material, font: false}", "{name: null, custom_dir: bare}"
)


def write_bare_book(folder: Path) -> Path:
    """The least that MkDocs can be asked to do: the same pages, with no code and no layout."""
    page = write_book(folder, BARE_CONFIG, code="", pages=12, blocks=0)
    (folder / "bare").mkdir()
    (folder / "bare/main.html").write_text("{{ page.content }}", encoding="utf-8")
    return page


def script_of(code: str, blocks: int) -> str:
    """So many of the book's blocks, for Python alone."""
    section = _SECTION.format(block=1, seed=1, code=code)
    return blocks * section.split("```")[1].partition("\n")[2]


def write_book(
    folder: Path, config: str, code: str, pages: int, blocks: int = BLOCKS_PER_PAGE
) -> Path:
    """Write the book, and return the page that the benchmark edits."""
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text(config, encoding="utf-8")
    (folder / "docs/index.md").write_text("# Neutral book\n", encoding="utf-8")
    for page in range(1, pages + 1):
        text = _OPENING.replace("PAGE", str(page)) + "".join(
            _SECTION.format(block=block, seed=100 * page + block, code=code)
            for block in range(1, blocks + 1)
        )
        (folder / f"docs/p{page:03d}.md").write_text(text, encoding="utf-8")
    return folder / "docs/p006.md"
