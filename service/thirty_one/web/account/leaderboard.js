/** @import {LeaderboardEntry, Screen} from "../types.js" */

import { classes, el, redraw } from "../page/dom.js";
import { action } from "../page/notices.js";
import { storedAccount } from "../server/account.js";
import { variants } from "../server/games.js";
import { leaderboard } from "../server/matches.js";
import { capital } from "../words/names.js";

/** @type {Screen} */
export async function leaderboardPage(root, [wanted], signal) {
  const names = (await variants(signal)).map((each) => each.name);
  const variant = names.includes(wanted) ? wanted : names[0];
  /** @type {LeaderboardEntry[]} */
  const entries = [];
  const tab = (/** @type {string} */ name) =>
    el(
      "a.button",
      { href: `#/leaderboard/${name}`, "aria-current": name === variant && "page" },
      capital(name),
    );

  async function showMore(cursor = "") {
    const { entries: page, next } = await leaderboard(variant, cursor, signal);
    entries.push(...page);
    redraw(
      root,
      el(
        "section.sheet.leaderboard",
        {},
        el("h1", {}, "Leaderboard"),
        el("nav.row.tabs", { "aria-label": "Variants" }, names.map(tab)),
        entries.length ? table(entries) : el("p", {}, "Nobody is listed yet."),
        next && el("button", { onclick: action(() => showMore(next)) }, "Show more"),
        el(
          "p.aside",
          {},
          "Players are listed after 5 rated games and 3 different opponents. Everyone starts at 1500.",
        ),
      ),
    );
  }

  await showMore();
}

/** @param {LeaderboardEntry[]} entries */
function table(entries) {
  const headings = ["Rank", "Player", "Rating", "Games"].map((text) => el("th", { scope: "col" }, text));
  const row = (/** @type {LeaderboardEntry} */ { rank, account_id, name, rating, games }) => {
    const mine = account_id === storedAccount()?.id;
    const cells = [rank, [el("bdi", {}, name), mine && " (you)"], el("b", {}, rating), games];
    return el(
      "tr",
      { class: classes({ mine }) },
      cells.map((cell) => el("td", {}, cell)),
    );
  };
  return el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, entries.map(row)));
}
