// People who leave, miss turns or are removed, and games that end because of it.
/** @import {Content, Game, GameEvent} from "../types.js" */

import { el } from "../page/dom.js";
import { peopleIn, wasDealt } from "../server/status.js";
import { count, who } from "./names.js";

/** @type {Record<string, string>} */
const REMOVALS = { kicked: "removed by another player", absent: "removed for not playing in time" };

/** @type {Record<string, string>} */
const STOPS = {
  expired: "The game was abandoned, as nothing happened for too long.",
  too_long: "The game was stopped, as it went on too long.",
  operator: "The server's operator stopped the game.",
};

/** @param {GameEvent} event A `left` with a `reason`. */
const removal = ({ player, reason }) =>
  player === "open" ? "removed by the host" : (REMOVALS[reason] ?? "removed");

/**
 * @param {Game} game
 * @param {GameEvent} event A `left`.
 * @returns {Content}
 */
export function departure(game, event) {
  const { seat, name, player, reason } = event;
  const person = el("bdi", {}, name);
  if (player === "closed")
    return [person, seat === game.host ? " withdrew the rematch." : " declined the rematch."];
  const playsOn = player !== "open" && !game.seats[seat].out;
  return [person, reason ? ` was ${removal(event)}.` : " left.", playsOn && " A bot takes the seat."];
}

/** @param {GameEvent} [event] The player's own `left`, if it is among the recent events. */
export function ownDeparture(event) {
  if (!event) return "You are watching: this browser was signed out, or you were removed from the game.";
  return `You ${event.reason ? `were ${removal(event)}` : "have left this game"}, and are watching now.`;
}

/**
 * @param {Game} game
 * @param {number} seat
 * @returns {Content}
 */
export function timeOut(game, seat) {
  if (seat !== game.you?.seat) return [who(game, seat), " ran out of time, so a bot moved for them."];
  return ["Your time ran out, so a bot moved for you.", missedTurnsWarning(game)];
}

/** @param {Game} game */
export function missedTurnsWarning({ you, seats, forfeit_after }) {
  const missed = you && seats[you.seat].missed_turns;
  if (!missed || !forfeit_after || missed >= forfeit_after) return "";
  return ` Miss ${count(forfeit_after - missed, "more turn")} in a row, and you lose your seat.`;
}

/**
 * @param {Game} game
 * @param {string} reason Why it was abandoned.
 * @param {GameEvent} [left] The last `left` event, which tells who ended it.
 * @returns {Content}
 */
export function whyAbandoned(game, reason, left) {
  if (reason !== "deserted") return STOPS[reason] ?? "The game was abandoned.";
  if (wasDealt(game)) return "The game was abandoned, as only bots were left.";
  const person = left && el("bdi", {}, left.name);
  const host = game.seats[game.host];
  if (host.player === "human") return [person || "The last guest", " declined the rematch."];
  if (host.player === "closed") return [person || "The host", " withdrew the rematch."];
  return [person ? [person, ", the host,"] : "The host", " left, so the table is closed."];
}

/** @param {Game} game */
export function whatLeavingDoes(game, isRematch = false) {
  const { status, seats, host, you, rated, forfeit_after } = game;
  const isHost = you?.seat === host;
  if (status === "waiting" && isRematch) {
    return isHost
      ? "You offered the rematch, so it is called off."
      : "Your seat closes, and you cannot sit down again.";
  }
  if (status === "waiting") {
    return isHost ? "You are the host, so the table closes for everyone." : "Your seat opens again.";
  }
  const alone = peopleIn(game).length === 1;
  if (you && seats[you.seat].out && (rated || !alone)) return "You are out already, so your result stands.";
  if (rated) return "This game is rated: leaving counts as a loss, unless the game ends too early to count.";
  const result = alone ? "The game ends for good." : "A bot takes over your seat for good.";
  if (forfeit_after) return result;
  return `${result} To take a break instead, just close the page: the front page lists your games.`;
}
