"""What goes to a worker and what comes back. Both are plain JSON, so that they can be cached."""

from typing import Literal, NotRequired, TypedDict

from residbook.document.display import Summary

BACKEND = "module://residbook.site.running.pyplot_backend"


class Task(TypedDict):
    """It holds no line number, so that an edit to prose leaves it the same."""

    kind: Literal["block", "value", "ask", "when"]
    code: str
    options: NotRequired[dict[str, str]]
    """Of a block: its language, and any folder or return code."""
    branches: NotRequired[tuple[int, int]]
    """Of a condition: how many of the next tasks are for true, and then how many for false."""


class Job(TypedDict):
    page: str
    docs: str
    """From the folder of mkdocs.yml."""
    markdown: str
    """As in the settings."""
    bank: dict[str, list[str]]
    """The files that give each id, for a page that may ask for one."""
    lab: str
    directory_urls: bool
    dropped: list[str]
    """Pages that a question must not link to, and that `has_lesson` denies."""
    hide_solutions: bool
    worksheet: bool
    try_another: bool
    files_in_use: dict[str, dict[str, str]]
    """Empty, but for the second run of a page that `lists_data`."""
    cacheable: bool
    tasks: list[Task]


class Output(TypedDict):
    """Something that a task gave: text that it printed, or HTML that it showed."""

    printed: NotRequired[str]
    html: NotRequired[str]
    unanswered: NotRequired[str]
    """The HTML for a worksheet, where `html` is for its key."""
    searched: NotRequired[str]
    """The HTML for the search, where it is to read less than `html`."""
    tex: NotRequired[str]
    questions: NotRequired[list[Summary]]


class Failure(TypedDict):
    task: int
    line: int
    """Within the task, from 1."""
    cause: str
    hint: str
    of_data: NotRequired[bool]


class Result(TypedDict):
    outputs: list[list[Output]]
    """One list for each task. It is empty for one that failed or was not run."""
    names: list[str]
    """Names from data that were printed and that look like markup."""
    notices: list[tuple[int, str]]
    links: list[str]
    """Those in questions, as they were typed."""
    assets: list[str]
    attachments: dict[str, str]
    inputs: dict[str, str]
    """Each file, folder listing and module that the page looked at, with its fingerprint."""
    lists_data: bool
    cacheable: bool
    failures: list[Failure]


def empty_result(*failures: Failure) -> Result:
    return Result(
        outputs=[],
        names=[],
        notices=[],
        links=[],
        assets=[],
        attachments={},
        inputs={},
        lists_data=False,
        cacheable=False,
        failures=list(failures),
    )
