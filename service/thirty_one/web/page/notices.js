// Short messages over the page: what went wrong, and whether the server is in reach.

import { explain } from "../words/problems.js";
import { byId, el, redraw } from "./dom.js";

const SECONDS_TO_READ = 8;
let timer = 0;

/** @param {string} text */
export function notify(text) {
  clearTimeout(timer);
  timer = setTimeout(clearNotice, SECONDS_TO_READ * 1000);
  const close = el("button.quiet", { onclick: clearNotice, "aria-label": "Close this message" }, "×");
  byId("notice").replaceChildren(el("p.notice", {}, el("span", {}, text), close));
}

export function clearNotice() {
  byId("notice").replaceChildren();
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) notify(explain(error));
}

/** @param {boolean} connected */
export function showConnection(connected) {
  redraw(byId("connection"), !connected && el("p.notice", {}, "No answer from the server. Reconnecting…"));
}

/**
 * A click or submit handler that runs once at a time, and tells the player if it fails.
 * @param {() => Promise<unknown>} work
 */
export function action(work) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const control = /** @type {HTMLElement} */ (event.currentTarget);
    if (control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    await work().catch(complain);
    control.removeAttribute("aria-busy");
  };
}
