"""A quiz as a QTI 1.2 package, in the dialect that Canvas writes and reads."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element

from residbook.document.display import Content
from residbook.document.exercise import digest
from residbook.document.question import ChoiceQuestion, NumberQuestion, Right
from residbook.document.text import Math, Text, strong
from residbook.errors import ResidbookError
from residbook.export.html import HtmlWithFiles
from residbook.export.lms import Entry, Place, name_of, places
from residbook.export.packing import as_xml, as_zip, numeral, tag
from residbook.export.paper import on_paper
from residbook.export.quiz import Version

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_RESPONSE = {"respident": "response1"}
_ONE_RESPONSE = {"ident": "response1", "rcardinality": "Single"}
_LONGEST_QUESTION, _LONGEST_FEEDBACK = 16 * 1024, 5 * 1024
"""In characters of HTML. Canvas refuses more."""
_MOST_PLACES = 4
"""Canvas rounds what a student types to this many, and takes a smaller key for 0."""


class _CanvasHtml(HtmlWithFiles):
    plain = False

    def formula(self, math: Math, *, display: bool) -> str:
        return self.text(str(math)) if self.plain else super().formula(math, display=display)

    def within(self, limit: int, blocks: Content) -> str | None:
        """With its formulas as plain text, if their MathML is too long."""
        for self.plain in (False, True):
            if len(html := self.blocks(blocks)) <= limit:
                return html
        return None


def as_qti(versions: Sequence[Version]) -> bytes:
    title, code = name_of(versions)
    # Canvas replaces an earlier import that has the same identifier.
    name, html = f"quiz{code}", _CanvasHtml("%24IMS-CC-FILEBASE%24/images")
    items = [_place(f"{name}-{at}", place, html) for at, place in enumerate(places(versions), 1)]
    assessment = tag(
        "assessment",
        {"ident": name, "title": title},
        _metadata({"cc_maxattempts": "1"}),
        tag("section", {"ident": "root_section"}, *items),
    )
    settings = tag(
        "quiz",
        {"identifier": name, "xmlns": _CANVAS},
        tag("title", title),
        tag("quiz_type", "assignment"),
        tag("points_possible", f"{float(versions[0].worth):g}"),
        tag("shuffle_answers", "false"),
        # Or the first student to submit would have the solutions to pass on.
        tag("hide_results", "always"),
        tag("show_correct_answers", "false"),
        tag("allowed_attempts", "1"),
        tag("available", "false"),
    )
    files = {
        f"{name}/{name}.xml": as_xml(tag("questestinterop", {"xmlns": _QTI}, assessment)),
        f"{name}/assessment_meta.xml": as_xml(settings),
        **{f"images/{file}": png for file, png in html.files.items()},
    }
    return as_zip({"imsmanifest.xml": as_xml(_manifest(name, *files)), **files})


def _manifest(name: str, questions: str, settings: str, *pictures: str) -> Element:
    def resource(identifier: str, kind: str, path: str) -> Element:
        about = {"identifier": identifier, "type": kind, "href": path}
        return tag("resource", about, tag("file", {"href": path}))

    quiz = resource(name, "imsqti_xmlv1p2", questions)
    quiz.append(tag("dependency", {"identifierref": f"{name}-settings"}))
    return tag(
        "manifest",
        {"identifier": f"{name}-manifest", "xmlns": _PACKAGE},
        tag("metadata", tag("schema", "IMS Content"), tag("schemaversion", "1.1.3")),
        tag("organizations"),
        tag(
            "resources",
            quiz,
            resource(f"{name}-settings", _SETTINGS_TYPE, settings),
            *(resource(f"picture{digest(path)}", "webcontent", path) for path in pictures),
        ),
    )


def _place(name: str, place: Place, html: _CanvasHtml) -> Element:
    if place.words:
        about = _metadata({"question_type": "text_only_question", "points_possible": "0"})
        shown = tag("presentation", _prompt(place.words, f"question {place.number}", html))
        return tag("item", {"ident": name, "title": "Read this"}, tag("itemmetadata", about), shown)
    first, *others = place.entries.values()
    title = f"Question {place.number}{first.label}"
    items = [_item(name + letter, title, entry, html) for letter, entry in place.entries.items()]
    if not others:
        return items[0]
    points = tag("selection_extension", tag("points_per_item", f"{float(first.points):g}"))
    one = tag("selection_ordering", tag("selection", tag("selection_number", "1"), points))
    return tag("section", {"ident": name, "title": title}, one, *items)


def _item(name: str, title: str, entry: Entry, html: _CanvasHtml) -> Element:
    question, prompt, feedback = entry.question, entry.prompt, {"general_fb": entry.solution}
    rules = [_showing("general_fb", tag("other"))]
    if isinstance(question, ChoiceQuestion):
        several, labels = bool(question.right_indexes[1:]), []
        kind = "multiple_answers_question" if several else "multiple_choice_question"
        for index, choice in enumerate(question.choices, 1):
            ident = str(digest(name) % 10**7 * 100 + index)
            words = _prompt(on_paper([choice.shown]), title, html)
            labels.append(tag("response_label", {"ident": ident}, words))
            if choice.explanation:
                feedback[f"{ident}_fb"] = [choice.explanation]
                rules.append(_showing(f"{ident}_fb", tag("varequal", _RESPONSE, ident)))
        chosen = [tag("varequal", _RESPONSE, label.attrib["ident"]) for label in labels]
        each = (
            test if choice.right else tag("not", test)
            for test, choice in zip(chosen, question.choices, strict=True)
        )
        rules.append(_scoring(tag("and", *each) if several else chosen[question.right_index]))
        how_many = _ONE_RESPONSE | {"rcardinality": "Multiple" if several else "Single"}
        response = tag("response_lid", how_many, tag("render_choice", *labels))
    else:
        kind, box = "essay_question", tag("render_fib", tag("response_label", {"ident": "answer1"}))
        response = tag("response_str", _ONE_RESPONSE, box)
        if isinstance(question, NumberQuestion):
            kind = "numerical_question"
            box.set("fibtype", "Decimal")
            if (times := _magnifier(question)) > 1:
                how = f"Canvas cannot take so small a number. Type your answer times {times:,}."
                prompt = [*prompt, Text(strong(how))]
            rules += (_scoring(tag("or", *_accepted(right, times))) for right in question.right)
            # Canvas gives full credit to every number that has a rule, so mistakes get none.
            feedback["general_fb"] = entry.solution + entry.wrong_answers
    score = {"varname": "SCORE", "vartype": "Decimal", "minvalue": "0", "maxvalue": "100"}
    about = {"question_type": kind, "points_possible": f"{float(entry.points):g}"}
    return tag(
        "item",
        {"ident": name, "title": title},
        tag("itemmetadata", _metadata(about)),
        tag("presentation", _prompt(prompt, title, html), response),
        tag("resprocessing", tag("outcomes", tag("decvar", score)), *rules),
        *(
            tag("itemfeedback", {"ident": ident}, tag("flow_mat", _feedback(blocks, html)))
            for ident, blocks in feedback.items()
        ),
    )


def _magnifier(question: NumberQuestion) -> int:
    """The power of 1,000 that brings a key and its range within what Canvas keeps."""
    least, times = Fraction(1, 10**_MOST_PLACES), 1
    ends = (end for right in question.right for end in right.ends)
    sizes = [Fraction(10) ** -question.places, *map(abs, filter(None, ends))]
    while min(sizes) * times < least:
        times *= 1000
    return times


def _accepted(right: Right, times: int) -> Iterator[Element]:
    low, high = (numeral(end * times) for end in right.ends)
    # Without it, New Quizzes subtracts one float from another, and refuses the ends of the range.
    margin = {"margintype": "absolute", "margin": numeral(right.tolerance * times)}
    yield tag(
        "varequal", _RESPONSE, margin if right.tolerance else {}, numeral(right.value.value * times)
    )
    yield tag("and", tag("vargte", _RESPONSE, low), tag("varlte", _RESPONSE, high))


def _scoring(condition: Element) -> Element:
    full = tag("setvar", {"action": "Set", "varname": "SCORE"}, "100")
    return tag("respcondition", {"continue": "No"}, tag("conditionvar", condition), full)


def _showing(feedback: str, condition: Element) -> Element:
    show = tag("displayfeedback", {"feedbacktype": "Response", "linkrefid": feedback})
    return tag("respcondition", {"continue": "Yes"}, tag("conditionvar", condition), show)


def _prompt(blocks: Content, title: str, html: _CanvasHtml) -> Element:
    if (words := html.within(_LONGEST_QUESTION, blocks)) is None:
        hint = "Shorten its tables, or use another format."
        raise ResidbookError(f"The text of {title.lower()} is too long for Canvas.", hint)
    return _material(words)


def _feedback(blocks: Content, html: _CanvasHtml) -> Element:
    words, kept = html.within(_LONGEST_FEEDBACK, blocks), list(blocks)
    while words is None:
        kept.pop()
        words = html.within(_LONGEST_FEEDBACK, [*kept, Text("The rest is in the teacher's key.")])
    return _material(words)


def _material(html: str) -> Element:
    return tag("material", tag("mattext", {"texttype": "text/html"}, html))


def _metadata(fields: dict[str, str]) -> Element:
    entries = ((tag("fieldlabel", name), tag("fieldentry", fields[name])) for name in fields)
    return tag("qtimetadata", *(tag("qtimetadatafield", *entry) for entry in entries))
