// What the table asks about a game, as the seat that this browser holds or else as a spectator.
/** @import {Advice, Card, Decision, Game, GameEvent, Move, Update, Variant} from "../types.js" */
/** @import {Options} from "./request.js" */

import { keptGame } from "../page/memory.js";
import { request } from "./request.js";

/**
 * @param {string} id
 * @param {string} path
 * @param {Options} [options]
 */
export const ask = (id, path, options) =>
  request(`games/${encodeURIComponent(id)}${path}`, { token: keptGame(id)?.token, ...options });

/**
 * @param {string} id
 * @param {Options} [options]
 * @returns {Promise<Game>}
 */
export const look = (id, options) => ask(id, "", options);

/**
 * @param {string} id
 * @param {number} version
 * @param {Options} [options]
 * @returns {Promise<Game>}
 */
export const lookAt = (id, version, options) => ask(id, `?at=${version}`, options);

/**
 * @param {string} id
 * @param {number} after
 * @param {Options} [options]
 * @returns {Promise<Update>}
 */
export const eventsAfter = (id, after, options, wait = 0) =>
  ask(id, `/events?after=${after}&wait=${wait}`, options);

/**
 * @param {string} id
 * @param {Move} move
 * @param {AbortSignal} signal
 * @returns {Promise<Update>}
 */
export const makeMove = (id, move, signal) => ask(id, "/moves", { body: move, signal, tries: Infinity });

/**
 * @param {string} id
 * @param {string} [bot]
 * @returns {Promise<Update>}
 */
export const start = (id, bot) => ask(id, "/start", { body: { bot } });

/**
 * @param {string} id
 * @returns {Promise<{moves: Advice[]}>}
 */
export const hint = (id) => ask(id, "/hint", { tries: 3 });

/**
 * @param {string} id
 * @param {string | undefined} cursor
 * @param {AbortSignal} signal
 * @returns {Promise<{decisions: Decision[], next?: string}>}
 */
export const review = (id, cursor, signal) =>
  ask(id, cursor ? `/review?cursor=${encodeURIComponent(cursor)}` : "/review", { signal, seconds: 60 });

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<{commitment: string, events: GameEvent[]}>}
 */
export const record = (id, signal) => ask(id, "/record", { signal, seconds: 60 });

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<Variant[]>}
 */
export const variants = async (signal) => (await request("variants", { signal })).variants;

/**
 * @param {Game} game
 * @param {Card[]} hand
 * @returns {Promise<number>}
 */
export async function scoreOf({ variant, rules }, hand) {
  const query = `variant=${variant}&scoring=${rules.scoring}&three_of_a_kind=${rules.three_of_a_kind}`;
  return (await request(`score?cards=${hand}&${query}`, { tries: 1 })).score;
}
