// Shows the screen that the address names.
/** @import {Screen} from "./types.js" */

import { frontPage } from "./front/front.js";
import { invitePage } from "./front/invite.js";
import { newGamePage } from "./front/new-game.js";
import { byId, el } from "./page/dom.js";
import { gameLink } from "./page/links.js";
import { clearNotice, showConnection } from "./page/notices.js";
import { replayPage } from "./replay/replay.js";
import { Problem } from "./server/problem.js";
import { gamePage } from "./table/game.js";
import { listenForKeys } from "./table/keys.js";
import { explain } from "./words/problems.js";

/** @type {Map<string, Screen>} */
const SCREENS = new Map([
  ["new", newGamePage],
  ["join", invitePage],
  ["game", gamePage],
  ["replay", replayPage],
]);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name = "", argument = ""] = location.hash.split("/");
  // Each screen gets its own root, so a late answer to an old one draws nothing.
  const root = el("div", {}, el("p.loading", {}, "Shuffling…"));
  main.replaceChildren(root);
  byId("tools").replaceChildren();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.remove());
  document.title = "Thirty-One";
  clearNotice();
  showConnection(true);
  scrollTo(0, 0);
  try {
    await (SCREENS.get(name) ?? frontPage)(root, argument, signal);
  } catch (error) {
    if (!signal.aborted) root.replaceChildren(deadEnd(error));
  }
}

/** @param {unknown} error */
function deadEnd(error) {
  byId("tools").replaceChildren();
  const started = error instanceof Problem && error.gameId;
  return el(
    "section.sheet",
    {},
    el("h1", {}, "That did not work"),
    el("p", { role: "alert" }, explain(error)),
    el(
      "div.row",
      {},
      el("a.button.primary", { href: "#/" }, "Front page"),
      started
        ? el("a.button", { href: gameLink(started) }, "Watch")
        : el("button", { onclick: show }, "Try again"),
    ),
  );
}

addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  show();
});
listenForKeys();
show();
