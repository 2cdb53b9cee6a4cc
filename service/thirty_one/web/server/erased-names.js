// Erasing a name rewrites a game's events and adds none, so a screen that stays open has to look for it.
/** @import {Game, GameEvent, Update} from "../types.js" */

import { askAbout } from "./games.js";
import { inBackground } from "./request.js";
import { pause } from "./time.js";

const POLL_SECONDS = 12;

/**
 * The names of the other people in a view and its events, each with its seat.
 * @param {Game} game
 * @param {GameEvent[]} events
 */
export function namesIn({ seats, you }, events) {
  const people = [
    ...seats.map((seat) => ({ ...seat, name: seat.player === "human" ? seat.name : seat.former_name })),
    ...events.flatMap((event) => event.seats ?? []).filter((seat) => seat.player === "human"),
    ...events,
  ];
  // Someone else may have had the player's own seat before.
  const isOwn = (/** @type {{seat: number, name?: string}} */ { seat, name }) =>
    seat === you?.seat && name === seats[seat].name;
  return people.filter((each) => each.name && !isOwn(each)).map(({ seat, name }) => `${seat} ${name}`);
}

/**
 * Ends when the server no longer has one of these names, or `signal` aborts.
 * @param {string} id
 * @param {Set<string>} shown From `namesIn`. It may grow meanwhile.
 * @param {AbortSignal} signal
 */
export async function untilErased(id, shown, signal) {
  while (!signal.aborted) {
    await pause(POLL_SECONDS, signal);
    if (document.hidden || !shown.size) continue;
    const before = [...shown];
    const now = await namesAfter(id, 0, signal).catch(() => before);
    if (before.some((name) => !now.includes(name))) return;
  }
}

/**
 * Everyone has come by the first deal, so this reads no further.
 * @param {string} id
 * @param {number} version
 * @param {AbortSignal} signal
 * @returns {Promise<string[]>}
 */
async function namesAfter(id, version, signal) {
  /** @type {Update} */
  const { game, events, more } = await askAbout(
    id,
    `/events?limit=50&after=${version}`,
    inBackground(signal),
  );
  const goesOn = more && !events.some((event) => event.kind === "started");
  return [
    ...namesIn({ ...game, you: undefined }, events),
    ...(goesOn ? await namesAfter(id, game.version, signal) : []),
  ];
}
