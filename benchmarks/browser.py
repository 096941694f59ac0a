"""The student's and the teacher's side of a built site, in Chromium with its CPU slowed."""

import os
import random
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

SLOWED = 6
ROWS, SLIPS = 5000, 200
STUDENTS, ASSIGNMENTS = 150, 20
_HELPERS = """
window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
window.until = async (test) => { do await painted(); while (!test()); };
window.named = (words) => [...document.querySelectorAll("button")].find(
  (button) => button.textContent === words);
"""
_TAP_ON_ARRIVAL = """
window.answered = new Promise((done) => addEventListener("DOMContentLoaded", async () => {
  await painted();
  const form = document.querySelector("form[data-kind=choice]");
  form.querySelector("label").click();
  form.querySelector("button").click();
  await until(() => form.parentElement.querySelector(".rb-feedback").textContent);
  done(performance.now() / 1000);
}));
"""
_PAINT_ON_ARRIVAL = """
window.shown = new Promise((done) => addEventListener("DOMContentLoaded", async () => {
  await painted();
  done(performance.now() / 1000);
}));
"""
_DRAG = """async (handle) => {
  const {x, y} = handle.getBoundingClientRect(), applet = handle.closest(".rb-applet");
  const [frames, seen, start] = [120, new Set(), performance.now()];
  for (let frame = 0; frame < frames; frame++) {
    const at = {bubbles: true, pointerId: 1, buttons: 1, clientX: x, clientY: y + frame % 40};
    handle.dispatchEvent(new PointerEvent("pointermove", at));
    await new Promise(requestAnimationFrame);
    seen.add(applet.querySelector(".rb-applet-readouts").textContent);
  }
  if (seen.size < 5) throw new Error("The line did not move.");
  return 1000 * frames / (performance.now() - start);
}"""
_PASTE = """async (box, [text, sign]) => {
  const isShown = () => document.querySelector("article").textContent.includes(sign);
  if (isShown()) throw new Error(`“${sign}” is there before the paste.`);
  const [clipboardData, start] = [new DataTransfer(), performance.now()];
  clipboardData.setData("text/plain", text);
  if (box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}))) {
    box.value = text;
    box.dispatchEvent(new Event("input"));
  }
  await until(isShown);
  return (performance.now() - start) / 1000;
}"""
_HAND_IN = """async (count) => {
  for (const form of document.querySelectorAll("form[data-kind=choice], form[data-kind=number]")) {
    const box = form.querySelector("input");
    if (box.type === "radio") box.click(); else box.value = "2";
    form.querySelector("button").click();
  }
  named("Hand in").click();
  await until(() => document.querySelector(".rb-view"));
  const name = document.querySelector(".rb-view input");
  return Array.from({length: count}, (_, at) => {
    name.value = `Student ${at + 1}`;
    name.dispatchEvent(new Event("input", {bubbles: true}));
    return document.querySelector(".rb-view textarea").value;
  }).join("\\n");
}"""

_A_TERM = """async ([students, assignments]) => {
  const {assignment, slips} = residbook, rows = ["Timestamp,Email Address,Slip"];
  const isSkill = (name) => name.startsWith("practice.");
  const skills = (await assignment.catalog()).filter((page) => page.isLesson).flatMap(
    ({source, names}) => names.filter(isSkill).map((name) => ({source, name, goal: 2})));
  for (let day = 0; day < assignments; day++) {
    const items = [0, 1, 2].map((at) => skills[(3 * day + at) % skills.length]);
    const link = assignment.write({title: `Day ${day + 1}`, items});
    const loaded = await assignment.load(assignment.read(link));
    for (let student = 0; student < students; student++) {
      let at = 18e11 + 864e5 * day + 1e3 * student;
      const events = loaded.items.flatMap(({page, question: {id, like, keys}}) => [
        {did: "began", page, at: at++},
        ...[0, 1].flatMap((turn) => keys[(student + turn) % keys.length]).map((key) => {
          const given = key.choices?.[student % 2]?.[0] ?? String(key.rules?.key ?? "It is less.");
          at += 9e3;
          return {did: "checked", page, id, like, stamp: key.stamp, given, told: [1], at};
        }),
      ]);
      const slip = {title: `Day ${day + 1}`, name: `Student ${student}`, assignment: link};
      const text = slips.slipOf({...slip, page: loaded.assignment.id,
        events: residbook.record.merged(events)}, {parts: [], strays: []});
      rows.push(`1/5/2027 9:00,s${student}@school.test,${text}`);
    }
  }
  return rows.join("\\n");
}"""
"""A form's sheet. An assignment has three skills, and a student answers two versions of each."""
_CHOOSE = """async (chooser, [text, sign]) => {
  const chosen = new DataTransfer();
  chosen.items.add(new File([text], "slips.csv"));
  chooser.files = chosen.files;
  const start = performance.now();
  chooser.dispatchEvent(new Event("change"));
  await until(() => document.querySelector("article").textContent.includes(sign));
  return (performance.now() - start) / 1000;
}"""
_ONLY_OPEN = """async (text) => {
  const {assignment, slips} = residbook, file = new File([text], "slips.csv");
  const start = performance.now();
  const links = new Set(slips.findAll(await file.text()).map(({slip}) => slip.assignment));
  await Promise.all([...links].map((link) => assignment.load(assignment.read(link))));
  return (performance.now() - start) / 1000;
}"""


def without_scripts(lesson: Path) -> Path:
    bare = lesson.with_name("without-scripts.html")
    text = re.sub(r"<script[^>]*\bdefer\b[^>]*></script>", "", lesson.read_text(encoding="utf-8"))
    bare.write_text(text, encoding="utf-8")
    return bare


def opened(browser: Browser, site: Path, file: Path, slowed: int, before: str = "") -> Page:
    """As a reader arrives: from the home page."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto((site / "index.html").as_uri())
    page.add_init_script(_HELPERS + before)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    page.goto(file.as_uri())
    return page


def dragged(page: Page) -> float:
    handle = page.locator("rb-line-applet").first.get_by_role("slider").first
    handle.hover()
    page.mouse.down()
    return float(handle.evaluate(_DRAG))


def measure(browser: Browser, site: Path, rounds: int, released: Path) -> None:
    """`released` is the last release's site, which a clone with no history does not have."""

    def row(name: str, file: Path, run: Callable[[Page], float], before: str = "") -> None:
        figures = []
        for _ in range(rounds):
            with opened(browser, site, file, SLOWED, before) as page:
                figures.append(run(page))
        print(f"| {name} | {median(figures):.3g} |", flush=True)

    def pasting(label: str, text: str, sign: str) -> Callable[[Page], float]:
        return lambda page: float(page.get_by_label(label).evaluate(_PASTE, [text, sign]))

    def longest_in(book: Path) -> Path:
        return max(book.glob("lessons/*.html"), key=lambda file: file.stat().st_size)

    def pasting_slips(book: Path) -> Callable[[Page], float]:
        with opened(browser, book, longest_in(book), slowed=1) as page:
            slips = page.evaluate(_HAND_IN, SLIPS)
        return pasting("Paste slips", slips, f"{SLIPS} students handed in")

    dice = random.Random(0)
    rows = (f"S{at}\t{dice.gauss(165, 9):.1f}\t{dice.gauss(7, 1):.1f}" for at in range(ROWS))
    sheet = "\n".join(["Name\tHeight (cm)\tNap (hours)", *rows])

    print(f"\n| In the browser, {SLOWED} times slower | Figure |\n|---|---|")
    tap = "The longest lesson, from arriving to a marked answer, seconds"
    row(tap, longest_in(site), lambda page: page.evaluate("answered"), _TAP_ON_ARRIVAL)
    paint = "Floor: painting that lesson without its scripts, seconds"
    bare = without_scripts(longest_in(site))
    row(paint, bare, lambda page: page.evaluate("shown"), _PAINT_ON_ARRIVAL)
    row("Dragging a line, frames a second", site / "index.html", dragged)
    lab, report = site / "lab.html", site / "teachers/grades.html"
    row(f"Pasting {ROWS:,} rows, seconds", lab, pasting("paste a whole sheet", sheet, "Nap"))
    if (earlier := released / "teachers/homework.html").is_file():
        row(f"Pasting {SLIPS} slips in the last release, seconds", earlier, pasting_slips(released))
    row(f"Pasting {SLIPS} slips, seconds", report, pasting_slips(site))
    with opened(browser, site, report, slowed=1) as page:
        term = page.evaluate(_A_TERM, [STUDENTS, ASSIGNMENTS])
    chosen = [term, f"{STUDENTS} students handed in {ASSIGNMENTS} assignments"]
    name = f"A form's file of {STUDENTS} students by {ASSIGNMENTS} assignments, seconds"

    def choosing(page: Page) -> float:
        return float(page.get_by_label("Or choose files").evaluate(_CHOOSE, chosen))

    row(name, report, choosing)
    floor = "Floor: unpacking those slips and loading their keys, with nothing marked, seconds"
    row(floor, report, lambda page: float(page.evaluate(_ONLY_OPEN, term)))


if __name__ == "__main__" and (chromium := os.environ.get("CHROMIUM") or shutil.which("chromium")):
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        built, last = (Path(folder).resolve() for folder in (sys.argv[1], sys.argv[3]))
        measure(launched, built, int(sys.argv[2]), last)
