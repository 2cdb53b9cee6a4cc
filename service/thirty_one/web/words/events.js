// What happened, as sentences.
/** @import {Card, Content, Game, GameEvent, Result} from "../types.js" */

import { cardInText } from "../cards/card.js";
import { el } from "../page/dom.js";
import { count, theyDo, who } from "./names.js";

/** @type {Record<string, string>} */
const ABANDONED = {
  deserted: "The game was abandoned, as its players left.",
  expired: "The game was abandoned, as nothing happened for too long.",
  too_long: "The game was stopped, as it went on too long.",
  operator: "The server's operator stopped the game.",
};

/** @type {Record<string, string>} */
const ENDINGS = {
  thirty_one: "Thirty-one!",
  three_aces: "Three aces!",
  stock: "The stock ran out.",
  turn_limit: "Nobody knocked before the turn limit.",
};

const cards = (/** @type {Card[]} */ some) => some.map((card, place) => [place > 0 && " ", cardInText(card)]);

/**
 * Nothing for a kind that this page does not know.
 * @param {Game} game
 * @param {GameEvent} event
 * @returns {Content}
 */
export function tell(game, event) {
  const deed = deedOf(event);
  if (deed) return [who(game, event.seat), " ", deed, event.timed_out && " (out of time)", "."];
  switch (event.kind) {
    case "joined":
      return [el("bdi", {}, event.name), " sat down."];
    case "left":
      return [el("bdi", {}, event.name), departure(event)];
    case "dealt":
      return [`Round ${event.round}. `, who(game, event.dealer), " dealt."];
    case "table_turned":
      return ["The table shows ", cards(event.cards ?? []), "."];
    case "restocked":
      return `The discards were shuffled into a new stock of ${count(event.stock, "card")}.`;
    case "round_ended":
      return [whyItEnded(game, event.result), " ", outcome(game, event.result), "."];
    case "game_ended":
      if (event.winner !== undefined) return [theyDo(game, [event.winner], "win"), " the game."];
      return ABANDONED[event.reason] ?? "The game was abandoned.";
    case "rematch_offered":
      return [who(game, event.seat), " asked for a rematch."];
  }
}

/** @param {GameEvent} event */
function departure({ player, reason }) {
  if (player === "closed") return " declined.";
  return (reason ? " was removed." : " left.") + (player === "open" ? "" : " A bot plays on.");
}

/**
 * @param {GameEvent} event
 * @returns {Content}
 */
function deedOf({ kind, source, card, gave, took, automatic }) {
  switch (kind) {
    case "drew":
      if (!card) return "drew from the stock";
      return [source === "upcard" ? "took " : "drew ", cardInText(card)];
    case "discarded":
      return ["discarded ", card && cardInText(card)];
    case "swapped":
      return ["swapped ", cards(gave), " for ", took ? cards(took) : "the unseen table"];
    case "passed":
      return "passed";
    case "knocked":
      return automatic ? "knocked with 31" : "knocked";
  }
}

/**
 * @param {Game} game
 * @param {Result} result
 * @returns {Content}
 */
export function whyItEnded(game, { reason, knocker }) {
  return reason === "knock" && knocker !== undefined ? [who(game, knocker), " knocked."] : ENDINGS[reason];
}

/**
 * @param {Game} game
 * @param {Result} result
 * @returns {Content}
 */
export function outcome(game, { winners, losers, hands }) {
  if (winners) return [theyDo(game, winners, "take"), winners.length > 1 ? " a point each" : " the point"];
  if (!losers?.length) return "Nobody loses a life";
  const lost = Math.max(...hands.map((hand) => hand.lives_lost ?? 0));
  return [theyDo(game, losers, "lose"), lost > 1 ? ` ${lost} lives` : " a life"];
}
