// A student's record, or some of it, as a code: in a slip or in a link. No DOM here.
//
// A parcel is {name, page, made, course, chosen, events, assignment}. A link's has no `page`, `chosen` is when
// the student chose the course, and `assignment` is the fragment of one's link, or empty.
// Format 2 is those in a list, with the events as record.js packs them.
(() => {
  "use strict";

  const { code, format1, record } = globalThis.residbook;
  const FORMAT = 2;
  /** Each has a letter that no code has, and is found even if a line is broken inside it. */
  const [START, STOP] = ["RBSLIP", "RBSTOP"];
  const broken = (word) => [...word].join("[^a-z\\d]{0,12}");
  const MARKS = new RegExp(`(?:^|[^a-z])(${broken(START)})|${broken(STOP)}`, "gi");
  const MARKUP = /<\/?[a-z][a-z:]*(?:\s[^<>]*)?\/?>|&#?\w+;|=20|=C2=A0|\0/gi;

  const pack = ({ name, page = "", course = "", chosen = 0, events, assignment }) =>
    code.write(FORMAT, [name, page, Date.now(), course, chosen, record.packed(events), ...(assignment ? [assignment] : [])]);

  /** Gives {parcel}, or else its {trouble}: "damaged", or "later" for a format that is still to come. */
  function unpack(text) {
    const fromList = ([name, page, made, course, chosen, events, assignment = ""]) =>
      ({ name, page, made, course, chosen, events: record.unpacked(events), assignment: assignment.trim() });
    const { format, value } = record.tried(() => code.read(text)) ?? {};
    const parcel = record.tried(() => (format === FORMAT ? fromList(value) : format1.parcelOf(value)));
    if (format > FORMAT) return { trouble: "later" };
    return format && typeof parcel?.name === "string" ? { parcel } : { trouble: "damaged" };
  }

  /** Of drafts it has only those that stand, which the student is shown. Spaces let a mail program wrap it. */
  function slipOf({ title, name, page, course, events, assignment }, { parts, strays }) {
    const standing = [...parts.flatMap(({ forms }) => [...forms.values()].flatMap((form) => form.standing)), ...strays];
    const stands = ({ at, given }) => standing.some((each) => each.at === at && each.given === given);
    const isWanted = (event) => (event.did === "typed" ? stands(event) : !["turned", "guessed"].includes(event.did));
    const [digit, ...rest] = pack({ name, page, course, assignment, events: events.filter(isWanted) });
    return `Slip from ${name} for “${title}”: ${START}${digit} ${rest.join("").match(/.{1,20}/g).join(" ")} ${STOP}`;
  }

  function linkOf(events) {
    const { course, at } = globalThis.residbook.course?.choice() ?? {};
    const start = document.querySelector(".rb-assignment") ? `${location.href.split(/[?#]/)[0]}${location.hash}&` : `${location.href.split("#")[0]}#`;
    return `${start}progress=${pack({ name: record.mine().name, course, chosen: at, events })}`;
  }

  /** For each slip, its `line` and `opening` words, and either the `slip` or its `trouble`. */
  function findAll(pasted) {
    const text = pasted.replace(MARKUP, (markup) => markup.replace(/[^\n]/g, "") || " ");
    const found = [];
    let [line, passed, open] = [1, 0, undefined];
    for (let mark; (mark = MARKS.exec(text)); ) {
      const end = mark.index + mark[0].length;
      const before = text.slice(passed, end - (mark[1] ?? mark[0]).length);
      line += text.slice(passed, end).match(/\n/g)?.length ?? 0;
      passed = end;
      if (open && !mark[1]) {
        const { parcel, trouble = "damaged" } = unpack(before);
        Object.assign(open, parcel?.page && parcel.made >= 0 ? { slip: parcel, trouble: undefined } : { trouble });
        open = undefined;
        continue;
      }
      const words = before.slice(-300).replace(/[\s>]+/g, " ");
      const [, opening = ""] = words.match(/.*(Slip from .*?)[: ]*$/) ?? [];
      found.push({ line, opening: mark[1] ? opening : "", trouble: "cut" });
      open = mark[1] && found[found.length - 1];
    }
    return found;
  }

  globalThis.residbook.slips = { pack, unpack, slipOf, linkOf, findAll };
})();
