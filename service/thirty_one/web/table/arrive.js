// Coming to a game, for the first time or after a reload: where to pick it up.
/** @import {Game, GameEvent, Update} from "../types.js" */

import { keepGame } from "../page/memory.js";
import { eventsAfter, look, lookAt } from "../server/games.js";

// Enough for the log, and for several laps of the largest table.
const RECENT_EVENTS = 200;

/**
 * The table as it is now or, if a showdown has not been dismissed, as it was just before that.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<{game: Game, history: GameEvent[], update: Update}>}
 */
export async function arrive(id, signal) {
  const options = { signal, tries: Infinity };
  const now = await look(id, options);
  const { dismissed } = keepGame(now);
  const update = await eventsAfter(id, Math.max(0, now.version - RECENT_EVENTS), options);
  const unseen = update.events.find((event) => event.kind === "round_ended" && event.version > dismissed);
  const game = unseen ? await lookAt(id, unseen.version - 1, options) : update.game;
  return { game, history: update.events.filter((event) => event.version <= game.version), update };
}
