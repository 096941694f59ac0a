"""Faults under Zensical, which empties the site before it runs any of our code."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from logging import DEBUG
from pathlib import Path
from typing import Any

from residbook.site.book import Book
from residbook.site.config_faults import ConfigFile
from residbook.site.conflicts import conflicts
from residbook.site.fault import FAULT, NOTE, WARNING, Finding, name_from
from residbook.site.links import LinkRules
from residbook.site.page.attachments import THEME
from residbook.site.report import as_text, stopped
from residbook.site.settings import CACHE, NOT_PAGES


class Ending:
    """Reports a build's faults; keeps a copy of a good site, and puts it back after a bad one."""

    def __init__(self, root: Path, site: Path, tell: Callable[[str], None]) -> None:
        toml = root / "zensical.toml"
        self.file = ConfigFile(toml if toml.is_file() else root / "mkdocs.yml")
        self._site, self._tell = site, tell
        self.book: Book | None = None
        self._kept = root / CACHE / "last-site"

    def follow(
        self, book: Book, config: Mapping[str, Any], slips: list[Finding], *, own_theme: bool
    ) -> None:
        self.book, self._config, self._slips, self.own_theme = book, config, slips, own_theme

    def finish(self) -> None:
        if "serve" in sys.argv:
            return  # each page has shown its own
        # An error of Zensical's own leaves `last_value`.
        good = self.book and self._report(self.book) and not hasattr(sys, "last_value")
        with suppress(OSError):
            self._keep() if good else self._put_back()
        if not good:
            os._exit(1)

    def _report(self, book: Book) -> bool:
        """False if the build must stop."""
        config, checks = self._config, self._config.get("validation", {})
        folders = [book.settings.docs, *(Path(each) / "assets" for each in config["theme_dirs"])]
        files = {name_from(folders[0], file) for file in folders[0].rglob("*") if file.is_file()}
        files = {file for file in files if not file.startswith(NOT_PAGES)}
        files |= {name_from(top.parent, file) for top in folders[1:] for file in top.rglob("*.*")}
        levels = (checks.get(kind, True) for kind in ("invalid_links", "invalid_link_anchors"))
        for_files, for_anchors = (WARNING if checked else DEBUG for checked in levels)
        rules = LinkRules(for_files, for_anchors, checks.get("absolute_links_relative_to_docs"))
        others = [each for page in book.records for each in book.dead_links(page, files, rules)]
        others += self.file.theme_faults(config["theme"], files) if self.own_theme else ()
        others += [*self.file.faults(), *conflicts(book.settings.docs, book.settings.root)]
        others += conflicts(THEME, book.settings.root)
        strict = config.get("strict") or {"--strict", "-s", "-cs", "-sc"} & {*sys.argv}
        found = book.findings([*self._slips, *others], stopping := WARNING if strict else FAULT)
        for note in (each for each in found if each.level == NOTE):
            self._tell(str(note))
        grave = [each for each in found if each.level > NOTE]
        stops = any(each.level >= stopping for each in grave)
        if grave:
            self._tell(stopped(grave) if stops else as_text(grave))
        return not stops

    def _keep(self) -> None:
        partial = self._kept.with_suffix(".partial")
        for folder in (self._kept, partial):
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self._site, partial, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        (self._kept.parent / ".gitignore").write_bytes(b"*\n")
        partial.rename(self._kept)

    def _put_back(self) -> None:
        """With none to put back, the site is left empty, so that no faulty page is published."""
        for entry in self._site.glob("[!.]*"):
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        shutil.copytree(self._kept, self._site, symlinks=True, dirs_exist_ok=True)
