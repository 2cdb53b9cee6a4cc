// The front page: a game in one tap, and the ways to every other game.
/** @import {Screen} from "../types.js" */

import { bigCard } from "../cards/card.js";
import { byId, el } from "../page/dom.js";
import { inviteLink } from "../page/links.js";
import { action } from "../page/notices.js";
import { variants } from "../server/games.js";
import { showRulesOfAll } from "../table/help.js";
import { deal } from "./deal.js";
import { lobby } from "./lobby.js";
import { myGames } from "./my-games.js";
import { nameField } from "./name.js";

// A full game of 31 points takes an evening, which is too much to promise for one tap.
const QUICK_POINTS = 5;

/** @type {Screen} */
export async function frontPage(root, _, signal) {
  const onclick = action(async () => showRulesOfAll(await variants(signal)));
  byId("tools").replaceChildren(el("button.quiet", { onclick }, "How to play"));
  root.className = "front";
  root.replaceChildren(
    welcome(),
    el("div.panels", {}, myGames(signal), lobby(signal), inviteForm()),
    el("p.aside", {}, "Everything here is done through the ", el("a", { href: "docs" }, "public API"), "."),
  );
}

function welcome() {
  const playNow = action(() => deal({ rules: { points_to_win: QUICK_POINTS } }));
  return el(
    "section.welcome",
    {},
    el("div.fan", { "aria-hidden": true }, ["10H", "KH", "AH"].map(bigCard)),
    el(
      "div.stack",
      {},
      el("h1", {}, "Thirty-One"),
      el("p.lead", {}, "Three cards. Get close to 31, and knock when you dare."),
      nameField(),
      el(
        "button.primary.play-now",
        { onclick: playNow },
        "Play a bot now ",
        el("small", {}, `Classic, first to ${QUICK_POINTS} points`),
      ),
      el(
        "div.row",
        {},
        el("a.button", { href: "#/new/friends" }, "Play with friends"),
        el("a.button", { href: "#/new" }, "Set up a game"),
      ),
    ),
  );
}

function inviteForm() {
  const attributes = {
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  };
  const input = /** @type {HTMLInputElement} */ (el("input", attributes));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    // People paste the whole link, too.
    location.hash = inviteLink(input.value.replace(/[\s./]+$/, "").replace(/^.*\/|[\s-]/g, "").toUpperCase());
  };
  return el(
    "section.panel",
    {},
    el("h2", {}, "Have an invite?"),
    el(
      "form.share",
      { onsubmit },
      el("label.field", {}, "Invite code", input),
      el("button", {}, "Find game"),
    ),
  );
}
