// What each student has done in this browser, as a list of events. Nothing else is stored. No DOM here.
//
// An event is {at, did, page, id, like, stamp, given, ticks, told}. `at` is in milliseconds. `id` and
// `like` name the question, and `stamp` the part of one version: see document/ids.py. `given` has a
// line for each box or chosen option, and `ticks` a 0 or 1 for each point of a checklist. `told` is
// what a check was said to be at the time: 0 for no try, 1 for wrong or 2 for right, then its mistakes.
(() => {
  "use strict";

  // Several books may share an origin or a disk, so each is known by the folder that it is in.
  const site = new URL("../../../", document.currentScript.src);
  const [RECORDS, CURRENT] = [`residbook:record:2:${site.pathname}:`, `residbook:student:${site.pathname}`];
  // Under instant loading this runs for every page, and they must all share one copy of the store.
  if (globalThis.residbook?.record?.site.href === site.href) return;

  /** The bound: how many of the first and of the last are kept, of each deed on one form. */
  const KEPT = { began: [9, 0], opened: [1, 0], typed: [0, 5], checked: [20, 1] };
  /** In an LMS's frame the record is the LMS's, and nothing is kept here for the next student to find. */
  const isLent = new URLSearchParams(location.search).has("lms");
  const store = () => (isLent ? undefined : localStorage);
  const BLANK = { id: 0, like: "", stamp: [], given: "", ticks: "", told: [] };
  const byTime = (one, other) => one.at - other.at;
  /** Opening an assignment draws its versions, and that is nobody's work yet. */
  const isWork = ({ page, did }) => !page.includes("/") || !["began", "turned"].includes(did);
  /** A turn to a version that the student did not ask for: each device makes one when it opens an assignment. */
  const DRAW = { did: "turned", given: "drawn" };
  const isDraw = ({ did, given }) => did === DRAW.did && given === DRAW.given;
  const isText = (value) => typeof value === "string";
  const placeOf = ({ page, id, stamp }) => `${page} ${id} ${stamp}`;

  function groups(items, keyOf) {
    const found = new Map();
    for (const item of items) {
      const key = keyOf(item);
      found.get(key)?.push(item) ?? found.set(key, [item]);
    }
    return found;
  }

  /** In order of time, and the same in whatever order they came. */
  function merged(...lists) {
    const inOrder = (a, b) => byTime(a, b) || (placeOf(a) + a.did + a.given < placeOf(b) + b.did + b.given ? -1 : 1);
    const nameOf = (event) => `${placeOf(event)} ${event.at} ${event.did === "typed" ? event.given : event.did}`;
    const all = lists.flat().map((event) => ({ ...BLANK, ...event })).sort(inOrder);
    const distinct = new Map(all.map((event) => [nameOf(event), event])).values();
    const bounded = [...groups(distinct, (event) => placeOf(event) + event.did + event.told[0]).values()].flatMap((alike) => {
      const [first, last] = KEPT[alike[0].did] ?? [0, 1];
      return alike.filter((_, at) => at < first || at >= alike.length - last);
    });
    return bounded.sort(inOrder);
  }

  /** Format 2, in the store and in every code: [first time, [page, id, like, stamp, row, …], …]. */
  function packed(events) {
    const start = events[0]?.at ?? 0;
    const row = ({ at, did, given, ticks, told }) => [at - start, did, given, ticks, ...told];
    const place = ({ page, id, like, stamp }) => [page, id, like, stamp];
    return [start, ...[...groups(events, placeOf).values()].map((all) => [...place(all[0]), ...all.map(row)])];
  }

  /** Throws if it is anything else. */
  function unpacked([start, ...places]) {
    const events = [];
    for (const place of places) {
      const [page, id, like, [...stamp]] = place;
      for (let at = 4; at < place.length; at++) {
        // By number, since taking a list apart is slow, and a term's report does this for every event.
        const row = place[at];
        const event = { at: start + row[0], did: row[1], page, id, like, stamp, given: row[2], ticks: row[3], told: row.slice(4) };
        if (!(event.at >= 0 && isText(like) && isText(event.given) && isText(event.ticks))) throw new TypeError("Not a record");
        events.push(event);
      }
    }
    return events.sort(byTime);
  }

  /** Gives nothing where storage is blocked or full, or what it holds is damaged. */
  function tried(action) {
    try {
      return action();
    } catch {
      return undefined;
    }
  }

  /** By student: {who, name, events}, the `text` that was last in storage, and whether more is `unsaved`. */
  const held = new Map();
  const listeners = [];
  /** The times of what this page has noted since anything else changed the record. */
  const recent = new Set();
  /** While a lesson is on the projector, the time of the last event that the class is not to see. */
  let hiddenUntil;
  let current = tried(() => store().getItem(CURRENT)) ?? "0";

  function recall(who) {
    const [text, known] = [tried(() => store().getItem(RECORDS + who)), held.get(who)];
    if (known && known.text === text) return known;
    const found = tried(() => [JSON.parse(text)[0].trim(), unpacked(JSON.parse(text)[1])]);
    const [name = "", events = []] = found ?? [];
    const isAhead = known && (known.unsaved || (text && !found));
    const unsaved = isAhead && { name: known.name || name, events: merged(events, known.events), unsaved: true };
    return held.set(who, { who, name, events, text, ...unsaved }).get(who);
  }

  /** `edit` gives the fields to change. It gets the record as it is now, since another tab may have written. */
  function change(edit) {
    const mine = Object.assign(recall(current), edit(recall(current)), { unsaved: true });
    const text = JSON.stringify([mine.name, packed(mine.events)]);
    tried(() => {
      store().setItem(RECORDS + current, text);
      Object.assign(mine, { text, unsaved: false });
    });
  }

  /** A draft that is still being typed gives way to what is next typed or checked there. */
  function note(fields) {
    change(({ events }) => {
      // Later than all that is known, even if another device's clock was ahead.
      const event = { ...BLANK, ...fields, at: Math.max(Date.now(), (events[events.length - 1]?.at ?? 0) + 1) };
      const own = events.filter(({ id }) => id === event.id);
      const last = own[own.length - 1];
      const isBeingTyped = last?.did === "typed" && recent.has(last.at) && placeOf(last) === placeOf(event);
      if (isBeingTyped && ["typed", "checked"].includes(event.did)) own.pop();
      if (!events.some(({ page }) => page === event.page)) own.push({ did: "began", page: event.page, at: event.at });
      recent.add(event.at);
      return { events: [...events.filter(({ id }) => id !== event.id), ...merged(own, [event])].sort(byTime) };
    });
  }

  function tell() {
    recent.clear();
    for (const listener of listeners) listener();
  }
  function refresh() {
    current = tried(() => store().getItem(CURRENT)) ?? current;
    tell();
  }
  addEventListener("storage", ({ key }) => (key === null || key === CURRENT || key === RECORDS + current) && refresh());
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());

  (globalThis.residbook ??= {}).record = {
    ...{ site, isLent, isWork, DRAW, isDraw, byTime, groups, tried, merged, packed, unpacked, note, recent },
    mine: () => recall(current),
    /** False when storage is blocked or full: work then lasts until the page is closed. */
    isSaved: () => recall(current).text !== undefined && !recall(current).unsaved,
    /** Everyone else who has work here. */
    others() {
      const stored = (tried(() => Object.keys(store())) ?? []).flatMap((key) => key.split(RECORDS).slice(1));
      const everyone = [...new Set([...stored, ...held.keys()])].sort().map(recall);
      return everyone.filter(({ who, events }) => who !== current && events.some(isWork));
    },
    /** With no `who`, to a new record. */
    turnTo(who = `${Date.now()}.${held.size}`) {
      current = who;
      tried(() => store().setItem(CURRENT, who));
      tell();
    },
    present(wanted) {
      hiddenUntil = wanted ? (recall(current).events.slice(-1)[0]?.at ?? 0) : undefined;
      tell();
    },
    isPresenting: () => hiddenUntil !== undefined,
    isInSight: ({ at }) => !(at <= hiddenUntil),
    /** `edit` takes the events, and gives those to keep. A `name` replaces the student's. */
    change(edit, name) {
      change((mine) => ({ events: edit(mine.events), name: name ?? mine.name }));
      tell();
    },
    /** Calls `listener` after any change but this page's own `note`. */
    watch: (listener) => listeners.push(listener),
  };
})();
