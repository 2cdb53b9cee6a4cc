// The table's addresses. Invites and game ids go in the hash, which a browser sends to no server.

import { el } from "./dom.js";
import { notify } from "./notices.js";

export const gameLink = (/** @type {string} */ id) => `#/game/${id}`;
export const replayLink = (/** @type {string} */ id) => `#/replay/${id}`;
export const inviteLink = (/** @type {string} */ invite) => `#/join/${encodeURIComponent(invite)}`;

/**
 * A link to pass on, with buttons to copy it and, where the device can, to share it.
 * @param {string} label
 * @param {string} hash
 */
export function linkToShare(label, hash) {
  const url = new URL(hash, location.href).href;
  const onclick = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select();
  // Closing the share sheet counts as a failure, and needs no message.
  const share = () => navigator.share({ title: "Thirty-One", url }).catch(() => {});
  return el(
    "div.share",
    {},
    el("label.field", {}, label, el("input", { readonly: true, value: url, onclick })),
    el("button", { onclick: copy }, "Copy"),
    "share" in navigator && el("button", { onclick: share }, "Share"),
  );
}

/** @param {Event} event */
async function copy(event) {
  const button = /** @type {HTMLElement} */ (event.currentTarget);
  const input = /** @type {HTMLInputElement} */ (button.parentElement?.querySelector("input"));
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain http has no clipboard API.
    input.select();
    if (!document.execCommand("copy")) return notify("The link is selected. Copy it from there.");
  }
  button.textContent = "Copied";
  button.focus();
  button.onblur = () => (button.textContent = "Copy");
}
