// The end of a round: every hand face up, for as long as the player likes.
/** @import {Game, Result, ShownHand} from "../types.js" */
/** @import {Pace} from "./pace.js" */

import { bigCard, smallCard } from "../cards/card.js";
import { sorted } from "../cards/suits.js";
import { closer, openDialog } from "../page/dialog.js";
import { classes, el, redraw } from "../page/dom.js";
import { isOver } from "../page/memory.js";
import { outcome, whyItEnded } from "../words/events.js";
import { count, who } from "../words/names.js";
import { clock } from "./clock.js";
import { standing } from "./seat.js";

const MOST_LARGE_HANDS = 4;

/**
 * @param {Pace} pace
 * @param {Result} result
 * @returns {{closed: Promise<string>, refresh: () => void}} `closed` gives "skip" to skip ahead.
 */
export function openShowdown(pace, result) {
  const game = pace.shown;
  const large = result.hands.length <= MOST_LARGE_HANDS;
  const hands = bestFirst(result).map((hand) => shownHand(game, result, hand, large));
  const body = [
    el("p.aside", {}, `Round ${result.number}. `, whyItEnded(game, result)),
    el("ul.hands", { class: large ? "large" : "compact" }, hands),
  ];
  const meanwhile = el("div.meanwhile");
  const next = closer("");
  const { closed } = openDialog("showdown", outcome(game, result), body, [meanwhile, next]);

  // The game does not wait for this dialog, so it says what is going on behind it.
  function refresh() {
    const { round, legal_moves } = pace.latest;
    const ahead = pace.showdownsAhead;
    redraw(next, isOver(pace.latest) && !ahead ? "See the result" : "Next round");
    redraw(
      meanwhile,
      legal_moves.length > 0 &&
        round?.deadline &&
        el("p", {}, "Your clock is running ", clock(round.deadline)),
      ahead > 1 && closer(`Skip ${count(ahead - 1, "round")}`, "skip", false),
    );
  }

  refresh();
  return { closed, refresh };
}

/**
 * Closest to 31 in a game of points, which differs from highest only above it.
 * @param {Result} result
 */
function bestFirst({ hands, winners }) {
  const won = (/** @type {ShownHand} */ hand) => Number(winners?.includes(hand.seat) ?? !hand.lives_lost);
  const off = (/** @type {ShownHand} */ hand) => (winners ? Math.abs(31 - hand.score) : 0);
  return [...hands].sort((a, b) => won(b) - won(a) || off(a) - off(b) || b.score - a.score);
}

/**
 * @param {Game} game
 * @param {Result} result
 * @param {ShownHand} hand
 * @param {boolean} large
 */
function shownHand(game, result, { seat, cards, score, lives_lost }, large) {
  const won = result.winners?.includes(seat);
  const loss = lives_lost && (game.seats[seat].out ? "Out" : `−${count(lives_lost, "life", "lives")}`);
  return el(
    "li",
    { class: classes({ won, lost: lives_lost, mine: seat === game.you?.seat }) },
    el("div.who", {}, who(game, seat), standing(game.seats[seat])),
    el("div.cards", {}, sorted(cards, game.rules.scoring).map(large ? bigCard : smallCard)),
    el("b.total", {}, score),
    el(
      "div.marks",
      {},
      won && el("span.badge.gain", {}, "+1 point"),
      loss ? el("span.badge.loss", {}, loss) : undefined,
      seat === result.knocker && el("span.badge.knock", {}, "Knocked"),
    ),
  );
}
