// Another player's place at the table: who they are, their cards, their score and what they just did.
/** @import {Card, Content, Game, GameEvent, Seat} from "../types.js" */

import { cardInText, smallCard } from "../cards/card.js";
import { sorted } from "../cards/suits.js";
import { classes, el, spoken } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { count, isBot, nameOf } from "../words/names.js";

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {GameEvent[]} history
 * @param {Card[]} [hand] If it is known.
 */
export function seatAtTable(game, seat, history, hand) {
  const { round } = game;
  const shown = round ? undefined : game.last_round?.hands.find((each) => each.seat === seat.seat);
  const onTurn = round?.turn === seat.seat;
  const knocked = round?.knocker === seat.seat;
  const held = !round || seat.out ? 0 : onTurn && round.phase === "discard" ? 4 : 3;
  const faces = sorted(shown?.cards ?? (round && hand) ?? seat.known_cards, game.rules.scoring);
  const cards = Array.from({ length: Math.max(held, faces.length) }, (_, place) => smallCard(faces[place]));
  const deed = shown ? `Scored ${shown.score}` : seat.out ? "Out" : round && lastTurn(history, seat.seat);
  const name = nameOf(game, seat.seat);
  return el(
    "div.seat",
    {
      class: classes({ "on-turn": onTurn, knocked, out: seat.out && !shown }),
      role: "group",
      "aria-label": name,
      "data-seat": seat.seat,
      "data-key": seat.seat,
    },
    el("div.who", {}, avatar(seat), el("bdi.name", { title: name }, name), onTurn && spoken("to play")),
    el("div.holds", {}, el("div.cards", {}, cards), standing(seat)),
    el("div.deed", {}, deed),
    el("div.badges", {}, badges(game, seat.seat)),
  );
}

/** @param {Seat} seat */
export function avatar(seat) {
  // Steps of the golden angle keep neighbours' colours apart at any size of table.
  return el(
    "span.avatar",
    { "--hue": (200 + seat.seat * 137.5) % 360 },
    icon(isBot(seat) ? "bot" : "person"),
  );
}

/**
 * Points or lives.
 * @param {Seat} seat
 */
export function standing({ points = 0, lives, out }) {
  const words = lives === undefined ? count(points, "point") : count(lives, "life", "lives");
  const label = lives === 0 && !out ? "No lives left: riding free" : words;
  const attributes = {
    role: "img",
    "aria-label": label,
    title: label,
    class: classes({ spent: lives === 0 }),
  };
  return el("span.standing", attributes, icon(lives === undefined ? "point" : "life"), lives ?? points);
}

/**
 * @param {Game} game
 * @param {number} seat
 */
export function badges({ round }, seat) {
  return [
    round?.knocker === seat && el("span.badge.knock", {}, "Knocked"),
    round?.dealer === seat &&
      el("span.badge.dealer", { role: "img", "aria-label": "Dealer", title: "Dealer" }, "D"),
  ];
}

/**
 * The seat's latest turn of this round, in a few words.
 * @param {GameEvent[]} history
 * @param {number} seat
 */
function lastTurn(history, seat) {
  const round = history.slice(history.findLastIndex((event) => event.kind === "dealt") + 1);
  const end = round.findLastIndex((event) => event.seat === seat) + 1;
  const turn = round.slice(round.slice(0, end).findLastIndex((event) => event.seat !== seat) + 1, end);
  // The badge tells of a knock, unless that was the whole turn.
  const deeds = turn.filter((event) => event.kind !== "knocked" || turn.length === 1);
  return deeds.map((event, place) => [place > 0 && el("span.word.comma", {}, ", "), briefly(event)]);
}

/**
 * A crowded table has room only for the signs.
 * @param {GameEvent} event
 * @returns {Content}
 */
function briefly({ kind, source, card, gave, took }) {
  /**
   * @param {string} word
   * @param {string} sign
   * @param {Content} what
   */
  const part = (word, sign, what) =>
    el("span", {}, el("span.word", {}, `${word} `), el("span.sign", { "aria-hidden": true }, sign), what);
  if (kind === "drew")
    return source === "upcard" && card ? part("Took", "+", cardInText(card)) : el("span", {}, "Drew");
  if (kind === "discarded" && card) return part("threw", "−", cardInText(card));
  if (kind === "swapped" && took?.length === 1) {
    return [part("Took", "+", cardInText(took[0])), part("for", "−", cardInText(gave[0]))];
  }
  return { swapped: "Swapped all", passed: "Passed", knocked: "Kept all" }[kind];
}
