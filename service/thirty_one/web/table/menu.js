// The table's menu: the link for spectators, the player's preferences, and leaving.
/** @import {Game} from "../types.js" */

import { choice } from "../page/choice.js";
import { closer, confirmed, openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { gameLink, linkToShare } from "../page/links.js";
import { isOver, recall, remember } from "../page/memory.js";
import { action } from "../page/notices.js";
import { leave } from "../server/seats.js";
import { capital } from "../words/names.js";
import { keysAreOn } from "./keys.js";
import { PACES } from "./pace.js";

/** @param {Game} game */
export function openMenu(game) {
  /** @type {[string, string][]} */
  const paces = Object.keys(PACES).map((pace) => [pace, capital(pace)]);
  const body = [
    linkToShare("Link to watch", gameLink(game.id)),
    choice("Pace of the others' moves", paces, recall("pace") ?? "normal", (pace) => remember("pace", pace)),
    choice(
      "Keyboard shortcuts",
      [
        [true, "On"],
        [false, "Off"],
      ],
      keysAreOn(),
      (on) => remember("keys", on),
    ),
    el("p.aside", {}, "The server is bound to its shuffle by this commitment:"),
    el("code", {}, game.fairness.commitment),
  ];
  return openDialog("menu", "This table", body, [
    game.you && !isOver(game) && leaveButton(game),
    closer("Close"),
  ]).closed;
}

/** @param {Game} game */
export function leaveButton(game) {
  const onclick = action(async () => {
    // Out of the way, or it would cover the message if leaving fails.
    document.querySelector("dialog")?.close();
    if (!(await confirmed("Leave this game?", consequence(game), "Leave", "Stay"))) return;
    await leave(game.id);
    location.hash = "#/";
  });
  return el("button.quiet.leave", { onclick }, "Leave the game");
}

/** @param {Game} game */
function consequence({ status, seats, host, you }) {
  if (status === "waiting") {
    return you?.seat === host
      ? "You are the host, so the table closes for everyone."
      : "Your seat opens again.";
  }
  const alone = seats.filter((seat) => seat.player === "human").length === 1;
  const result = alone ? "The game ends for good." : "A bot takes over your seat for good.";
  return `${result} To take a break instead, just close the page: the front page lists your games.`;
}
