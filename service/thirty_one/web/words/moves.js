// Moves and their chances, for hints and the review.
/** @import {Content, Game, Move} from "../types.js" */

import { cardInText } from "../cards/card.js";

/** @type {Record<string, string>} */
const PLAIN = {
  draw_stock: "draw from the stock",
  draw_upcard: "take the upcard",
  swap_all: "swap all three",
  knock: "knock",
  pass: "keep your hand",
};

/**
 * @param {Move} move
 * @returns {Content}
 */
export function moveInWords({ kind, card, take, knock }) {
  const deed = card
    ? [`${kind} `, cardInText(card), take && [" for ", cardInText(take)]]
    : (PLAIN[kind] ?? kind);
  return [deed, knock && " and knock"];
}

export const percent = (/** @type {number} */ chance) => `${Math.round(chance * 100)}%`;

/**
 * What a chance is a chance of.
 * @param {Game} game
 */
export const goodRound = (game) => (game.rules.lives ? "to lose no life" : "to take the point");
