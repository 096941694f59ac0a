// An assignment's questions as a quiz on paper: several versions, or their keys.
(() => {
  "use strict";

  const { assigned, code, forms, marking, paper, practice, view } = globalThis.residbook;
  const { element } = forms;
  const [LETTERS, MOST_AT_ONCE] = [[..."ABCDEFGHIJKL"], 6];
  const POOL = "These versions come from the pool that students can practice on, so a student may have met the very same numbers.";

  /** Its versions in an order that depends on the question alone, so that version B prints the same next week. */
  function dealt({ question, versions, source }) {
    const rank = (version) => code.numberOf(String(code.numberOf(`${source} ${question.id} ${version}`)));
    return [...versions].sort((one, other) => rank(one) - rank(other));
  }

  /** A version's first sentence, which says what its data are. */
  const storyOf = (html) => html.replace(/<[^>]*>/g, "").split(/[.?]\s|\n/, 1)[0];

  /**
   * The questions of each letter. One with a goal of three is asked three times. No version returns until all
   * have been used, and a letter avoids telling one story twice: r in one question would give away r² in the next.
   */
  function quizzesOf(items, versions) {
    const decks = items.map((item, at) => dealt(item).map((version) => ({ version, html: versions[at][version], story: storyOf(versions[at][version]), uses: 0 })));
    return LETTERS.map(() => {
      const drawn = [];
      function draw(deck) {
        const fewest = Math.min(...deck.map(({ uses }) => uses));
        const left = deck.filter((card) => card.uses === fewest && !drawn.includes(card));
        const card = left.find(({ story }) => !drawn.some((each) => each.story === story)) ?? left[0];
        card.uses++;
        drawn.push(card);
        return card;
      }
      const all = items.flatMap(({ goal, question }, at) =>
        Array.from({ length: goal }, () => draw(decks[at])).map(({ html, version }) => ({ html, parts: question.parts.slice(0, question.keys[version].length) })),
      );
      return all.map((each, at) => ({ ...each, number: at + 1, points: each.parts.reduce((sum, { points }) => sum + points, 0) }));
    });
  }

  function repeatsInWords(items, count) {
    let before = 0;
    const numbers = items.flatMap(({ goal, versions }) => {
      const own = Array.from({ length: goal }, () => ++before);
      return versions.length < goal * count ? own : [];
    });
    const which = `${numbers.length > 1 ? "Questions" : "Question"} ${numbers.join(", ")}`;
    return numbers.length ? `${which} cannot be different in each of ${marking.counted(count, "version")}.` : "";
  }

  practice.tools.quiz = async (opener, { assignment, items, marked }) => {
    const versions = await Promise.all(items.map(assigned.versionsOf));
    const quizzes = quizzesOf(items, versions);
    const menu = (options, selectedIndex) => Object.assign(element("select", {}, ...options.map((each) => new Option(each))), { selectedIndex });
    const count = menu(Array.from({ length: MOST_AT_ONCE }, (_, at) => at + 1), 1);
    const first = menu(LETTERS.slice(0, -MOST_AT_ONCE + 1), 0);
    const { boxes, labels, read } = paper.optionsOf({
      key: marked && "Keys",
      working: marked && "Worked solutions",
      ...paper.accommodations(versions.flat()),
    });
    const menus = [element("label", {}, "Versions", count), element("label", {}, "Starting at", first)];
    const controls = element("div", { className: "rb-entry", onchange: draw }, ...menus, ...labels, ...view.printer());
    const [repeats, sheets] = [element("p", { role: "status" }), element("div", { className: "rb-handout" })];
    const keys = marked ? "Choose Keys to print those by themselves." : "This copy hides its solutions, so it has no keys.";
    const notes = element("p", {}, `${POOL} For a retake, start at a later letter. ${keys}`);
    const shown = view.open("Print a quiz", opener, element("div", { className: "rb-on-screen" }, controls, notes, repeats), sheets);
    shown.querySelector("h1").classList.add("rb-on-screen");

    function draw(event) {
      if (event?.target === boxes.working && boxes.working.checked) boxes.key.checked = true;
      boxes.working.checked &&= boxes.key.checked;
      const options = { ...read(), withPoints: true };
      const made = LETTERS.slice(first.selectedIndex, first.selectedIndex + Number(count.value)).map((letter) => {
        const [title, questions] = [`${assignment.title}, version ${letter}`, quizzes[LETTERS.indexOf(letter)]];
        if (options.key) return paper.keyOf(title, options, ...questions.flatMap((each) => paper.answered(each.html, each, options)));
        const boxOf = (each) =>
          assigned.boxOf(`quiz-${letter}-${each.number}`, `Question ${each.number} (${paper.inPoints(each.points)})`, paper.asked(each.html, each, options));
        const total = element("p", {}, `${paper.inPoints(questions.reduce((sum, { points }) => sum + points, 0))} in all. Show your work.`);
        return paper.sheetOf(title, options, total, ...questions.map(boxOf));
      });
      repeats.textContent = repeatsInWords(items, first.selectedIndex + Number(count.value));
      sheets.classList.toggle("rb-large", options.large);
      sheets.replaceChildren(...made);
    }
    draw();
  };
})();
