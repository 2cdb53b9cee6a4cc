// Where an invite link leads: a look at the table before sitting down.
/** @import {Game, Screen} from "../types.js" */

import { byId, el } from "../page/dom.js";
import { gameLink } from "../page/links.js";
import { keptGame, keptGames } from "../page/memory.js";
import { action } from "../page/notices.js";
import { request } from "../server/request.js";
import { join, resumeJoin } from "../server/seats.js";
import { helpButton } from "../table/help.js";
import { guestList } from "../table/waiting.js";
import { who } from "../words/names.js";
import { dealingWarning, summary } from "../words/rules.js";
import { nameField } from "./name.js";

/** @type {Screen} */
export async function invitePage(root, invite, signal) {
  // Replacing the address keeps the Back button from leading here again.
  const goTo = (/** @type {string} */ id) => location.replace(gameLink(id));
  const mine =
    keptGames().find((kept) => kept.token && kept.invite === invite)?.id ?? (await resumeJoin(invite));
  if (mine) return goTo(mine);

  /** @type {Game} */
  const game = await request(`invites/${encodeURIComponent(invite || "-")}`, { signal });
  if (keptGame(game.id)?.token) return goTo(game.id);

  const warning = dealingWarning(game);
  byId("tools").replaceChildren(helpButton(game));
  root.replaceChildren(
    el(
      "form.sheet",
      { onsubmit: action(async () => goTo(await join(invite))) },
      el("h1", {}, who(game, game.host), " invites you to play"),
      el("p.lead", {}, summary(game)),
      warning && el("p.warning", {}, warning),
      guestList(game),
      nameField(),
      el(
        "div.row",
        {},
        el("button.primary", {}, "Take a seat"),
        el("a.button", { href: gameLink(game.id) }, "Just watch"),
      ),
    ),
  );
}
