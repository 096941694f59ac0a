"""A question as HTML that reads without JavaScript, and that `practice.js` can mark."""

import json
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from string import ascii_uppercase

from residbook.document.blanks import BlanksQuestion
from residbook.document.choosing import with_a_choice_fewer
from residbook.document.display import (
    SITE_ROOT,
    WORK_ASSETS,
    Content,
    Display,
    Page,
    html_of,
    page_id,
)
from residbook.document.exercise import Exercise, digest
from residbook.document.feedback import FEEDBACK, Checklist, option_html
from residbook.document.ids import ids_on, likeness, short, wording_digest
from residbook.document.mathml import plain
from residbook.document.question import (
    ChoiceQuestion,
    Question,
    QuestionInParts,
    Response,
    TypedQuestion,
    Varied,
    in_points,
)
from residbook.document.question_summary import keys_of, summary_of
from residbook.document.text import Text, strong

VERSIONS = 21
"""The one in the page, and twenty more."""
_MOST_REPEATS = 30
"""So many draws in a row with nothing new mean that there are no more versions."""

_CHECK = '<button class="rb-button">Check</button>'
_ESSAY_BOX = '<textarea rows="3" maxlength="20000"></textarea>'
_TEXT_BOX = '<input type="text" autocomplete="off" autocapitalize="off" spellcheck="false">'
"""A text keyboard, because a phone's number pad has no minus or slash."""


def exercise_html(exercise: Exercise, page: Page) -> str:
    page.use(*WORK_ASSETS, "practice/whose.js", "practice/progress-line.js")
    if isinstance(exercise, Varied):
        first_release, versions = digest(exercise.name), _versions(exercise, page)
    else:
        assert isinstance(exercise, Question)
        first_release = exercise.first_digest or wording_digest(exercise)
        versions = [exercise.version(0)]
    marked = not page.hide_solutions
    keys = keys_of(versions, page.in_sight, marked=marked)
    body, attributes = _bodies(versions, keys, getattr(exercise, "name", ""), page)
    name, earlier = ids_on(page, exercise, first_release)
    if page.hide_solutions:  # the first release's ids were made from the answer
        earlier = [exercise.default_id] if exercise.id else []
    name, number = f"q-{name}", page.count("question")
    if not page.worksheet:
        known = {
            "id": short(name),
            "was": [short(f"q-{other}") for other in earlier],
            "roams": bool(exercise.id),
            "like": likeness(exercise, versions),
            "varies": len(versions) > 1,
        }
        summary = summary_of(versions, number, plain(exercise.title.html()), marked=marked)
        kind, _, skill = exercise.default_id.partition(".")
        summary["skill"] = skill if kind in ("practice", "own") else ""
        page.questions.append(summary | known | {"anchor": name, "keys": keys})
        attributes += f' data-page="{page_id(page.path)}"'
        attributes += f" data-keys={_attribute(known | {'keys': keys[:1]})}"
    title = f"Question {number}"
    title += f": {exercise.title.html()}" if exercise.title else ""
    title += f" ({in_points(exercise.points)})" if exercise.points else ""
    done = "Answered" if page.hide_solutions else "Done"
    # The search index stops excluding at the next closing tag of this name: nest no <section>.
    return (
        f'<section class="rb-question" id="{name}" role="group" aria-labelledby="title-{name}"'
        f' data-search-exclude{attributes}><p class="rb-question-title" id="title-{name}">'
        f'<span>{title}</span> <span class="rb-tick" hidden>✓ {done}</span>'
        f'</p><div class="rb-version">{body}</div></section>'
    )


def _attribute(value: object) -> str:
    """Between apostrophes, since JSON is full of quotation marks."""
    text = escape(json.dumps(value, separators=(",", ":"), ensure_ascii=False), quote=False)
    return "'" + text.replace("'", "&#39;") + "'"


def first_version(exercise: Exercise, page: Page) -> Question:
    """The one that the page opens with. Ask for each exercise in turn, down the page."""
    return exercise.version(
        digest(_place(exercise, page), 0) if isinstance(exercise, Varied) else 0
    )


def _place(exercise: Varied, page: Page) -> tuple[str, int]:
    """With 0, 1, 2, … it gives the seeds of the versions that the page shows."""
    return page.path, page.count(f"practice {exercise.name}")


def _versions(exercise: Varied, page: Page) -> list[Question]:
    place, most = _place(exercise, page), VERSIONS if page.try_another else 1
    found: dict[tuple[str, ...], Question] = {}
    attempt = latest = 0
    while len(found) < most and attempt - latest < _MOST_REPEATS:
        version = exercise.version(digest(place, attempt))
        if found.setdefault(tuple(version.wording), version) is version:
            latest = attempt
        attempt += 1
    return list(found.values())


def _bodies(
    versions: list[Question], keys: Sequence[object], name: str, page: Page
) -> tuple[str, str]:
    """The first version, and an attribute that names a script with the others and their keys."""
    first, *others = versions
    # Each version counts tables from the same place, since only one is ever in the page.
    bodies = [_body(other, page.aside()) for other in others]
    body, to_root = _body(first, page), "../" * page.address_of(page.path).count("/")
    if not others:
        return body, ""
    rest = {"versions": [each.replace(SITE_ROOT, to_root) for each in bodies], "keys": keys[1:]}
    script = f"Object.assign(document.currentScript, {json.dumps(rest)});\n"
    address = page.attach(f"{name}.js", script)
    return body, f' data-versions="{escape(address)}"'


def _body(question: Question, page: Page) -> str:
    page, asked = replace(page, in_question=True), question.asked
    if not isinstance(question, QuestionInParts):
        return _content(asked, page)
    stem = len(question.prompt)
    hint = _reveal("Hint", question.hint, page)
    solution = "" if page.hide_solutions else _reveal("Worked solution", question.solution, page)
    return _content(asked[:stem], page) + hint + _content(asked[stem:], page) + solution


def response_html(response: Response, page: Page) -> str:
    question, label = response.question, response.label and f" to {response.label}"
    hint = _reveal("Hint", question.hint, page)
    if isinstance(question, TypedQuestion):
        form = _number_form(question, label, page)
    elif isinstance(question, ChoiceQuestion):
        form = _choice_form(question, label, page)
    elif isinstance(question, BlanksQuestion):
        form = question.form_html(page)
    elif page.hide_solutions:
        form = ""
    else:
        return (
            f'{hint}<form method="dialog" data-kind="written">'
            f"<p><label>Your answer{label}{_ESSAY_BOX}</label></p>"
            f"{_reveal('Compare with a model answer', question.explained, page)}</form>"
        )
    if page.hide_solutions:
        return form + _unmarked_form(question, label, page) + hint
    shown = question.filled if isinstance(question, BlanksQuestion) else question.answer
    answer = _reveal("Answer", [shown], page)
    explained = question.explained
    if isinstance(question, TypedQuestion) and question.checklist:
        explained.append(Checklist(question.checklist))
    worked = _reveal("Worked solution", explained, page)
    return f'<div class="rb-response">{form}{hint}{answer}{worked}</div>'


def _unmarked_form(question: Question, label: str, page: Page) -> str:
    """With no key on the page, an answer is only kept, to be handed in."""
    if page.worksheet or isinstance(question, ChoiceQuestion):
        return ""
    how = ": your numbers, in order" if isinstance(question, BlanksQuestion) else ""
    entry = f"<p><label>Your answer{label}{how}{_ESSAY_BOX}</label></p>"
    if isinstance(question, TypedQuestion):
        entry = f'<div class="rb-entry"><label>Your answer{label} {_TEXT_BOX}</label></div>'
    return f'<form method="dialog" class="rb-needs-script" data-kind="unmarked">{entry}</form>'


def _number_form(question: TypedQuestion, label: str, page: Page) -> str:
    rounding = f'<p class="rb-rounding">{question.rounding.html()}</p>' if question.rounding else ""
    if page.hide_solutions:
        return rounding
    rules = question.rules()
    return (
        f'{rounding}<form method="dialog" class="rb-needs-script" data-kind="number"'
        f' data-rules="{escape(json.dumps(rules))}"><div class="rb-entry">'
        f"<label>Your answer{label} {_TEXT_BOX}</label>"
        f'{_CHECK}<span class="rb-reading"></span></div>{FEEDBACK}</form>'
    )


def _choice_form(question: ChoiceQuestion, label: str, page: Page) -> str:
    several = question.right_indexes[1:]
    options = ""
    for index, choice in enumerate(question.choices):
        control = f'type="{"checkbox" if several else "radio"}" name="choice" value="{index}"'
        letter = Text(strong(ascii_uppercase[index], "."), " ") if question.lettered else Text()
        if choice.display:
            shown = option_html(control, letter) + choice.display.html(page)
            options += f'<div class="rb-shown-option">{shown}</div>'
        else:
            options += option_html(control, Text(letter, choice.text))
    how = "Select all that apply" if several else "Choose one answer"
    legend = f'<legend class="rb-sr">{how}{label}</legend>'
    lettered = " data-lettered" if question.lettered else ""
    options = f"<fieldset{lettered}>{legend}{options}</fieldset>"
    if page.hide_solutions:
        return f'<form method="dialog" data-kind="unmarked">{options}</form>'
    right = " ".join(map(str, question.right_indexes))
    return (
        f'<form method="dialog" data-kind="choice" data-right="{right}"{_spare(question)}>{options}'
        f'<div class="rb-needs-script">{_CHECK}{FEEDBACK}</div></form>'
    )


def _spare(question: ChoiceQuestion) -> str:
    """The choice that a handout with one fewer leaves out."""
    fewer = with_a_choice_fewer(question)
    assert isinstance(fewer, ChoiceQuestion)
    kept = set(map(id, fewer.choices))
    gone = (at for at, choice in enumerate(question.choices) if id(choice) not in kept)
    return "".join(f' data-spare="{at}"' for at in gone)


def _reveal(summary: str, content: Content, page: Page) -> str:
    body = _content(content, page)
    kind = "rb-reveal rb-hint" if summary == "Hint" else "rb-reveal"
    return body and f'<details class="{kind}"><summary>{summary}</summary>{body}</details>'


def _content(content: Content, page: Page) -> str:
    # Many are folded away, so numbers on them would leave gaps in the lesson's count.
    return html_of((b.unnumbered() if isinstance(b, Display) else b for b in content), page)
