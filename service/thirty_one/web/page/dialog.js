// Modal dialogs. The browser keeps the focus inside one, and closes it on Escape.
/** @import {Content} from "../types.js" */

import { el } from "./dom.js";

let opened = 0;

/**
 * @param {string} kind Its class.
 * @param {Content} title
 * @param {Content} body
 * @param {Content} buttons
 * @returns {{dialog: HTMLDialogElement, closed: Promise<string>}} `closed` gives the button's answer, or "".
 */
export function openDialog(kind, title, body, buttons) {
  const id = `dialog-${++opened}`;
  const dialog = /** @type {HTMLDialogElement} */ (
    el(
      `dialog.${kind}`,
      { "aria-labelledby": id, "aria-describedby": `${id}-body` },
      el("h2", { id }, title),
      el("div.body", { id: `${id}-body`, tabindex: 0 }, body),
      el("div.row", {}, buttons),
    )
  );
  document.body.append(dialog);
  dialog.showModal();
  const closed = new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
  return { dialog, closed };
}

/**
 * A button that closes its dialog.
 * @param {Content} label
 * @param {string} answer
 */
export function closer(label, answer = "", primary = true) {
  const onclick = (/** @type {Event} */ event) =>
    /** @type {HTMLElement} */ (event.currentTarget).closest("dialog")?.close(answer);
  return el(primary ? "button.primary" : "button", { onclick, autofocus: primary }, label);
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} yes
 * @param {string} no
 */
export async function confirmed(title, text, yes, no) {
  const { closed } = openDialog("question", title, el("p", {}, text), [
    closer(yes, "yes", false),
    closer(no),
  ]);
  return (await closed) === "yes";
}
