// The waiting room: who has come, how to invite the rest, and starting without them.
/** @import {Game, Seat, Update} from "../types.js" */

import { el } from "../page/dom.js";
import { gameLink, inviteLink, linkToShare } from "../page/links.js";
import { action } from "../page/notices.js";
import { start } from "../server/games.js";
import { BOT_LEVELS, capital, count, nameOf, who } from "../words/names.js";
import { dealingWarning, summary } from "../words/rules.js";
import { leaveButton } from "./menu.js";
import { avatar } from "./seat.js";

/**
 * @param {Game} game
 * @param {(update: Update) => void} hear
 */
export function waitingRoom(game, hear) {
  const open = game.seats.filter((seat) => seat.player === "open").length;
  const warning = dealingWarning(game);
  return el(
    "section.sheet.waiting",
    {},
    el("h1", { "aria-live": "polite" }, `Waiting for ${count(open, "more player")}`),
    el("p.lead", {}, summary(game)),
    warning && el("p.warning", {}, warning),
    invitation(game),
    guestList(game),
    game.you?.seat === game.host
      ? startEarly(game, game.seats.length - open, hear)
      : el(
          "p.aside",
          {},
          "The game begins when the seats are full, or when ",
          who(game, game.host),
          " starts it.",
        ),
    game.you && leaveButton(game),
  );
}

/** @param {Game} game */
function invitation({ id, invite, you, listed }) {
  if (!you) return el("p", {}, "You are watching.");
  if (!invite)
    return [
      el("p", {}, "The others have been offered the rematch."),
      linkToShare("Link to watch", gameLink(id)),
    ];
  const code = el("b.code", {}, `${invite.slice(0, 5)}-${invite.slice(5)}`);
  return [
    linkToShare("Invite link", inviteLink(invite)),
    el("p.aside", {}, "Or read out the code ", code, listed ? ". The table is in the lobby, too." : "."),
  ];
}

/** @param {Game} game */
export function guestList(game) {
  const open = game.seats.filter((seat) => seat.player === "open");
  const guest = (/** @type {Seat} */ seat) => {
    const role = seat.seat === game.you?.seat ? "you" : seat.seat === game.host && "host";
    return el("li", {}, avatar(seat), el("bdi", {}, nameOf(game, seat.seat)), role && el("small", {}, role));
  };
  return el(
    "ul.guests",
    { "aria-label": "Seats" },
    game.seats.filter((seat) => seat.name).map(guest),
    open.length > 0 && el("li.open", {}, avatar(open[0]), count(open.length, "open seat")),
  );
}

/**
 * @param {Game} game
 * @param {number} seated
 * @param {(update: Update) => void} hear
 */
function startEarly(game, seated, hear) {
  const begin = (/** @type {string | undefined} */ bot) =>
    action(async () => hear(await start(game.id, bot)));
  const fill = (/** @type {string} */ level) =>
    el("button", { onclick: begin(level), "aria-label": `Fill with ${capital(level)} bots` }, capital(level));
  return el(
    "div.stack",
    {},
    seated > 1 && el("button.primary", { onclick: begin(undefined) }, `Start with ${seated} players`),
    el(
      "p.aside",
      {},
      seated > 1 ? "Or fill the open seats with bots:" : "Tired of waiting? Fill the seats with bots:",
    ),
    el("div.row", {}, BOT_LEVELS.map(fill)),
  );
}
