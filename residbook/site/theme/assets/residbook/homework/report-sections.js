// The report's tables and lists: the class over all its tasks, and one task question by question.
(() => {
  "use strict";

  const { assignment, classWork, forms, marking, reportFiles, results, tasks, view } = globalThis.residbook;
  const { element, button } = forms;
  const [{ counted }, { linkTo }] = [marking, results];
  const VAST_CELLS = 1000;

  const headed = (tag) => (title, isShown, ...content) => (isShown ? [element(tag, {}, title), ...content] : []);
  const [section, subsection] = [headed("h2"), headed("h3")];
  const actions = (...controls) => element("p", { className: "rb-entry rb-on-screen" }, ...controls);
  const small = (...words) => element("small", {}, ...words);
  const who = ({ name, login }) => (login ? [name, small(login)] : [name]);
  const outOf = ({ earned, possible }) => `${tasks.sum([earned])} of ${tasks.sum([possible])}`;

  /** A large class's tables are made only when they are wanted. */
  function folded(words, make) {
    const summary = element("summary", {}, words);
    const details = element("details", { className: "rb-answers" }, summary);
    details.ontoggle = () => summary.nextSibling ?? details.append(make());
    return details;
  }

  /** A column for each task or skill. */
  function grid(label, headings, rows) {
    const made = view.table(label, ["Student", ...headings], rows);
    made.firstChild.classList.toggle("rb-vast", rows.length * headings.length > VAST_CELLS);
    return made;
  }

  /** It has no student's name, since a link travels. Nothing if they got nothing wrong. */
  function followUp(handIns, title, words, label) {
    const items = classWork.mostMissed(handIns);
    if (!items.length) return [];
    const href = assignment.linkTo({ title, items }).replace(/assignment(\.html|\/)#/, "teachers/assign$1#");
    return [element("a", { href, label, target: "_blank" }, words)];
  }

  function ofClass(work) {
    const { students, tasks: all } = work;
    const today = new Date().toLocaleDateString([], { dateStyle: "medium" });
    const title = all.length > 1 ? `Follow-up, ${today}` : `Follow-up: ${all[0].title}`;
    const score = (handIn) => (handIn.possible ? outOf(handIn) : "handed in");
    const rows = students.map((student) => [
      who(student),
      ...all.map((task) => student.handIns.filter((handIn) => handIn.task === task).map(score).join(" or ") || "–"),
      followUp(student.handIns, `Extra practice, ${today}`, "Follow-up", `Follow-up for ${student.name}`),
    ]);
    const forAll = followUp(all.flatMap(({ handIns }) => handIns), title, "Make a follow-up for the class");
    const download = button("Download all scores", () => reportFiles.download("scores", reportFiles.ofClass(work)));
    const skills = classWork.skillsOf(students);
    return [
      ...section("Students by assignment", true, actions(download, ...view.printer(), ...forAll)),
      grid("Students by assignment", [...all.map((task) => task.title), "What they got wrong"], rows),
      ...section("Skills, weakest first", skills.length, skillsTable(skills), folded("Students by skill", () => skillsGrid(skills, students))),
    ];
  }

  function skillsTable(skills) {
    const rows = skills.map(({ label, share, byStudent }) => {
      const reached = [...byStudent.values()].filter(({ earned, possible }) => earned >= possible);
      const untried = [...byStudent.values()].filter(({ tried }) => !tried);
      return [label, `${Math.round(100 * share)}%`, `${reached.length} of ${byStudent.size}`, String(untried.length)];
    });
    return view.table("Skills", ["Skill", "Points earned", "Students with every point", "Did not try it"], rows);
  }

  function skillsGrid(skills, students) {
    const cells = (student) => skills.map(({ byStudent }) => (byStudent.has(student) ? outOf(byStudent.get(student)) : "–"));
    const rows = students.map((student) => [who(student), ...cells(student)]);
    return grid("Students by skill", skills.map(({ label }) => label), rows);
  }

  function ofTask(task, isOnly) {
    const [mistakes, questions, answers] = [classWork.mistakesOf(task), classWork.questionsOf(task), answersToRead(task)];
    const download = button("Download CSV", () => reportFiles.download(`${task.title} homework`, reportFiles.ofTask(task)));
    return [
      element("h2", {}, task.title),
      actions(download, ...(isOnly ? [] : followUp(task.handIns, `Follow-up: ${task.title}`, "Make a follow-up to this one"))),
      ...subsection("Commonest mistakes", mistakes.length, mistakesList(mistakes, task)),
      ...subsection("Hardest questions", questions.length, questionsTable(questions)),
      ...subsection("Who did what", true, studentsTable(task)),
      ...subsection("Answers to read", answers.length, ...answers),
    ];
  }

  function mistakesList(mistakes, { handIns }) {
    const items = mistakes.map(({ heading, reason, link, section: title, students, parts }) => {
      const places = parts.map((part) => small(linkTo(part.address, `Question ${part.name}`), `: ${part.about}`));
      const reteach = link ? ["Reteach: ", linkTo(link, title)] : [];
      const names = small(students.map(({ name }) => name).join(", "));
      const words = element("p", {}, element("strong", {}, heading), ` ${reason}`, ...places);
      return element("li", {}, words, element("p", {}, `${students.length} of ${counted(handIns.length, "student")}. `, ...reteach, names));
    });
    return element("ol", { className: "rb-mistakes" }, ...items);
  }

  function questionsTable(questions) {
    const header = ["Question", "Right on first try", "Right later", "Not right", "Opened the answer"];
    const rows = questions.map(({ part, tried, first, later, wrong, opened }) => [
      [linkTo(part.address, part.name), small(part.about)],
      `${first} of ${tried}`,
      ...[later, wrong, opened].map(String),
    ]);
    return view.table("Hardest questions", header, rows);
  }

  function studentsTable({ handIns, parts, isPage, outOf: most }) {
    const scores = (...cells) => (most ? cells : []);
    const points = isPage ? [`Points on first try, of ${most}`, "Points on any try"] : [`Points, of ${most}`];
    const header = ["Student", "Answered", ...scores(...points, "Missed at first", "Opened the answer"), "Not answered"];
    const rows = classWork.inOrder(handIns).map((handIn) => {
      const { made, counts, possible, first, earned, results: all } = handIn;
      const score = (each) => (possible === most ? String(each) : `${each} of ${possible}`);
      const names = (test) => parts.filter((_, at) => counts[at] && test(all[at])).map((part) => part.name).join(", ");
      const missed = names(({ count, right }) => count > Number(right));
      return [
        [...who(handIn), small(reportFiles.dated(made))],
        `${all.filter(results.isAnswered).length} of ${counts.filter(Boolean).length}`,
        ...scores(...(isPage ? [first, earned] : [earned]).map(score), missed, names(({ opened }) => opened)),
        names((result) => !results.isAnswered(result)),
      ];
    });
    return view.table("Who did what", header, rows);
  }

  function answersToRead({ handIns, parts }) {
    return parts.flatMap((part, at) => {
      const writers = handIns.filter((student) => student.results[at].unmarked.length);
      const rows = () => classWork.inOrder(writers).map((student) => [student.name, results.inWords(student.results[at], part)]);
      const table = () => view.table(`Answers to question ${part.name}`, ["Student", "Answer"], rows());
      return writers.length ? folded(`${part.name}. ${part.about} (${counted(writers.length, "answer")})`, table) : [];
    });
  }

  globalThis.residbook.reportSections = { section, ofClass, ofTask };
})();
