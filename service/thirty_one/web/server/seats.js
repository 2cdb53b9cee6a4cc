// Sitting down and getting up. A token cannot be looked up later, so it is stored before anything else.
/** @import {Update} from "../types.js" */

import { forgetGame, keepGame, recall, remember } from "../page/memory.js";
import { ask } from "./games.js";
import { isOutage } from "./problem.js";
import { request } from "./request.js";

/** Unlike `crypto.randomUUID`, this works over plain http. */
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/**
 * @param {object} settings
 * @returns {Promise<string>} The game's id, as from `join` and `rematch`.
 */
export function create(settings) {
  const key = recall("api-key");
  return sitDown("games", { name: recall("name"), ...settings }, key ? { "X-API-Key": key } : {});
}

/** @param {string} invite */
export const join = (invite) => sitDown("seats", { invite, name: recall("name") });

/**
 * Finishes a join whose answer a reload cut off, if there is one.
 * @param {string} invite
 */
export function resumeJoin(invite) {
  const wish = recall("unanswered:seats")?.wish;
  return wish?.invite === invite ? sitDown("seats", wish) : undefined;
}

/** @param {string} id */
export const rematch = async (id) => seated(await ask(id, "/rematch", { body: { entropy: randomText() } }));

/** @param {string} id */
export async function leave(id) {
  await ask(id, "/leave", { body: {} });
  forgetGame(id);
}

/**
 * The key outlives the page until the server has answered, so asking again never takes a second seat.
 * @param {string} route
 * @param {Record<string, any>} wish
 * @param {Record<string, string>} [headers]
 */
async function sitDown(route, wish, headers) {
  const note = `unanswered:${route}`;
  const earlier = recall(note);
  const same = JSON.stringify(earlier?.wish) === JSON.stringify(wish);
  const { key, entropy } = same ? earlier : { key: randomText(), entropy: randomText() };
  remember(note, { wish, key, entropy });
  try {
    const options = { body: { ...wish, entropy }, headers: { ...headers, "Idempotency-Key": key } };
    const id = seated(await request(route, options), wish.invite);
    remember(note, undefined);
    return id;
  } catch (error) {
    if (!isOutage(error)) remember(note, undefined);
    throw error;
  }
}

/**
 * @param {Update} update
 * @param {string} [invite]
 */
function seated({ game, token }, invite = game.invite) {
  keepGame(game, { token, invite, dismissed: 0 });
  return game.id;
}
