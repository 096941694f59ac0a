// A page's questions as a sheet to photocopy, in any one version, or its key.
(() => {
  "use strict";

  const { forms, marking, paper, practice, results, view } = globalThis.residbook;
  const { element } = forms;
  const { removeAll } = paper;
  const ON_SCREEN_ONLY = `script, link, h1, .headerlink, .md-content__button, .rb-view, .rb-progress, .rb-whose,
    .rb-meaning, .rb-guessed, .rb-my-progress, details.code, .tabbed-set > input, .rb-sittings, .rb-turns,
    [data-picker], [data-shown][hidden], .rb-for:not([open]), .rb-sitting[data-beyond][hidden]`;
  const isLesson = ({ page }) => /^(my-)?lessons\//.test(page);
  const isUnfolded = ({ anchor }) => !document.getElementById(anchor).closest(".rb-for:not([open])");
  const liveOf = ({ anchor }) => practice.questions.find(({ node }) => node.id === anchor);

  /** The questions, under their headings. A lesson's headings say what it teaches, and so give answers away. */
  function questionsAlone(copy, index) {
    const all = [...copy.querySelectorAll(isLesson(index) ? ".rb-question" : "h2, .rb-question")];
    return all.filter((each, at) => each.localName !== "h2" || all[at + 1]?.matches(".rb-question"));
  }

  /** The page with nothing to click, and nothing of a student's. */
  function copyOf(article) {
    const copy = article.cloneNode(true);
    removeAll(copy, ON_SCREEN_ONLY);
    for (const part of copy.querySelectorAll(".rb-sitting, .rb-for")) {
      part.replaceWith(...[...part.children].filter((child) => child.localName !== "summary"));
    }
    for (const applet of copy.querySelectorAll(".rb-applet")) {
      applet.replaceWith(...(applet.querySelector(".rb-applet-fallback")?.children ?? []));
    }
    for (const details of copy.querySelectorAll("details")) details.open = true;
    for (const input of copy.querySelectorAll(".rb-guess input")) Object.assign(input, { value: "", checked: false, name: "" });
    return copy;
  }

  /** `chosen` has the HTML of each of the index's questions. */
  function sheetOf(article, index, chosen, title, options) {
    const copy = copyOf(article);
    const forTheKey = [...copy.querySelectorAll(".teacher, .solution")];
    if (options.key) {
      const entries = index.questions.flatMap((each, at) => paper.answered(chosen[at], each, options));
      return paper.keyOf(title, options, ...entries, ...(options.text ? forTheKey : []));
    }
    for (const box of forTheKey) box.remove();
    index.questions.forEach((question, at) => {
      const box = copy.querySelector(`[id="${CSS.escape(question.anchor)}"]`);
      box?.classList.remove("rb-live");
      box?.replaceChildren(box.firstElementChild, paper.asked(chosen[at], question, options));
    });
    removeAll(copy, ".rb-tick");
    return paper.sheetOf(title, options, ...(options.text ? copy.childNodes : questionsAlone(copy, index)));
  }

  practice.tools.handout = async (opener) => {
    const whole = await results.indexOf(practice.page);
    const index = { ...whole, questions: whole.questions.filter(isUnfolded) };
    const live = index.questions.map(liveOf);
    const versions = await Promise.all(live.map(({ node }) => practice.versionsOf(node)));
    const most = Math.max(...versions.map((each) => each.length));

    const version = element("select", {}, ...Array.from({ length: most }, (_, at) => new Option(at + 1, at)));
    const { boxes, labels, read } = paper.optionsOf({
      text: "The page's other text",
      key: index.marked && "Key",
      working: index.marked && "Worked solutions",
      ...paper.accommodations(versions.flat()),
    });
    const { key, working } = boxes;
    // A lesson's text is for reading, and any other page's belongs with its questions.
    boxes.text.checked = !isLesson(index);
    const controls = element(
      "div",
      { className: "rb-on-screen rb-entry", onchange: draw },
      ...(most > 1 ? [element("label", {}, "Version", version)] : []),
      ...labels,
      ...view.printer(),
    );
    const warning = element("p", { className: "rb-on-screen", role: "status" });
    const keysOf = (question) => question.keys[version.value % question.keys.length];
    let warned = false;

    /** The key opens every answer on the sheet, so it waits until that is understood. */
    function warn() {
      const count = live.filter((question) => keysOf(question).some((each) => practice.isAtStake(question, each))).length;
      if (warned || !key.checked || !count) return warning.replaceChildren();
      const wasWorking = working.checked;
      key.checked = false;
      const words = `If this page is your homework, the key gives up the points for ${marking.counted(count, "question")}, in each version that it shows.`;
      forms.ask(warning, words, "Show the key anyway", () => {
        [warned, key.checked, working.checked] = [true, true, wasWorking];
        draw();
      });
    }
    const sheets = element("div", { className: "rb-handout" });
    const shown = view.open("Print a handout", opener, controls, warning, sheets);
    shown.querySelector("h1").classList.add("rb-on-screen");

    function draw(event) {
      if (event?.target === working && working.checked) key.checked = true;
      warn();
      if (!key.checked) working.checked = false;
      const chosen = versions.map((each) => each[version.value % each.length]);
      const title = index.title + (most > 1 ? `, version ${Number(version.value) + 1}` : "");
      sheets.classList.toggle("rb-large", boxes.large.checked);
      sheets.replaceChildren(sheetOf(shown.parentElement, index, chosen, title, read()));
      if (key.checked) for (const question of live) practice.noteOpened(question, keysOf(question));
    }
    draw();
  };

  /** The browser's own Print then gives the student's copy, in the versions that are on the screen. */
  practice.tools.printAsHandout = async (article) => {
    const whole = await results.indexOf(practice.page);
    addEventListener("beforeprint", () => {
      if (!article.isConnected || article.querySelector(".rb-view")) return;
      const index = { ...whole, questions: whole.questions.filter(isUnfolded) };
      const chosen = index.questions.map(liveOf).map(({ html }) => html);
      const sheets = element("div", { className: "rb-handout" }, sheetOf(article, index, chosen, index.title, { text: true }));
      const shown = element("div", { className: "rb-view" }, sheets);
      article.prepend(shown);
      addEventListener("afterprint", () => shown.remove(), { once: true });
    });
  };
})();
