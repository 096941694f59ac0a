"""The neutral book under residbook and under the stock tools, in turn."""

import os
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import books
from benchmarks.timing import Ratio, Site, in_turn, timed


def compare(
    ours: Path, with_zensical: Path, peers: Path, scratch: Path, rounds: int
) -> list[Ratio]:
    """The first three are the folders of three environments' programs."""

    def sites(pages: int) -> list[Site]:
        stock, plain, rb = books.STOCK_CONFIG, books.MATPLOTLIB_CODE, books.RESIDBOOK_CODE
        made, clean = [], ("--clean",)
        for name, program, config, code, flags in [
            ("stock MkDocs", peers / "mkdocs", stock, plain, ()),
            ("stock Zensical", peers / "zensical", stock, plain, ()),
            ("residbook, MkDocs", ours / "mkdocs", books.MKDOCS_CONFIG, rb, ()),
            ("residbook, Zensical", with_zensical / "zensical", books.ZENSICAL_CONFIG, rb, clean),
            ("residbook, MkDocs, plain blocks", ours / "mkdocs", books.MKDOCS_CONFIG, plain, ()),
        ]:
            folder = scratch / f"{name} {pages}"
            page = books.write_book(folder, config, code, pages)
            made.append(Site(name, program, folder, page, f"{page.stem}/index.html", flags))
        return made

    medians = partial(in_turn, rounds=rounds)

    def preview(site: Site) -> float:
        return 0 if "--clean" in site.flags else site.previews(rounds, books.PROSE_MARK)[0]

    small, large = sites(12), sites(120)
    for site in small:
        site.build()  # fills the machine's own caches: bytecode, fonts, disk
    print(f"| Seconds | {' | '.join(site.name for site in small)} |\n|{'---|' * 6}")
    cold = _row("Cold, 12 pages", medians(small, Site.cold))
    same = _row("No change", medians(small, Site.build))
    prose = _row("Prose edit", medians(small, lambda site: site.edited(books.PROSE_MARK)))
    code = _row("Code edit", medians(small, lambda site: site.edited(books.CODE_MARK)))
    shown = _row("Edit to preview", [preview(site) for site in small])
    _row("Cold, 120 pages", medians(large, Site.cold))
    _row("Edit to preview, 120 pages", [0, preview(large[1]), preview(large[2]), 0, 0])
    if Path("/proc/self/smaps_rollup").exists():
        for pages, among in ((12, small), (120, large)):
            peaks = " | ".join(f"{site.peak_megabytes():.0f}" for site in among)
            print(f"| Peak MB, {pages} pages | {peaks} |", flush=True)

    alone, with_numpy, with_figures = _floors(small[2], scratch, rounds)
    picture = small[2].folder / "docs/picture.svg"
    picture.write_text(books.PROSE_MARK, encoding="utf-8")
    no_page = preview(replace(small[2], page=picture, url=picture.name))

    def ratio(name: str, seconds: list[float], aim: int, floor: float, column: int = 2) -> Ratio:
        best = min((0, 1), key=seconds.__getitem__)
        return Ratio(name, seconds[column], small[best].name, seconds[best], aim, floor)

    return [
        ratio("Cold", cold, 4, with_numpy),
        ratio("No change", same, 1, alone),
        ratio("Prose edit", prose, 3, alone),
        ratio("Edit to preview", shown, 10, no_page),
        ratio("Code edit", code, 2, with_numpy),
        ratio("Cold, with authors' plain matplotlib blocks", cold, 2, with_figures, column=4),
    ]


def _floors(ours: Site, scratch: Path, rounds: int) -> tuple[float, float, float]:
    """MkDocs alone; then with a process that imports NumPy; or with one core's plain blocks."""
    folder, python = scratch / "bare", str(ours.program.with_name("python"))
    bare = Site("", ours.program, folder, books.write_bare_book(folder), "")
    shutil.copytree(ours.folder / "site/assets", folder / "bare/assets")
    share = 12 * books.BLOCKS_PER_PAGE // (os.cpu_count() or 1)

    def running(code: str) -> float:
        command = [python, "-c", f"{code}\nimport os; os._exit(0)"]
        return median(timed(command, folder) for _ in range(rounds))

    [alone] = in_turn([bare], Site.build, rounds)
    figures = running(books.script_of(books.MATPLOTLIB_CODE, share))
    return alone, alone + running("import numpy.random"), alone + figures


def _row(name: str, seconds: list[float]) -> list[float]:
    """A time of 0 was not measured."""
    peers, ours = seconds[:2], seconds[2:]

    def compared(own: float) -> str:
        return f"{own:.3g} ({', '.join(f'{peer / own:.1f}×' if peer else '–' for peer in peers)})"

    cells = [f"{peer:.3g}" if peer else "–" for peer in peers]
    cells += [compared(own) if own else "–" for own in ours]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return seconds
