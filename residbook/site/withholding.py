"""A host copies all of `docs` into the site. This takes back what may hold names or keys."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote, urljoin

from residbook.site.settings import DATA_FOLDERS

# Any other kind of file is private, so that none is published because we did not think of it.
_OF_A_SITE = re.compile(
    r".*\.(?:html?|css|m?js|wasm|woff2?|[ot]tf|eot|ico|webmanifest)|\.well-known/.*"
    r"|CNAME|robots\.txt|_headers|_redirects|\.nojekyll|\.htaccess|apple-touch-icon.*\.png",
    re.IGNORECASE,
)
_PAGES = (".html", ".htm")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_LINK = re.compile(
    r"<(?:a|area|link|script|img|iframe|embed|object|source|track|audio|video)\b[^<>]*?"
    r"""\s(?:href|src|data)=(?:"([^"#?]*)|'([^'#?]*)|([^\s>#?]*))"""
)


def withhold(
    docs: Path, site: Path, site_url: str | None, tell: Callable[[str], None], preview: bool = False
) -> None:
    """Delete the site's copy of each private file that no page links to or shows.

    A preview keeps every picture, so that adding one to a page takes no whole build.
    """
    private = {name for name in _private_files(docs) if _is_copy(site / name, docs / name)}
    pictures = set(filter(_is_picture, private))
    private -= pictures
    pictures = set() if preview else pictures
    for file in site.rglob("*") if private or pictures else ():
        if private and file.suffix in _PAGES:
            private -= _linked(file, private, site, site_url)
        if pictures and file.suffix in (*_PAGES, ".css", ".js", ".mjs", ".webmanifest"):
            pictures -= _named_in(_text(file), pictures)
    for name in sorted(private | pictures):
        (site / name).unlink()
        with suppress(OSError):
            os.removedirs((site / name).parent)  # as far up as they are empty
        if not _in_data_folder(name):
            tell(f"Leaving out {name}, which no page links to")


def linked_from(pages: list[Path], docs: Path, site: Path, site_url: str | None) -> list[set[str]]:
    """For each of these built pages, the files that only a link gets published."""
    private = {name for name in _private_files(docs) if not _is_picture(name)}
    return [_linked(page, private, site, site_url) for page in pages]


def _private_files(docs: Path) -> Iterator[str]:
    for folder, _, files in os.walk(docs, followlinks=True):
        place = Path(folder).relative_to(docs).as_posix()
        for file in files:
            name = f"{place}/{file}".removeprefix("./")
            if _in_data_folder(name) or not _OF_A_SITE.fullmatch(name):
                yield name


def _is_copy(published: Path, original: Path) -> bool:
    """Through a linked folder, the two may be one file."""
    return published.is_file() and not published.parent.samefile(original.parent)


def _in_data_folder(name: str) -> bool:
    return name.partition("/")[0].lower() in DATA_FOLDERS


def _linked(page: Path, names: set[str], site: Path, site_url: str | None) -> set[str]:
    top = (site_url or "file://site").rstrip("/") + "/"
    endings = tuple({name.rpartition("/")[2] for name in names})
    here, linked = top + quote(page.relative_to(site).as_posix()), set()
    for spellings in set(_LINK.findall(_text(page))):
        address = unescape("".join(spellings))
        if unquote(address).endswith(endings):
            linked.add(unquote(urljoin(here, address).removeprefix(top)))
    return linked & names


def _named_in(text: str, pictures: set[str]) -> set[str]:
    """A picture can be shown in too many ways to list, so its name is enough."""
    named = set()
    for name in pictures:
        file = name.rpartition("/")[2]
        spellings = {file, quote(file), escape(file), file.replace(" ", "%20")}
        used = (each for each in spellings if each in text)
        if any(re.search(rf"""[/"'(=, ]{re.escape(each)}(?![\w.])""", text) for each in used):
            named.add(name)
    return named


def _is_picture(name: str) -> bool:
    return name.lower().endswith(_PICTURES) and not _in_data_folder(name)


def _text(file: Path) -> str:
    text = file.read_text(encoding="utf-8", errors="replace")
    return _COMMENT.sub("", text) if file.suffix in _PAGES else text
