"""The MkDocs plugin: wires the extension in, starts pages early and adds the assets."""

from __future__ import annotations

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.config import config_options, load_config
from mkdocs.config.base import Config
from mkdocs.exceptions import Abort, ConfigurationError, PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel, get_files
from mkdocs.utils import CountHandler, get_relative_url

from residbook.document.display import ASSETS, ATTACHMENTS
from residbook.errors import ResidbookError
from residbook.site.book import Book, shared_pool
from residbook.site.config_faults import ConfigFile
from residbook.site.contents import Edition, arranged, dropped_pages, lessons_in_order, listed_pages
from residbook.site.courses import COURSES
from residbook.site.dialect import packed
from residbook.site.disk import disk_trouble
from residbook.site.fault import Finding, LessonFault
from residbook.site.garbage import search_seldom
from residbook.site.hosts.mkdocs_faults import Faults, keep_answering
from residbook.site.hosts.mkdocs_pages import Conversions
from residbook.site.hosts.mkdocs_templates import (
    PAGES_PLUGIN,
    has_only_our_parts,
    quicken_templates,
)
from residbook.site.page.attachments import THEME, as_guest
from residbook.site.page.joining import Joiner
from residbook.site.page.question_index import write_catalog
from residbook.site.running.inputs import input_path
from residbook.site.search_index import as_page, write_index_as_script
from residbook.site.settings import NOT_PAGES, TIME_LIMIT, Settings
from residbook.site.staging import Staging
from residbook.site.withholding import withhold

if TYPE_CHECKING:
    from markdown import Markdown
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.livereload import LiveReloadServer
    from mkdocs.structure.pages import Page

    from residbook.site.extension import HostPage
    from residbook.site.hosts.mkdocs_preview import Preview

log = logging.getLogger("mkdocs.plugins.residbook")


class Options(Config):  # type: ignore[no-untyped-call]
    time_limit = config_options.Type((int, float), default=TIME_LIMIT)
    hide_solutions = config_options.Type(bool, default=False)
    course = config_options.Optional(config_options.Type(str))


class ResidbookPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    _previewing = False
    _dirty = False
    _server: LiveReloadServer | None = None
    _preview: Preview | None = None
    _staging: Staging | None = None
    _page: Page | None = None
    _book: Book | None = None

    def __init__(self) -> None:
        self._watched: set[Path] = set()

    def load_config(self, options: dict[str, Any], config_file_path: str | None = None) -> Any:
        errors, warnings = super().load_config(options, config_file_path)
        # MkDocs only warns of an unknown option, and a misspelt hide_solutions would leak them.
        return errors + warnings, []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._previewing, self._dirty = command == "serve", dirty
        search_seldom()
        if self._previewing and dirty:
            raise PluginError("--dirty would show stale results, and residbook does not need it.")
        if self._previewing:
            from residbook.site.hosts.mkdocs_preview import Preview

            self._preview = Preview(self._end_build)

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        settings, slips = _settings(config, self.config)
        self._book = Book(settings, log.info)
        self._faults = Faults(self._book, config, slips)
        config.extra["residbook"] = {"course": settings.course, "names": COURSES}  # for 404.html
        self._joiner, conversions = Joiner(), None
        if has_only_our_parts(config) and not self._dirty:
            conversions = config.plugins[PAGES_PLUGIN] = Conversions(config, self._book)
        if self._preview:
            shared_pool().add_worker()
            self._preview.join(config, self._book, self._faults, conversions)
        if self._start_pages(self._book, config, conversions) or self._previewing:
            from residbook.site.extension import ResidbookExtension  # while the workers start

            config.markdown_extensions.append(ResidbookExtension(self._locate))  # type: ignore[arg-type]
        quicken_templates(config, self._book.cache)
        if markdown_exec := config.plugins.get("markdown-exec"):
            markdown_exec.config["languages"] = ["python"]  # or it adds Pyodide to every page
        if _is_guest(config):
            config.extra_css.insert(0, f"{ASSETS}/residbook.css")
        if not self._previewing:
            try:
                self._staging = Staging(Path(config.site_dir))
            except ResidbookError as error:
                raise PluginError(str(error)) from None
            config.site_dir = str(self._staging.new)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        assert self._book
        self._outdated = {ATTACHMENTS}
        for source in [
            f for f in files if f.src_uri.startswith(NOT_PAGES) and f.is_documentation_page()
        ]:
            files.remove(source)
            self._check_encoding(source)
        for page in sorted(self._book.dropped):
            if file := files.get_file_from_path(page):
                self._outdated.add(file.dest_uri)
                files.remove(file)
                log.info("Leaving out %s, as mkdocs.yml asks", page)
        _choose_assets(files, config)

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        self._check_encoding(page.file)

    def _check_encoding(self, file: File) -> None:
        assert self._book
        try:
            file.content_bytes.decode()
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start)
            fault = LessonFault(line, "This file is not UTF-8.", "Save it with the encoding UTF-8.")
            whole = error.object.decode(errors="replace")
            self._faults.add(file.src_uri, self._book.place(file.src_uri, fault, whole))
            file.content_string = whole

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        self._page, self._site = page, Path(config.site_dir)

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return as_guest(html, _to_root(page)) if _is_guest(config) else html

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self._faults.report(files, own_theme=not _is_guest(config), previewing=self._previewing)

    @event_priority(1)
    def _hide_from_search(self, context: Any, /, *, page: Page, **_: Any) -> None:
        # MkDocs' own search would quote answers, and every search is slow to parse a figure.
        assert self._book
        self._shown = page.title, page.content
        if record := self._book.records.get(page.file.src_uri):
            page.title = page.title if record.searched else ""
            page.content = as_page(record.searched)

    @event_priority(-1)
    def _show_again(self, context: Any, /, *, page: Page, **_: Any) -> None:
        page.title, page.content = self._shown
        if self._previewing:
            page.content = self._faults.above(page.file.src_uri) + (page.content or "")

    on_page_context = CombinedEvent(_hide_from_search, _show_again)

    @event_priority(-100)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self._joiner.joined(output, page.file.src_uri, Path(config.site_dir))

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        # Under --strict, MkDocs fails on its warnings only after this event.
        counters = (h for h in logging.getLogger("mkdocs").handlers if isinstance(h, CountHandler))
        if self._staging and self._dirty:
            # Even a dirty build must not keep a hidden key, or the answers to hidden questions.
            self._staging.keep_old_files(but=self._outdated)
        if not _is_guest(config):
            write_index_as_script(Path(config.site_dir))
        docs, site = Path(config.docs_dir), Path(config.site_dir)
        assert self._book
        write_catalog(self._book, site)
        withhold(docs, site, config.site_url, log.info, preview=self._previewing)
        if self._staging:
            if not (config.strict and any(counter.get_counts() for counter in counters)):
                try:
                    self._staging.publish()
                except OSError as error:
                    trouble = disk_trouble(error, "Close any program that has its files open.")
                    raise PluginError(f"The site cannot be replaced. {trouble}") from None
                log.info("The site is in %s", self._staging.site)
            config.site_dir = str(self._staging.site)
        self._end_build()

    def on_build_error(self, *, error: Exception) -> None:
        self._end_build()
        if isinstance(error, OSError):
            log.error(disk_trouble(error))
            raise Abort("The site was not built.") from None

    def on_shutdown(self) -> None:
        self._end_build()

    @event_priority(-100)
    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        self._server = server
        keep_answering(server, config.config_file_path)
        if self._preview:
            self._preview.serve(server)
        self._watch_inputs()

    def _start_pages(
        self, book: Book, config: MkDocsConfig, conversions: Conversions | None
    ) -> bool:
        """Early, so that workers load while MkDocs does. False if no page need be converted."""
        included = InclusionLevel.is_in_serve if self._previewing else InclusionLevel.is_included
        files = get_files(config)
        pages = _pages_among(files, included)
        book.dropped = dropped_pages(pages, config.nav, book.settings)
        book.lessons = lessons_in_order(pages, config.nav, book.dropped)
        kept = [page for page in pages if page not in book.dropped]
        recalled = conversions.recall(kept, files) if conversions else ()
        book.start(page for page in kept if page not in recalled)
        if config.nav:
            config.nav = arranged(config.nav, pages, book.dropped)
        return not conversions or len(recalled) < len(kept)

    def _locate(self, md: Markdown) -> HostPage | None:
        from residbook.site.extension import HostPage

        # Once for each page: another plugin may convert scraps of Markdown with our extension.
        page, self._page = self._page, None
        assert self._book
        if page is None:
            return None
        return HostPage(self._book, page.file.src_uri, _to_root(page), self._site, page.meta)

    def _end_build(self) -> None:
        if self._staging:
            self._staging.discard()
            self._staging = None
        if self._book:
            self._book.close()
        self._watch_inputs()

    def _watch_inputs(self) -> None:
        """Watch what pages read outside the docs folder; for a missing file, its folder."""
        if not (self._server and self._book):
            return
        root, docs = self._book.settings.root, self._book.settings.docs
        for path in (input_path(name, root) for name in self._book.inputs):
            present = next(place for place in (path, *path.parents) if place.exists())
            ours = present.is_file() or present.is_relative_to(root)
            if ours and not present.is_relative_to(docs) and present not in self._watched:
                self._watched.add(present)
                self._server.watch(str(present), recursive=False)


def _settings(config: MkDocsConfig, options: Options) -> tuple[Settings, list[Finding]]:
    for_zensical, file = config.mdx_configs.get("residbook", {}), Path(config.config_file_path)
    written = ConfigFile(file)
    course, slips = written.course(for_zensical.get("course") or options.course)
    slips += written.faults()
    hidden = options.hide_solutions or bool(for_zensical.get("hide_solutions"))
    root, docs, urls = file.absolute().parent, Path(config.docs_dir), config.use_directory_urls
    markdown = packed(config.markdown_extensions, config.mdx_configs)
    return Settings(root, docs, urls, options.time_limit, hidden, course, markdown), slips


def edition_at(root: Path) -> Edition:
    """The book as a build would read it from mkdocs.yml."""
    try:
        config = load_config(str(root / "mkdocs.yml"), theme="residbook")  # it may name Zensical's
    except (Abort, ConfigurationError) as error:
        raise ResidbookError(f"mkdocs.yml has a fault. {error.format_message()}") from None
    plugin = config.plugins.get("residbook") or ResidbookPlugin()
    if "residbook" not in config.plugins:
        plugin.load_config({})
    settings, slips = _settings(config, plugin.config)
    if slips:
        raise ResidbookError(str(slips[0]))
    pages = _pages_among(get_files(config), InclusionLevel.is_included)
    dropped = dropped_pages(pages, config.nav, settings)
    kept = [page for page in pages if page not in dropped]
    nav = listed_pages(arranged(config.nav or kept, pages, dropped))
    about = (config.site_name, config.site_description, config.copyright, config.site_url)
    name, description, credit, address = (str(words or "") for words in about)
    in_nav = [page for page in dict.fromkeys(nav) if page in kept]
    return Edition(settings, name, description, credit, address, kept, in_nav, dropped)


def _pages_among(files: Files, included: Callable[[InclusionLevel], bool]) -> list[str]:
    names = (file.src_uri for file in files.documentation_pages(inclusion=included))
    return [name for name in names if not name.startswith(NOT_PAGES)]


def _to_root(page: Page) -> str:
    return get_relative_url(".", page.url).rstrip("/") + "/"


def _is_guest(config: MkDocsConfig) -> bool:
    return str(THEME) not in config.theme.dirs


def _choose_assets(files: Files, config: MkDocsConfig) -> None:
    if _is_guest(config):
        for asset in (THEME / ASSETS).rglob("*.*"):
            name = asset.relative_to(THEME).as_posix()
            files.append(File.generated(config, name, abs_src_path=str(asset)))
    elif not config.theme.custom_dir:
        # Our template loads none of Material's scripts, and they are most of its weight.
        for file in [file for file in files if file.src_dir != config.docs_dir]:
            if file.src_uri.startswith("assets/javascripts/") or file.src_uri.endswith(".css.map"):
                files.remove(file)
