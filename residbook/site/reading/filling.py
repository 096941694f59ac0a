"""A question's passages, with one draw of its values put in."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from residbook.document.display import Block, Content
from residbook.document.exercise import Exercise
from residbook.document.mistakes import ALIKE, as_name, known_mistakes, packages_own
from residbook.document.text import Text
from residbook.site.compose import Composer, Given
from residbook.site.fault import LessonFault
from residbook.site.page.prune import solutions_in
from residbook.site.reading.surroundings import Surroundings
from residbook.site.reading.variables import Variables
from residbook.site.reading.walk import Held, Walk, as_text
from residbook.site.running.screen import Screen
from residbook.site.source.ask_lines import Passage, with_lines_kept
from residbook.site.source.pieces import Ask, CodeBlock, Computed, Piece, When
from residbook.site.source.scanning import lesson_pieces


class Filling:
    def __init__(self, variables: Variables, around: Surroundings) -> None:
        self.variables, self.around = variables, around
        self._filled: dict[tuple[int, str], list[Block]] = {}
        self._given_in: dict[int, list[tuple[Computed, Given]]] = {}

    def apply(self, step: Passage) -> bool:
        """Set a variable or run a block; False if a requirement is not met."""
        if step.name != "prompt":
            return self.variables.apply(step)
        self.blocks(step)
        return True

    def blocks(self, passage: Passage | None) -> list[Block]:
        if passage is None:
            return []
        if (key := (passage.line, passage.text)) not in self._filled:
            self._filled[key] = self._fill(passage)
        return self._filled[key]

    def text(self, passage: Passage | None) -> Text:
        with self.variables.blaming(passage.line if passage else 0):
            return as_text(self.blocks(passage))

    def why(self, passage: Passage, blocks: Content | None = None) -> str | Text:
        """The name of a known mistake, or the author's own words."""
        with self.variables.blaming(passage.line):
            text = as_text(self.blocks(passage) if blocks is None else blocks)
        name, known = as_name(str(text)), known_mistakes()
        if name in known:
            return name
        # “Association is not cause.” is a sentence, however like the name of a book's mistake.
        names = packages_own() if str(text)[:1].isupper() else known
        if near := get_close_matches(name, names, n=1, cutoff=ALIKE):
            raise passage.fault(f"No mistake is called “{text}”.", f"Did you mean “{near[0]}”?")
        return text

    def given_in(self, passages: Sequence[Passage]) -> list[tuple[Computed, Given]]:
        """What each value and block of these gave, once they have been filled."""
        return [each for passage in passages for each in self._given_in[passage.line]]

    def _fill(self, passage: Passage) -> list[Block]:
        def given(task: Computed) -> Given:
            log.append((task, self._given(task, top)))
            return log[-1][1]

        top, around, held = passage.line, self.around, Held()
        log: list[tuple[Computed, Given]] = []
        if passage.name == "prompt":
            self._given_in[top] = log
        markdown = Composer(given, held.hold, around.names_in, top).markdown(pieces_of(passage))
        with self.variables.blaming(top + (passage.name == "prompt")):
            root = around.dialect().shared_tree(markdown)
            blocks = Walk(held, around).blocks(root)
        if solutions_in(root) or any(isinstance(block, Exercise) for block in held):
            raise passage.fault(
                "A question cannot hold a solution box, or a block that shows a question.",
                "Start its solution with Solution:, and each of its parts with !!! ask.",
            )
        return blocks

    def _given(self, task: Computed, top: int) -> Given:
        scope, file, line = self.variables.scope, self.variables.file, top + task.line
        if isinstance(task, Ask):
            raise LessonFault(line, "A question cannot stand here.", "Make it a part, or move it.")
        if isinstance(task, CodeBlock):
            screen = Screen[Block](lambda block: block)
            return scope.run(task.code, file, screen, task.run_options, line)
        with self.variables.blaming(line):
            if isinstance(task, When):
                return ["true"] if scope.holds(task.code, file, line - 1) else []
            return scope.shown(task.code, file, line - 1)


def pieces_of(passage: Passage) -> list[Piece]:
    try:
        return _pieces(passage.text)
    except LessonFault as fault:
        raise LessonFault(passage.line + fault.line, fault.cause, fault.hint) from None


def is_code(passage: Passage) -> bool:
    """Whether it is blocks alone."""
    pieces = pieces_of(passage)
    return all(not p.strip() if isinstance(p, str) else type(p) is CodeBlock for p in pieces)


@lru_cache(maxsize=4096)
def _pieces(text: str) -> list[Piece]:
    return lesson_pieces(with_lines_kept(text))
