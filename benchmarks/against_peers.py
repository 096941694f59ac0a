"""The neutral book under residbook and under the stock tools, in turn."""

import os
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import books
from benchmarks.timing import Ratio, Site, in_turn, timed


class Timings(NamedTuple):
    seconds: list[float]
    floors: list[float]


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

    def preview(site: Site) -> float:
        return 0 if "--clean" in site.flags else site.previews(rounds, books.PROSE_MARK)[0]

    small, large = sites(12), sites(120)
    for site in small:
        site.build()  # fills the machine's own caches: bytecode, fonts, disk
    bare = Site("", ours / "mkdocs", scratch / "bare", books.write_bare_book(scratch / "bare"), "")
    shutil.copytree(small[2].folder / "site/assets", bare.folder / "bare/assets")

    def running(code: str) -> float:
        return timed([str(ours / "python"), "-c", f"{code}\nimport os; os._exit(0)"], scratch)

    def with_floor(name: str, measure: Callable[[Site], float], *scripts: str) -> Timings:
        """The floors are MkDocs alone, and then each script. They take their turns too."""
        runs = []
        for _ in range(2 * rounds + 1):
            builds, alone = [measure(site) for site in small], bare.build()
            runs.append([*builds, alone, *(alone + running(script) for script in scripts)])
        seconds = [median(column) for column in zip(*runs, strict=True)]
        return Timings(_row(name, seconds[: len(small)]), floors=seconds[len(small) :])

    share = 12 * books.BLOCKS_PER_PAGE // (os.cpu_count() or 1)
    numpy, figures = "import numpy.random", books.script_of(books.MATPLOTLIB_CODE, share)
    print(f"| Seconds | {' | '.join(site.name for site in small)} |\n|{'---|' * 6}")
    cold = with_floor("Cold, 12 pages", Site.cold, numpy, figures)
    same = with_floor("No change", Site.build)
    prose = with_floor("Prose edit", lambda site: site.edited(books.PROSE_MARK))
    code = with_floor("Code edit", lambda site: site.edited(books.CODE_MARK), numpy)
    shown = _row("Edit to preview", [preview(site) for site in small])
    _row("Cold, 120 pages", in_turn(large, Site.cold, rounds))
    _row("Edit to preview, 120 pages", [0, preview(large[1]), preview(large[2]), 0, 0])
    if Path("/proc/self/smaps_rollup").exists():
        for pages, among in ((12, small), (120, large)):
            peaks = " | ".join(f"{site.peak_megabytes():.0f}" for site in among)
            print(f"| Peak MB, {pages} pages | {peaks} |", flush=True)

    picture = small[2].folder / "docs/picture.svg"
    picture.write_text(books.PROSE_MARK, encoding="utf-8")
    no_page = preview(replace(small[2], page=picture, url=picture.name))

    def ratio(name: str, seconds: list[float], aim: int, floor: float, column: int = 2) -> Ratio:
        best = min((0, 1), key=seconds.__getitem__)
        return Ratio(name, seconds[column], small[best].name, seconds[best], aim, floor)

    plain = "Cold, with authors' plain matplotlib blocks"
    return [
        ratio("Cold", cold.seconds, 4, cold.floors[1]),
        ratio("No change", same.seconds, 1, same.floors[0]),
        ratio("Prose edit", prose.seconds, 3, prose.floors[0]),
        ratio("Edit to preview", shown, 10, no_page),
        ratio("Code edit", code.seconds, 2, code.floors[1]),
        ratio(plain, cold.seconds, 2, cold.floors[2], column=4),
    ]


def _row(name: str, seconds: list[float]) -> list[float]:
    """A time of 0 was not measured."""
    peers, ours = seconds[:2], seconds[2:]

    def compared(own: float) -> str:
        return f"{own:.3g} ({', '.join(f'{peer / own:.1f}×' if peer else '–' for peer in peers)})"

    cells = [f"{peer:.3g}" if peer else "–" for peer in peers]
    cells += [compared(own) if own else "–" for own in ours]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return seconds
