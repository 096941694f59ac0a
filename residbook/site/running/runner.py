"""Runs one page's blocks, values and questions, top to bottom, in one namespace."""

from __future__ import annotations

import io
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from residbook import subject
from residbook.datafile.folders import OWN_DATA
from residbook.document.display import Block, Page, html_of
from residbook.document.exercise import Exercise, digest
from residbook.document.figure import Figure
from residbook.document.table import Table
from residbook.document.text import Shown, Text
from residbook.errors import DataNotice, ResidbookError
from residbook.site.lesson_names import lesson_meant
from residbook.site.reading.surroundings import Surroundings
from residbook.site.running.aftermath import Aftermath, proofread
from residbook.site.running.explain import explain, task_file
from residbook.site.running.inputs import unchanged
from residbook.site.running.isolation import isolated
from residbook.site.running.job import Failure, Job, Output, Result, Task, empty_result
from residbook.site.running.scope import Scope
from residbook.site.running.screen import Kept, Screen
from residbook.site.running.watch import Watch
from residbook.site.settings import BORDER, LESSONS, OWN_LESSONS, pages_in
from residbook.site.source.pieces import UNREADABLE

if TYPE_CHECKING:
    from residbook.site.dialect import Dialect

_Given = TypeVar("_Given")
_MODULE = "lesson"
_NOT_A_NUMBER = re.compile(r"(?<![\w/+=#.])(?:nan|inf)(?![\w/+=])")


class PageRun:
    def __init__(self, job: Job, root: Path) -> None:
        self._job, self._root = job, root
        self._page = page = Page(
            job["page"],
            job["hide_solutions"],
            job["lab"],
            job["directory_urls"],
            files_in_use=job["files_in_use"],
            try_another=job["try_another"],
        )
        self._worksheet = Page(
            page.path,
            hide_solutions=True,
            directory_urls=page.directory_urls,
            worksheet=True,
            attachments=page.attachments,
            assets=page.assets,
        )
        self._watch = Watch(root)
        self._module = ModuleType(_MODULE)
        self._provided = {
            BORDER: self._cross_border,
            "hide_solutions": job["hide_solutions"],
            "has_lesson": self._has_lesson,
        }
        vars(self._module).update(self._provided)
        self._scope = self._page_scope = Scope(vars(self._module), self._watch)
        self._own_data = ""
        self._result = empty_result()
        self._aftermath = self._page_aftermath = Aftermath()
        self._inside = False
        self._passed_over: set[int] = set()
        self.surroundings = Surroundings(
            page,
            root / job["docs"],
            job["dropped"],
            self._running,
            cache(self._dialect),
            job["bank"],
        )

    def run(self, tell: Callable[[int | Failure], None] = lambda news: None) -> Result:
        """For the site: what each task gives, as HTML. It tells of each start and each failure."""
        result, watch = self._result, self._watch
        result["outputs"] = [each or [] for each in self._each_task(tell, self._outputs)]
        result["links"] = sorted(self.surroundings.links)
        result["inputs"] = watch.inputs
        result["assets"], result["attachments"] = self._page.assets, self._page.attachments
        result["lists_data"] = self._page.lists_data
        sound = watch.replayable and not result["failures"] and self._job["cacheable"]
        result["cacheable"] = sound and unchanged(watch.inputs, self._root)
        return result

    def values(self) -> tuple[list[Shown | list[str | Block]], Result]:
        """For handouts: what each task gives, as it is; and a result that holds any failure."""
        given = self._each_task(lambda news: None, lambda at, task: self._given(at, task, _as_is))
        self._result["inputs"] = self._watch.inputs
        return [[] if each is None else each for each in given], self._result

    @contextmanager
    def _running(self) -> Iterator[None]:
        """A quiz draws a question's versions after its page has run, and so comes in again."""
        if self._inside:
            yield
            return
        sys.modules[_MODULE] = self._module  # dataclasses look their module up by name
        self._inside = True
        try:
            with (
                isolated(self._root, self._job["docs"]),
                self._watch.watching(),
                self.surroundings.known.noting(),
                redirect_stdout(io.StringIO()),
            ):
                yield
        finally:
            self._inside = False

    def _dialect(self) -> Dialect:
        from residbook.site.dialect import Dialect

        return Dialect(self._job["markdown"])

    def _cross_border(self, own_data: str = "") -> None:
        """Into the section on this file of `my-data`, or back to the page's own names."""
        self._own_data, self._scope = own_data, self._page_scope
        if own_data:
            names = self._provided | subject.section_names(f"{OWN_DATA}/{own_data}")
            self._scope = Scope(names, self._watch)

    def _has_lesson(self, *names: str) -> bool:
        """Whether the book has any of these, which are named as files are, without `.md`."""
        docs = self._root / self._job["docs"]
        lessons = {page: Path(page).stem for page in pages_in(docs, LESSONS, OWN_LESSONS)}
        for name in {*names} - {*lessons.values()}:
            if meant := lesson_meant(f"{name}.md", docs):
                hint = f"Did you mean “{Path(meant).stem}”?"
                raise ResidbookError(f"There is no lesson “{name}”.", hint)
        return any(lessons[page] in names for page in lessons.keys() - self._job["dropped"])

    def _in_its_section(self, block: Block) -> Block:
        """A section's questions have ids apart from the lesson's, and from another file's."""
        if not (self._own_data and isinstance(block, Exercise)):
            return block
        mark = f"{digest(self._own_data):x}"[:6]
        own, default = block.id and f"{block.id}.{mark}", f"{block.default_id}.{mark}"
        return replace(block, id=own, default_id=default, own_data=self._own_data)

    def _each_task(
        self, tell: Callable[[int | Failure], None], run: Callable[[int, Task], _Given]
    ) -> list[_Given | None]:
        notices = self._result["notices"]

        def on_warning(message: Warning | str, *_: object) -> None:
            if all(str(message) != earlier for _, earlier in notices):
                notices.append((index, str(message)))

        given: list[_Given | None] = []
        with self._running():
            for index, task in enumerate(self._job["tasks"]):
                tell(index)
                with warnings.catch_warnings(action="always", category=DataNotice):
                    warnings.showwarning = on_warning  # type: ignore[assignment]
                    given.append(self._attempt(index, task, tell, run))
        return given

    def _attempt(
        self,
        index: int,
        task: Task,
        tell: Callable[[Failure], None],
        run: Callable[[int, Task], _Given],
    ) -> _Given | None:
        if task["code"].startswith(BORDER):
            leaving = task["code"] == f"{BORDER}()"
            self._aftermath = self._page_aftermath if leaving else Aftermath()
        elif task["kind"] == "block" and task["options"]["language"] == UNREADABLE:
            self._aftermath.broken = True
        after, file = self._aftermath, task_file(index)
        try:
            if after.broken and not task["code"].startswith(BORDER):
                proofread(task, file)
                return None
            return run(index, task)
        except BaseException as error:
            if not after.follows(error):
                self._result["failures"].append(failure := explain(error, index, self._root))
                tell(failure)
            if task["kind"] == "when":
                inside = range(index + 1, index + 1 + sum(task["branches"]))
                self._passed_over.update(inside)
                after.broken |= any(self._job["tasks"][at]["kind"] == "block" for at in inside)
            if task["kind"] != "block" or after.broken:
                return None
            rest = after.rest_of(task["code"], file, error, self._scope.names)
        if rest.strip():
            self._attempt(index, task | {"code": rest}, tell, run)
        return None

    def _given(
        self, index: int, task: Task, keep: Callable[[Block], Kept]
    ) -> Shown | list[str | Kept]:
        code, file = task["code"], task_file(index)
        if index in self._passed_over:
            return []
        if task["kind"] == "when":
            holds, (then, otherwise) = self._scope.holds(code, file), task["branches"]
            first = index + 1 + (then if holds else 0)
            self._passed_over.update(range(first, first + (otherwise if holds else then)))
            return ["true"] if holds else []
        if task["kind"] == "value":
            return self._scope.shown(code, file)
        if task["kind"] == "ask":
            from residbook.site.reading.ask import asked  # a third of a worker's start

            return [keep(self._in_its_section(asked(code, file, self._scope, self.surroundings)))]
        screen = Screen(lambda block: keep(self._in_its_section(block)))
        return self._scope.run(code, file, screen, task["options"])

    def _outputs(self, index: int, task: Task) -> list[Output]:
        given = self._given(index, task, self._drawn)
        if isinstance(given, Shown):
            if re.search(r"\d", str(given.text)):
                self._page.in_sight = given.text
            return [Output(html=given.text.html(), tex=given.tex)]
        outputs = [Output(printed=each) if isinstance(each, str) else each for each in given]
        for output in outputs:
            self._check(output)
        return outputs

    def _drawn(self, block: Block) -> Output:
        """A worksheet and its key come from one run, so their numbers agree even if random."""
        output = Output(html=html_of([block], self._page))
        if self._page.questions:
            output["questions"], self._page.questions = self._page.questions, []
        if isinstance(block, Table | Figure):
            self._page.in_sight = block
        if isinstance(block, Table):
            output["searched"] = Text(" ", block.caption, " ", block.note, " ").html()
        elif isinstance(block, Figure | Exercise) or getattr(block, "interactive", False):
            output["searched"] = " "
        if self._job["worksheet"]:
            output["unanswered"] = html_of([block], self._worksheet)
        return output

    def _check(self, output: Output) -> None:
        """Refuse a printed nan, and note the names from data that must stay text."""
        text = output.get("printed", "")
        if output.get("html", "").startswith('<pre class="rb-value">'):
            text = output["html"]
        if not text:
            return
        self._result["names"] = sorted({*self._result["names"], *self.surroundings.names_in(text)})
        if found := _NOT_A_NUMBER.search(text):
            raise ResidbookError(
                f"This block shows “{found[0]}”, which is not a number.",
                "Look for a division by zero, or a statistic that these data do not have.",
            )


def _as_is(block: Block) -> Block:
    return block


def keep_in_process(value: object) -> Any:
    """For multiprocessing's pickler: a pool would wait for ever on what it cannot import."""
    if getattr(value, "__module__", None) == _MODULE:
        raise ResidbookError(
            "Another process cannot use a function or class that is defined on a page.",
            "Move it to a module beside mkdocs.yml, and import it.",
        )
    return NotImplemented
