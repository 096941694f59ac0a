"""After a failure on a page: what can still be run, and which errors only follow from it."""

from __future__ import annotations

import ast
import re
import traceback
from types import FrameType
from typing import Any

from residbook.datafile.folders import EXTENSIONS
from residbook.errors import DataError, FitError
from residbook.site.fault import Clash, LessonFault
from residbook.site.running.explain import first_cause
from residbook.site.running.job import Task


class Aftermath:
    """For one namespace: a page's own, or a section's."""

    def __init__(self) -> None:
        self.broken = False
        """A block stopped halfway, so no name can be trusted, and nothing more is run."""
        self._doubted = False
        """A statement failed, and so the data may not be what later ones expect."""
        self._explained: set[str] = set()
        """The missing names, and the faults of the data, that need not be told again."""

    def follows(self, error: BaseException) -> bool:
        cause = first_cause(error)
        if isinstance(cause, NameError | DataError | FitError):
            said = (cause.name or "") if isinstance(cause, NameError) else cause.cause
            if said in self._explained:
                return True
            self._explained.add(said)
        return self._doubted and not _stands_alone(cause)

    def rest_of(self, code: str, file: str, error: BaseException, names: dict[str, Any]) -> str:
        """What can be run of a block after its failure, with its lines in their places."""
        lines = (at for frame, at in traceback.walk_tb(error.__traceback__) if _in(frame, file))
        at = next(lines, 0)
        body = ast.parse(code).body if at else []
        failed = [each for each in body if each.lineno <= at <= (each.end_lineno or 0)]
        if len(failed) != 1 or not isinstance(error, Exception) or not _is_whole(failed[0]):
            self.broken = True
            return ""
        self._doubted |= not isinstance(error, NameError | AttributeError)
        for name in _set_by(failed[0]):
            names.pop(name, None)  # or later lines would use an earlier value
            self._explained.add(name)
        end = failed[0].end_lineno or 0
        return "\n" * end + "\n".join(code.split("\n")[end:])


def proofread(task: Task, file: str) -> None:
    """Raises the slips that can be seen without running anything."""
    if task["kind"] == "ask":
        from residbook.site.reading.kinds import check_lines
        from residbook.site.source.ask_lines import outline_of

        check_lines(outline_of(task["code"]))
    elif task["kind"] == "block" and task["options"]["language"] == "python":
        ast.parse(task["code"], file)


def _stands_alone(cause: BaseException) -> bool:
    """Whether it is a fault whatever the numbers on the page are, or is a claim of its own."""
    if isinstance(cause, DataError):
        return any(ending in cause.cause for ending in (*EXTENSIONS, ".yml"))
    if isinstance(cause, AttributeError):
        return cause.obj is not None
    typed = isinstance(cause, LessonFault) and not isinstance(cause, Clash)
    return typed or isinstance(cause, AssertionError | NameError | SyntaxError)


def _in(frame: FrameType, file: str) -> bool:
    return frame.f_code.co_filename == file and frame.f_code.co_name == "<module>"


def _is_whole(statement: ast.stmt) -> bool:
    """Whether it can fail and leave nothing half made."""
    if isinstance(statement, ast.Assign):
        parts = (part for target in statement.targets for part in ast.walk(target))
        return not any(isinstance(part, ast.Attribute | ast.Subscript) for part in parts)
    if isinstance(statement, ast.Expr):
        return bool(re.match(r"rb\.|print\(", ast.unparse(statement)))
    return isinstance(statement, ast.Assert)


def _set_by(statement: ast.stmt) -> list[str]:
    names = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
