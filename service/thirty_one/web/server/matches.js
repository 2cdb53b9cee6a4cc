// Quick match: the account's ticket, and the leaderboard.
/** @import {LeaderboardEntry} from "../types.js" */

import { askAsAccount } from "./account.js";
import { look } from "./games.js";
import { longPoll } from "./long-poll.js";
import { isProblem, Problem } from "./problem.js";
import { request } from "./request.js";
import { leave } from "./seats.js";

/** @typedef {{variant: string, seats: number, points_to_win?: number, bot_after_seconds?: number}} Terms */

/**
 * Makes the ticket, or changes its terms.
 * @param {Terms} terms
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>} The game's id, if the ticket is matched already.
 */
export async function putTicket(terms, signal) {
  const { game_id } = await askAsAccount("me/match", { method: "PUT", body: terms, signal });
  const game = game_id && (await look(game_id, { signal }));
  if (!game?.you || !game.round || !game.seats[game.you.seat].out) return game_id;
  // The ticket stays with its last game until the player leaves it, which costs nothing once they are out.
  await leave(game_id);
  return putTicket(terms, signal);
}

/**
 * A ticket that the server has dropped is not made again: the player may have sat down at another table.
 * @param {Terms} terms
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>} The game's id, unless `signal` aborts first.
 */
export async function findMatch(terms, signal) {
  let id = await putTicket(terms, signal);
  if (id) return id;
  await longPoll(async (options) => {
    id = (await askAsAccount(`me/match?wait=${options.wait}`, options)).game_id;
    return id ? "done" : "wait";
  }, signal).catch((error) => {
    throw isProblem(error, "not_found") ? new Problem({ status: 404, code: "search_ended" }) : error;
  });
  return id;
}

/** @returns {Promise<string | undefined>} The game's id, if the match came first. */
export async function giveUpTicket() {
  try {
    return await askAsAccount("me/match", { method: "DELETE", keepalive: true });
  } catch (error) {
    if (error instanceof Problem && error.gameId) return error.gameId;
    throw error;
  }
}

/**
 * @param {string} variant
 * @param {string} cursor
 * @param {AbortSignal} signal
 * @returns {Promise<{entries: LeaderboardEntry[], next?: string}>}
 */
export const leaderboard = (variant, cursor, signal) =>
  request(`leaderboard?${new URLSearchParams({ variant, cursor })}`, { signal });
