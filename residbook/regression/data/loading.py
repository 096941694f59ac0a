"""From a file to a data set."""

from __future__ import annotations

import os
import re
import warnings
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from residbook.datafile.columns import Request
from residbook.datafile.folders import OWN_DATA, data_files_in, own_data_files
from residbook.datafile.oddities import FAR
from residbook.datafile.pairs import Pairs, read_pairs
from residbook.datafile.privacy import IN_THE_LAB, refuse_names
from residbook.document.text import capitalized
from residbook.errors import DataError, DataNotice, FitError, ResidbookError, choices_hint
from residbook.regression.data.dataset import Dataset
from residbook.regression.data.description import Description, read_description
from residbook.regression.data.story import STORIES, TO_MY_DATA, check_story, story_of
from residbook.regression.fit.least_squares import Fit

SPOKEN = {"in": "inches", "$": "dollars"}
"""Or a question would say “Answer in in.”"""


def read_data(
    path: str | os.PathLike[str],
    *,
    x: str = "",
    y: str = "",
    label: str = "",
    sheet: str = "",
    decimal: str = "",
    only: str = "",
    trials: str = "",
) -> Dataset:
    """Two columns of a CSV, TSV, text, XLSX or ODS file. If more hold numbers, name two."""
    x, y, label, sheet = (str(name or "") for name in (x, y, label, sheet))  # 2020 is a heading too
    request = Request(x, y, label, sheet, decimal, only, trials)
    return as_dataset(_announced(read_pairs(Path(path), request)), Description())


def load(name: str, *, decimal: str = "") -> Dataset:
    """`docs/data/NAME.csv`, with the names, units and credit in `NAME.yml` beside it.

    A class's own file is `my-data/NAME`.
    """
    return load_file(_find(str(name)), decimal)


def my_data() -> list[Dataset]:
    """Each file in `docs/my-data`, in the order of their names."""
    for folder in (_docs() / OWN_DATA).glob("*/**/"):  # not used, but as public as the rest
        for path in data_files_in(folder):
            refuse_names(path, Request())
    return [load_file(path) for path in own_data_files(_docs())]


def load_file(path: Path, decimal: str = "") -> Dataset:
    about_path = path.with_suffix(".yml")
    if path.with_suffix(".yaml").exists():
        raise DataError(f"{path.with_suffix('.yaml')} would be ignored.", "End its name in .yml.")
    if path.parent.name == OWN_DATA:
        about = read_description(about_path)
        return _own(path, _request(about, about_path, decimal), about)
    sources = (path, about_path, path.with_name(STORIES))
    pairs, data = _read(path, decimal, tuple(map(_contents_of, sources)))
    _announced(pairs)
    data.note_words()  # it may have been made for another page
    return data


def _request(about: Description, about_path: Path, decimal: str) -> Request:
    def spell(key: str, value: str) -> str:
        if key in ("x", "y"):
            return f'column: "{value}" (with its name and unit) under {key}: in {about_path}'
        return f'{key}: "{value}" in {about_path}'

    columns = (about.x.column, about.y.column, about.label)
    rows = (about.only, about.trials)
    return Request(*columns, about.sheet, decimal or about.decimal, *rows, spell, True)


def _contents_of(file: Path) -> bytes:
    """Even a missing description is opened: that is how the list of data knows of a `load`."""
    try:
        return file.read_bytes()
    except OSError:
        return b""


@lru_cache(maxsize=64)
def _read(path: Path, decimal: str, _contents: tuple[bytes, ...]) -> tuple[Pairs, Dataset]:
    """Kept while the files' contents are the same, since each draw of a question loads its data."""
    about_path = path.with_suffix(".yml")
    about = read_description(about_path)
    try:
        pairs = read_pairs(path, _request(about, about_path, decimal))
    except DataError as error:
        other_subject = "there is no column" in error.cause and story_of(path)
        raise DataError(
            error.cause, error.hint + (f" {TO_MY_DATA}" if other_subject else "")
        ) from None
    if about.source:  # Published data are known to be right, however far out.
        pairs = replace(pairs, notices=[each for each in pairs.notices if FAR not in each])
    data = as_dataset(pairs, about)
    check_story(path, data, (pairs.x.unit, pairs.y.unit))
    return pairs, data


def fit_to_teach(data: Dataset) -> Fit:
    """The line of data that every lesson can use."""
    fit = data.fit()
    if data.n < 3:
        raise FitError("A lesson needs at least 3 points, and there are 2.", "Add more rows.")
    if not fit.sst:
        hint = "Check that the right column is y."
        raise FitError("Every y is the same, so there is nothing to predict.", hint)
    return fit


def _own(path: Path, request: Request, about: Description) -> Dataset:
    refuse_names(path, request)
    try:
        data = as_dataset(_announced(read_pairs(path, request)), about)
        fit_to_teach(data)
    except ResidbookError as error:
        cause = f"{path}: {error.cause.removeprefix(f'{path}: ')}"
        raise DataError(cause, f"{IN_THE_LAB} Or mend this file. {error.hint}") from None
    # In roster order, a published score could be traced to its student.
    order = np.lexsort((data.y, data.x))
    return data.changed(
        x=data.x[order],
        y=data.y[order],
        x_unit=SPOKEN.get(data.x_unit, data.x_unit),
        y_unit=SPOKEN.get(data.y_unit, data.y_unit),
        labels=[data.labels[row] for row in order] if data.labels else (),
        few_digits=True,
        title=data.title or capitalized(" ".join(re.split("[-_]", path.stem))),
    )


def as_dataset(pairs: Pairs, about: Description) -> Dataset:
    """What the description says comes first, then what the headings say."""
    return Dataset(
        np.array(pairs.x.values),
        np.array(pairs.y.values),
        x_name=about.x.name or pairs.x.name or "x",
        y_name=about.y.name or pairs.y.name or "y",
        x_unit=about.x.unit or pairs.x.unit,
        y_unit=about.y.unit or pairs.y.unit,
        labels=tuple(pairs.labels),
        label_name=about.label_name or pairs.label_name,
        title=about.title,
        source=about.source,
        terms=about.terms,
        setting=about.setting,
        made_up=about.made_up,
    )


def _announced(pairs: Pairs) -> Pairs:
    for notice in pairs.notices:
        warnings.warn(notice, DataNotice, stacklevel=3)
    return pairs


def data_files() -> list[Path]:
    """What `load` can be asked for."""
    return [*data_files_in(_docs() / "data"), *own_data_files(_docs())]


def _docs() -> Path:
    return Path(os.environ.get("RESIDBOOK_DOCS_DIR", "docs"))


def _find(name: str) -> Path:
    # Only one folder is listed, so that a class's new file leaves other pages in the cache.
    own = name.removeprefix(f"{OWN_DATA}/")
    folder = _docs() / ("data" if own == name else OWN_DATA)
    files = data_files_in(folder, start=own) if own == name else own_data_files(_docs())
    found = [path for path in files if own in (path.stem, path.name)]
    if not found:
        names = [
            (f"{OWN_DATA}/" if p.parent.name == OWN_DATA else "") + p.stem for p in data_files()
        ]
        hint = choices_hint(name, dict.fromkeys(names))
        raise DataError(f"There is no data set “{own}” in {folder}.", hint)
    if len(found) > 1:
        both = " and ".join(path.name for path in found)
        hint = "Delete or rename the one you do not want."
        raise DataError(f"{folder} has both {both}.", hint)
    return found[0]
