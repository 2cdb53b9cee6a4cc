// The score, the leader first.
/** @import {Game, Seat} from "../types.js" */

import { classes, el } from "../page/dom.js";
import { who } from "../words/names.js";
import { dealingWarning, summary } from "../words/rules.js";
import { avatar, standing } from "./seat.js";

const merit = (/** @type {Seat} */ seat) => (seat.out ? -1 : (seat.points ?? seat.lives ?? 0));

/** @param {Game} game */
export function score(game) {
  const seats = game.seats.filter((seat) => seat.player !== "closed").sort((a, b) => merit(b) - merit(a));
  const warning = dealingWarning(game);
  const row = (/** @type {Seat} */ seat) =>
    el(
      "li",
      { class: classes({ out: seat.out, mine: seat.seat === game.you?.seat }), "data-key": seat.seat },
      avatar(seat),
      who(game, seat.seat),
      seat.out ? el("small", {}, "Out") : standing(seat),
    );
  return [
    el("h2", {}, "Score"),
    el("p.aside", {}, summary(game)),
    el("ol", { class: classes({ long: seats.length > 8 }) }, seats.map(row)),
    warning && el("p.warning", {}, warning),
  ];
}
