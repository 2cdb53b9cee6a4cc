// How to play, and the keys.
/** @import {Game, Rules, Variant} from "../types.js" */

import { closeButton, openDialog } from "../page/dialog.js";
import { el, redraw } from "../page/dom.js";
import { capital, count } from "../words/names.js";
import { howToPlay } from "../words/rules.js";
import { keyed, KEYS } from "./keys.js";

/**
 * For this table's own house rules.
 * @param {Game} game
 */
export function helpButton({ variant, rules, forfeit_after, forfeit_first_turn }) {
  const clock =
    forfeit_after &&
    `Miss ${forfeit_first_turn ? "your first turn, or " : ""}${count(forfeit_after, "turn")} in a row, ` +
      "and a bot takes your seat for good.";
  const onclick = () =>
    openDialog(
      "help",
      `How to play ${capital(variant)}`,
      [rulesInShort(variant, rules), clock && el("p", {}, clock), keyList()],
      closeButton("Close"),
    );
  return keyed("button.quiet", "?", { onclick }, "How to play");
}

/** @param {Variant[]} variants */
export function showRulesOfAll(variants) {
  const page = el("div.stack");
  const turnTo = (/** @type {Variant} */ shown) => {
    const tab = (/** @type {Variant} */ each) =>
      el(
        "button",
        { "aria-pressed": String(each === shown), onclick: () => turnTo(each) },
        capital(each.name),
      );
    redraw(page, el("div.row.tabs", {}, variants.map(tab)), rulesInShort(shown.name, shown.defaults));
  };
  turnTo(variants[0]);
  openDialog("help", "How to play", page, closeButton("Close"));
}

/**
 * @param {string} variant
 * @param {Rules} rules
 */
const rulesInShort = (variant, rules) =>
  el(
    "dl.rules",
    {},
    howToPlay(variant, rules).map(([title, text]) => [el("dt", {}, title), el("dd", {}, text)]),
  );

function keyList() {
  const rows = KEYS.map(([keys, what]) => [
    el(
      "dt",
      {},
      keys.split(" ").map((key) => el("kbd", {}, key)),
    ),
    el("dd", {}, what),
  ]);
  return el("section.keys", {}, el("h3", {}, "Keys"), el("dl", {}, rows));
}
