// What every applet has: the linked view, read-outs, a menu of data sets, reset and announcements.
"use strict";
{
  const { applets } = globalThis.residbook;
  const { element, setText, update, row, button, finishTyping, readout, Data, LinkedView, withLines } = applets;

  const PAUSE = 600;
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  /** A synthesizer would say “y circumflex” and “r two”. */
  const SAID = { ŷ: " y hat", ȳ: " y bar", "²": " squared", "^": " to the power " };
  const aloud = (words) => words.replace(/ ?[ŷȳ²^]/g, (sign) => SAID[sign.trim()]).trim();

  /**
   * A setting gives `task`, `controls()`, `start()` and `scene()`. The scene is the linked view's,
   * with `readouts`, a one-line `headline`, and `lab`: the `data`, `lines` and `options` that “Open
   * in the lab” carries.
   */
  class Applet extends HTMLElement {
    choice = 0;
    #speech;
    #frame;

    get keyHelp() {
      return "The arrow keys go from point to point.";
    }

    /** Whether residuals and their plot are left out. */
    get plain() {
      return this.config.detail === "plain";
    }

    connectedCallback() {
      if (this.view) return;
      this.config = JSON.parse(this.dataset.config);
      this.view = new LinkedView(this);
      const part = (tag, name, more) => element(tag, { class: `rb-applet-${name}`, ...more });
      this.taskLine = part("p", "task");
      this.about = part("p", "about");
      this.headline = part("p", "headline", { "aria-hidden": true, translate: "no" });
      this.readouts = part("dl", "readouts");
      this.status = element("p", { class: "rb-sr", role: "status" });
      this.labLink = this.dataset.lab && element("a", { class: "rb-lab-link" }, "Open in the lab");
      const menu = this.#menu();
      const { above = [], below = [], after = [] } = this.controls();
      const reset = button("Reset", () => this.reset());
      this.prepend(
        this.taskLine,
        element("div", { class: "rb-applet-controls" }, menu, ...above),
        this.about,
        element("div", { class: "rb-applet-body" }, this.headline, this.view.node, this.readouts),
        element("div", { class: "rb-applet-controls" }, ...below, row(reset, this.labLink)),
        ...after,
        this.status,
      );
      const finish = (event) => event.target.closest("svg") || finishTyping(event);
      this.addEventListener("pointerdown", finish, { capture: true });
      this.setAttribute("role", "group");
      this.setAttribute("aria-label", this.name);
      this.parentElement.dataset.ready = "";
      this.open();
    }

    #menu() {
      const options = this.config.choices.map(({ name }, value) =>
        element("option", { value }, name),
      );
      const change = () => this.choose(Number(this.menu.value));
      this.menu = element("select", { change }, ...options);
      const label = element(
        "label",
        { class: "rb-applet-menu" },
        element("span", {}, "Data"),
        this.menu,
      );
      return (options.length > 1 || this.config.limit) && label;
    }

    /** The first showing, which is not announced. */
    open() {
      this.load(Data.fromQuery(this.config.choices[this.choice].query));
    }

    choose(choice) {
      this.choice = choice;
      this.open();
      this.changed(`${this.config.choices[choice].name}.`);
    }

    reset() {
      this.load(this.data);
      this.changed("Reset.");
    }

    load(data) {
      cancelAnimationFrame(this.#frame);
      this.data = data;
      this.view.selected = this.view.current = null;
      this.start();
      setText(this.taskLine, this.task);
      const { sample = "" } = this.config.choices[this.choice] ?? {};
      setText(
        this.about,
        [sample, data.madeUp && "These data are made up."].filter(Boolean).join(" "),
      );
      this.render();
      this.settled();
    }

    render() {
      this.shown = this.scene();
      this.view.draw(this.shown);
      setText(this.headline, this.shown.headline);
      const readouts = this.shown.readouts.filter(Boolean);
      update(this.readouts, readouts.map(readout));
    }

    /** After each thing that the reader does. Only the last of a quick run is announced. */
    changed(lead = "") {
      this.render();
      this.settled();
      this.say(`${lead} ${this.shown.summary}`.trim());
    }

    /** Work that can wait until a drag is over. */
    settled() {
      if (!this.labLink) return;
      const { data = this.data, lines, options = "" } = this.shown.lab;
      this.labLink.hidden = !data.n;
      this.labLink.href = `${this.dataset.lab}#${withLines(lines, data.query)}${options}`;
    }

    say(words, pause = PAUSE) {
      clearTimeout(this.#speech);
      this.#speech = setTimeout(() => (this.status.textContent = aloud(words)), pause);
    }

    /** Calls `show` with a share that eases from 0 to 1; at once with 1 under reduced motion. */
    animateTo(show, duration) {
      cancelAnimationFrame(this.#frame);
      const began = performance.now();
      const frame = () => {
        const time = stillness.matches || !duration ? 1 : (performance.now() - began) / duration;
        show(time < 1 ? time * time * (3 - 2 * time) : 1);
        if (time >= 1) return this.changed();
        this.render();
        this.#frame = requestAnimationFrame(frame);
      };
      frame();
    }

    /** What dragging from this place would do, if anything. */
    mover() {
      return null;
    }

    /** A click on an empty part of the scatterplot. */
    tapped() {}

    /** Whether the setting has used this key, pressed on the scatterplot. */
    pressed() {
      return false;
    }
  }

  Object.assign(applets, { Applet, aloud });
}
