// Questions and their key as they go on paper, for a page's handout and for a quiz.
(() => {
  "use strict";

  const { forms, marking } = globalThis.residbook;
  const { element } = forms;

  const removeAll = (root, selector) => root.querySelectorAll(selector).forEach((each) => each.remove());
  const formsOf = (root) => [...root.querySelectorAll("form[data-kind]")];
  const inPoints = (points) => marking.counted(Number(points.toFixed(2)), "point");

  function bodyOf(html) {
    const body = element("div", { className: "rb-version", innerHTML: html });
    removeAll(body, ".rb-hint");
    return body;
  }

  /** The place of the wrong choice that goes, and each choice's letter. Letters that are referred to stay as they are. */
  function choicesOf(form, { fewer }) {
    const gone = fewer && form.dataset.spare ? Number(form.dataset.spare) : undefined;
    const isFixed = form.querySelector("[data-lettered], .rb-shown-option");
    return { gone, letter: (place) => String.fromCharCode(65 + Number(place) - (place > gone && !isFixed ? 1 : 0)) };
  }

  function roomOf({ lines = 0, ruled, blank }) {
    const rows = Array.from({ length: lines }, () => element("div"));
    const room = element("div", { className: ruled ? "rb-room rb-ruled" : "rb-room" }, ...rows);
    if (blank) room.append(element("p", { className: "rb-answer-line" }, "Answer:"));
    return room;
  }

  function asked(html, { parts }, options) {
    const body = bodyOf(html);
    formsOf(body).forEach((form, place) => {
      const [{ room, points, label }, { gone, letter }] = [parts[place], choicesOf(form, options)];
      form.after(roomOf(room));
      if (parts.length > 1 && parts.some((part) => part.points !== 1)) {
        [...body.querySelectorAll("p > strong")].find((each) => each.textContent === label)?.after(` (${inPoints(points)})`);
      }
      form.querySelectorAll("[name=choice]").forEach((choice, at) => {
        if (at === gone) (choice.closest(".rb-shown-option") ?? choice.closest(".rb-option")).remove();
        else choice.replaceWith(choice.closest("[data-lettered]") ? "" : element("b", {}, `${letter(at)}.`));
      });
      removeAll(form, ".rb-reveal, .rb-entry, .rb-needs-script, legend");
      form.querySelector("textarea")?.closest("p").remove();
      form.replaceWith(...(form.matches(".rb-needs-script") ? [] : form.childNodes));
    });
    removeAll(body, ".rb-reveal");
    return body;
  }

  function answered(html, { number, parts }, options) {
    const body = bodyOf(html);
    const contentOf = (reveal) => [...(reveal?.children ?? [])].slice(1);
    removeAll(body, ".rb-feedback");
    for (const box of body.querySelectorAll(".rb-reveal [type=checkbox]")) box.replaceWith("☐");
    for (const legend of body.querySelectorAll(".rb-reveal legend")) legend.textContent = "Look for";
    const entries = formsOf(body).map((form, place) => {
      const [scope, { gone, letter }] = [form.closest(".rb-response") ?? form, choicesOf(form, options)];
      for (const why of scope.querySelectorAll(`[data-explains="${gone}"]`)) (why.closest("li") ?? why).remove();
      const [answer, working] = scope.querySelectorAll(".rb-reveal");
      const [content, letters] = [contentOf(answer), form.dataset.right?.split(" ").map(letter).join(", ")];
      const worth = options.withPoints ? ` (${inPoints(parts[place].points)})` : "";
      if (content[0]?.localName !== "p") content.unshift(element("p"));
      if (content[0].textContent.replaceAll(";", ",") === letters) content[0].replaceChildren(letters);
      else if (letters) content[0].prepend(element("strong", {}, `${letters}: `));
      content[0].prepend(element("strong", {}, number ? `Q${number}${parts[place].label}${worth}. ` : `Answer${parts[place].label}: `));
      // Other right ways of working may round differently.
      const { tolerance, places } = JSON.parse(form.dataset.rules ?? "{}");
      if (tolerance > 10 ** -places) content[0].append(` (accept within ${tolerance})`);
      return element("div", { className: "rb-keyed" }, ...content, ...contentOf(options.working ? working : null));
    });
    return [...entries, ...contentOf(options.working ? body.querySelector(":scope > .rb-reveal") : null)];
  }

  const heading = (words) => element("h2", { className: "rb-handout-title" }, words);
  /** A copy with fewer choices has a title that leads to its own key, and tells a classmate nothing. */
  const titled = (title, { fewer }) => title + (fewer ? " (form 2)" : "");

  function sheetOf(title, options, ...content) {
    const names = element("p", { className: "rb-name-line" }, ...["Name", "Date"].map((word) => element("span", {}, word)));
    return element("div", { className: "rb-sheet-of-paper" }, heading(titled(title, options)), names, ...content);
  }

  /** It is never printed with a student's sheet, or a two-sided printer would put it on the back. */
  const keyOf = (title, options, ...content) =>
    element("div", { className: "rb-sheet-of-paper rb-handout-key" }, heading(`Key to ${titled(title, options)}`), ...content);

  /** Tick boxes, by name, from their words. `read` gives whether each is ticked. */
  function optionsOf(words) {
    const boxes = Object.fromEntries(Object.keys(words).map((name) => [name, element("input", { type: "checkbox" })]));
    return {
      boxes,
      labels: Object.keys(words).filter((name) => words[name]).map((name) => element("label", { className: "rb-choose" }, boxes[name], words[name])),
      read: () => Object.fromEntries(Object.entries(boxes).map(([name, { checked }]) => [name, checked])),
    };
  }

  /** `versions` is the HTML that may be printed. */
  const accommodations = (versions) => ({
    large: "Large print",
    fewer: versions.some((html) => html.includes("data-spare")) && "One fewer wrong choice",
  });

  globalThis.residbook.paper = { asked, answered, sheetOf, keyOf, optionsOf, accommodations, inPoints, removeAll };
})();
