// Everything that happens, in sentences. A screen reader reads each one out as it is added.
/** @import {Game, GameEvent} from "../types.js" */

import { el } from "../page/dom.js";
import { tell } from "../words/events.js";

const MOST_LINES = 200;

/**
 * @param {Game} game
 * @param {GameEvent[]} history
 */
export function gameLog(game, history) {
  const lines = el("div.lines", { role: "log", "aria-live": "polite", "aria-label": "Moves", tabindex: 0 });

  /**
   * @param {Game} now
   * @param {GameEvent} event
   */
  function add(now, event) {
    const sentence = tell(now, event);
    if (!sentence) return;
    // A player who has scrolled back is reading: leave them there.
    const atEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
    lines.append(el("p", { "data-kind": event.kind }, sentence));
    if (lines.childElementCount > MOST_LINES) lines.firstElementChild?.remove();
    if (atEnd) lines.scrollTop = lines.scrollHeight;
  }

  history.forEach((event, place) => add(asItWas(game, history.slice(place)), event));
  // The log gets its height only once it is on the page, and again when the score beside it grows.
  new ResizeObserver(() => (lines.scrollTop = lines.scrollHeight)).observe(lines);
  return { element: el("section.panel.log", {}, el("h2", {}, "Moves"), lines), add };
}

/**
 * Gives people who have left since their seats back.
 * @param {Game} game
 * @param {GameEvent[]} since
 */
function asItWas(game, since) {
  const seats = game.seats.map((seat) => {
    const left = since.find((event) => event.kind === "left" && event.seat === seat.seat);
    return left ? { ...seat, name: left.name, player: "human" } : seat;
  });
  return { ...game, seats };
}
