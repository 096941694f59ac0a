// Elements and controls. A string only ever becomes a text node, so users' text stays text.
"use strict";
{
  const { applets } = globalThis.residbook;

  function setAttributes(node, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") node.addEventListener(name, value);
      else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
    }
    return node;
  }

  /** A function among the attributes listens for the event of that name. */
  function element(tag, attributes = {}, ...children) {
    const node = setAttributes(document.createElement(tag), attributes);
    // Or after Back the browser would fill it in as it was, in an applet that has started afresh.
    if (node.matches("input, select, textarea")) node.setAttribute("autocomplete", "off");
    node.append(...children.filter(Boolean));
    return node;
  }

  function shape(tag, attributes = {}, ...children) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    node.append(...children);
    return setAttributes(node, attributes);
  }

  function setText(node, text) {
    if (node.textContent !== text) node.textContent = text;
  }

  /** As `replaceChildren`, but it keeps the nodes that it can, since new text is slow to lay out. */
  function update(node, children) {
    if (children.length !== node.childNodes.length) return node.replaceChildren(...children);
    let next = node.firstChild;
    for (const child of children) {
      const kept = next;
      next = kept.nextSibling;
      if (kept.isEqualNode(child)) continue;
      if (kept instanceof Text && child instanceof Text) kept.data = child.data;
      else if (kept.cloneNode().isEqualNode(child.cloneNode())) update(kept, [...child.childNodes]);
      else kept.replaceWith(child);
    }
  }

  let count = 0;
  const newId = () => `rb-applet-part-${++count}`;

  const row = (...children) => element("div", { class: "rb-applet-row" }, ...children);

  const button = (words, click) =>
    element("button", { type: "button", class: "rb-button", click }, words);

  function checkbox(words, change) {
    const input = element("input", { type: "checkbox", change });
    return { input, node: element("label", { class: "rb-applet-check" }, input, words) };
  }

  /** A box for one number. `accept` gets it as a printed number. */
  function numberBox(words, accept) {
    const complaint = element("span", { class: "rb-applet-complaint", role: "alert" });
    const mark = (valid) => {
      input.setAttribute("aria-invalid", !valid);
      setText(complaint, valid ? "" : "Type a number such as −2.5, with no commas.");
    };
    const input = element("input", {
      type: "text",
      spellcheck: "false",
      change: () => {
        const value = applets.typed(input.value);
        mark(value !== null);
        if (value) accept(value);
      },
    });
    const label = element("label", {}, element("span", {}, words), input);
    const show = (printed) => {
      const text = printed?.text.replaceAll(",", "") ?? "";
      if (input.value !== text) input.value = text;
      input.style.width = `${Math.max(8, text.length + 3)}ch`;
      mark(true);
    };
    return { input, show, node: element("div", { class: "rb-applet-number" }, label, complaint) };
  }

  /**
   * Accepts what is being typed in a number box. A browser does so only after the pointer has acted
   * elsewhere, or after a touch perhaps not at all.
   */
  function finishTyping({ target }) {
    const box = document.activeElement?.closest(".rb-applet-number");
    if (box && !box.contains(target)) document.activeElement.blur();
  }

  /** Calls `move` with each position of the pointer that went down, and then `end`. */
  function follow(down, move, end) {
    const node = down.currentTarget;
    const listening = new AbortController();
    const on = (type, act) => {
      const own = (event) => event.pointerId === down.pointerId && act(event);
      node.addEventListener(type, own, { signal: listening.signal });
    };
    node.setPointerCapture(down.pointerId);
    on("pointermove", move);
    for (const type of ["pointerup", "pointercancel"]) {
      on(type, () => {
        listening.abort();
        end();
      });
    }
  }

  Object.assign(applets, { element, shape, setAttributes, setText, update, newId });
  Object.assign(applets, { row, button, checkbox, numberBox, finishTyping, follow });
}
