// Errors in a player's words. The server's own `detail` serves wherever it does not speak to programmers.

import { Problem } from "../server/problem.js";

/** @type {Record<string, string>} */
const MESSAGES = {
  unreachable: "The server cannot be reached. Check your connection, then try again.",
  database_unavailable: "The server cannot reach its games just now. Try again in a moment.",
  upgrade_in_progress: "The server is being upgraded. Try again in a moment.",
  overloaded: "The server is busy. Try again in a moment.",
  bad_token: "This browser is signed out, or that seat is no longer yours.",
  bad_api_key: "This server did not accept the key.",
  stale_version: "The game moved on meanwhile. Look at the table and choose again.",
  not_your_turn: "It is not your turn.",
  not_seated: "You have no seat in this game.",
  not_host: "Only the host can do that.",
  too_early: "That player is not holding up the game, so they cannot be removed.",
  game_not_running: "That game is over, or was called off.",
  not_in_rematch: "You left this rematch or were removed from it, so you cannot sit down again.",
  removed: "You were removed from this game, so you cannot sit down again.",
  search_ended: "The search has ended, as you sat down at another table or were away.",
  banned: "The server's operator has banned this account. You can still erase it, under Account.",
  guests_off: "This server makes no guest accounts, and that needs one.",
  sign_in_required: "This server seats only people who have signed in, which this page cannot do.",
  already_started: "That game has started without you.",
  too_few_players: "Nobody else has sat down. Wait for a player, or fill the seats with bots.",
  game_not_over: "This game is still going. Its replay opens when it is over.",
};

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Problem)) {
    reportError(error);
    return "Something went wrong on this page. Reload it: your games are safe on the server.";
  }
  if (error.code === "internal_error")
    return `The server failed. Its operator can look up ${error.requestId}.`;
  if (error.code === "not_found" && !/invite|code/.test(error.message)) {
    return "There is no such game. The link may be incomplete, or the game was cleared away.";
  }
  if (error.errors.length) return error.errors.map((each) => each.detail).join(" ");
  return (
    MESSAGES[error.code] ?? (error.message || `The server answered with error ${error.status}. Try again.`)
  );
}
