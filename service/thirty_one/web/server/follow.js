// Hearing of a game's events. Waiting on `events` serves where the stream does not: it tells of a rematch,
// and a tab can give its connection back between two requests.
/** @import {Update} from "../types.js" */

import { showConnection } from "../page/notices.js";
import { eventsAfter } from "./games.js";
import { isOutage, Problem } from "./problem.js";
import { backOff } from "./request.js";
import { askAfresh, mayWait, nextChange, takeAPlace } from "./tabs.js";
import { pause } from "./time.js";

const WAIT_SECONDS = 25;
const POLL_SECONDS = { visible: 1.5, hidden: 4 };

/**
 * Goes on through any outage, until `signal` aborts, the server refuses or nothing more can happen.
 * @param {string} id
 * @param {() => number} version The last one that the caller has.
 * @param {(update: Update) => void} hear
 * @param {AbortSignal} signal
 */
export async function follow(id, version, hear, signal) {
  signal.addEventListener("abort", askAfresh);
  takeAPlace();
  let failures = 0;
  while (!signal.aborted) {
    const waits = mayWait();
    const change = nextChange();
    // After a failure, a prompt answer is what shows that the server is back.
    const wait = waits && !failures ? WAIT_SECONDS : 0;
    try {
      const update = await eventsAfter(id, version(), { signal: change, seconds: wait + 10, tries: 1 }, wait);
      failures = 0;
      if (!signal.aborted) hear(update);
      if (!update.more && (update.game.status === "abandoned" || update.game.rematch)) return;
      if (!waits && !update.more) await pause(POLL_SECONDS[document.visibilityState], change);
    } catch (error) {
      if (change.aborted) continue;
      if (!isOutage(error) && !(error instanceof Problem && error.status === 429)) throw error;
      // One cut connection is routine, and no reason to alarm the player.
      if (++failures > 1) showConnection(false);
      await pause(Math.max(error.retryAfter, backOff(failures)), change);
    }
  }
}
