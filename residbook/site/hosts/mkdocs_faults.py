"""Faults under MkDocs: one report for a build, and on the page in the preview.

Run as a program, it reports a mkdocs.yml that MkDocs refuses before it has loaded any plugin.
"""

from __future__ import annotations

import logging
import re
import shutil
from collections.abc import Callable, Iterator
from itertools import chain
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.config import load_config
from mkdocs.exceptions import Abort, PluginError

from residbook.errors import choices_hint
from residbook.site import github
from residbook.site.config_faults import ConfigFile
from residbook.site.conflicts import conflicts
from residbook.site.contents import listed_pages
from residbook.site.fault import FAULT, NOTE, WARNING, Finding
from residbook.site.links import LinkRules
from residbook.site.page.attachments import THEME
from residbook.site.report import as_html, as_text, counted, stopped

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.livereload import LiveReloadServer
    from mkdocs.structure.files import Files

    from residbook.site.book import Book

log = logging.getLogger("mkdocs.plugins.residbook")
_STOPPED = """\
<!doctype html><html lang="en"><meta charset="utf-8"><title>The book has a fault</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font:1.1rem/1.4 sans-serif;max-width:50rem;margin:2rem auto;padding:0 1rem">
<h1>The book has a fault</h1>{}<p>Mend it and save the file. This page will then reload.</p></body>
"""


class Faults:
    """Those of one build."""

    def __init__(self, book: Book, config: MkDocsConfig, slips: list[Finding]) -> None:
        self._book, self._config = book, config
        self._file = ConfigFile(Path(config.config_file_path))
        self._added: dict[str, list[Finding]] = {}
        self._on_page: dict[str, list[Finding]] = {}
        links, nav = config.validation.links, config.validation.nav
        self._rules = LinkRules(links.not_found, links.anchors, links.absolute_links < 0)
        self._nav_level = nav.not_found
        links.not_found = links.anchors = nav.not_found = logging.DEBUG  # we say it, with a line
        self._in_settings = [*slips, *self._slips(), *conflicts(THEME, book.settings.root)]
        self._in_config = self._in_settings

    def _slips(self) -> Iterator[Finding]:
        for title in re.findall(r"\{\{.*?\}\}", str(self._config.nav)):
            hint = "List the page without a title, and put the value in its # heading."
            yield self._file.at(title, "A title in nav cannot hold a {{ }} value.", hint)
        known = [key for key in self._config if hasattr(type(self._config), key)]
        for key in self._config.keys() - {*known}:
            hint = choices_hint(str(key), known).partition("The choices")[0].strip()
            yield self._file.at(f"{key}:", f"There is no setting “{key}”.", hint, WARNING)

    def add(self, page: str, finding: Finding) -> None:
        self._added.setdefault(page, []).append(finding)

    def report(self, files: Files, *, own_theme: bool, previewing: bool) -> None:
        """Once every page has been converted. It stops a build that is no preview, if it must."""
        names, config = set(files.src_uris), self._config
        listed = list(listed_pages(config.nav))
        self._in_config = [
            *self._in_settings,
            *self._file.nav_faults(listed, names, self._nav_level),
            *conflicts(self._book.settings.docs, self._book.settings.root),
        ]
        self._in_config += self._file.theme_faults(config.theme, names) if own_theme else ()
        published = (file.src_uri for file in files.documentation_pages())  # not drafts
        self._on_page = dict(self._added)
        for page in self._book.records.keys() & set(published):
            dead = self._book.dead_links(page, names, self._rules)
            self._on_page[page] = self._added.get(page, []) + dead
        stopping = WARNING if config.strict else FAULT
        found = self._book.findings(chain(self._in_config, *self._on_page.values()), stopping)
        for note in (each for each in found if each.level == NOTE):
            log.info("%s", note)
        if grave := [each for each in found if each.level > NOTE]:
            level, text = max(each.level for each in grave), as_text(grave)
            if level >= stopping and not previewing:
                raise PluginError(stopped(grave))
            log.log(level, "%s.\n\n%s", counted(grave), text)

    def above(self, page: str) -> str:
        """For the preview. A page's own faults have already taken its place."""
        found = [*self._in_config, *self._on_page.get(page, [])]
        return as_html(each for each in found if each.level > NOTE)


def keep_answering(server: LiveReloadServer, config_file: str) -> None:
    """After a rebuild that fails, MkDocs would hold every request. Each page shows why instead."""
    build, site = server.builder, Path(server.root)
    stand_in = site / ".stopped"  # MkDocs leaves a name with a dot when it empties the site
    pages = {Path("index.html")}

    def rebuild() -> None:
        if server.root == str(site):
            pages.update(page.relative_to(site) for page in site.rglob("*.html"))
        found = _failure_of(build, Path(config_file))
        shutil.rmtree(stand_in, ignore_errors=True)
        for page in pages if found else ():
            (stand_in / page).parent.mkdir(parents=True, exist_ok=True)
            (stand_in / page).write_text(_STOPPED.format(as_html(found)), encoding="utf-8")
        server.root = str(stand_in if found else site)
        if found:
            log.error("%s", as_text(found))

    server.builder = rebuild


def _failure_of(attempt: Callable[[], object], config_file: Path) -> list[Finding]:
    """MkDocs tells some causes only to its log."""
    heard = BufferingHandler(capacity=10**6)
    heard.setLevel(logging.WARNING)
    logging.getLogger("mkdocs").addHandler(heard)
    try:
        attempt()
    except (Exception, SystemExit) as error:
        logged = (
            [record.getMessage() for record in heard.buffer] if isinstance(error, Abort) else []
        )
        return [_in_our_words(each, ConfigFile(config_file)) for each in logged or [str(error)]]
    finally:
        logging.getLogger("mkdocs").removeHandler(heard)
    return []


def _in_our_words(message: str, file: ConfigFile) -> Finding:
    if "parsing the configuration file" in message:
        return next(file.faults(), file.at_line(0, message))
    if setting := re.fullmatch(r"Config value '(.*?)': (.*)", message, re.DOTALL):
        named = re.search(r"option '(.*?)'|\"(.*?)\" plugin|extension '(.*?)'", setting[2])
        words = named[named.lastindex or 0] if named else f"{setting[1]}:"
        return file.at(words, f"{setting[1]}: {setting[2].strip()}")
    return file.at_line(0, message)


if __name__ == "__main__":
    refused = _failure_of(lambda: load_config("mkdocs.yml", strict=True), Path("mkdocs.yml"))
    github.announce(github.for_the_public(refused, ()), Path.cwd())
