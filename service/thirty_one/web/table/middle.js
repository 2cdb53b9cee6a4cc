// The middle of the table: the stock and the upcard, or the three cards to swap with.
/** @import {Content, Game, Round} from "../types.js" */
/** @import {Turn} from "./turn.js" */

import { bigCard } from "../cards/card.js";
import { classes, el, spoken } from "../page/dom.js";
import { who } from "../words/names.js";
import { cardToPick } from "./hand.js";
import { keyed } from "./keys.js";

/**
 * @param {Game} game
 * @param {Round} round
 * @param {Turn} [turn]
 */
export function middle(game, round, turn) {
  const swaps = round.phase === "choose" || round.phase === "swap";
  return [
    round.knocker === undefined
      ? el("p.round", {}, `Round ${round.number}`)
      : el(
          "p.round.last-lap",
          {},
          el("span", {}, who(game, round.knocker), " knocked"),
          el("b", {}, "Last lap"),
        ),
    el("div.piles", {}, swaps ? cardsToSwap(round, turn) : pilesToDrawFrom(round, turn)),
  ];
}

const emptyPlace = () => el("span.card.big.empty");
const stockOf = (/** @type {Round} */ round) => (round.stock ? bigCard() : emptyPlace());

/**
 * @param {string} kind
 * @param {string} caption
 * @param {Content} cards
 */
const pile = (kind, caption, cards) =>
  el(`div.pile.${kind}`, { "data-key": kind }, cards, el("small", {}, caption));

/**
 * @param {Round} round
 * @param {Turn} [turn]
 */
function pilesToDrawFrom(round, turn) {
  /**
   * @param {string} kind
   * @param {string} key
   * @param {string} label
   * @param {Content} card
   */
  const drawable = (kind, key, label, card) => {
    if (!turn) return card;
    const move = turn.plain(kind);
    const attributes = { "aria-disabled": !move, onclick: () => turn.play(move) };
    return keyed(
      "button.playable",
      key,
      { ...attributes, class: classes({ best: turn.isBest(move) }) },
      spoken(label),
      card,
    );
  };
  const { upcard } = round;
  return [
    pile(
      "stock",
      `Stock · ${round.stock}`,
      drawable("draw_stock", "S", "Draw from the stock", stockOf(round)),
    ),
    pile(
      "upcard",
      "Upcard",
      drawable("draw_upcard", "U", "Take the upcard", upcard ? bigCard(upcard) : emptyPlace()),
    ),
  ];
}

/**
 * @param {Round} round
 * @param {Turn} [turn]
 */
function cardsToSwap(round, turn) {
  const cards = round.table
    ? round.table.map((card, place) => cardToPick(card, "take", "QWE"[place], turn))
    : [bigCard(), bigCard(), bigCard()];
  return [
    pile("stock.aside-stock", `Stock · ${round.stock}`, stockOf(round)),
    pile("table", "Table", el("div.cards", { role: "group", "aria-label": "The table" }, cards)),
  ];
}
