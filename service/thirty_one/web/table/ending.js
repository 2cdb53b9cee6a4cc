// The end of a game: who won, and what to do next.
/** @import {Content, Game, GameEvent} from "../types.js" */
/** @import {Aftermath} from "./aftermath.js" */
/** @import {Playback} from "./playback.js" */

import { el } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { replayLink } from "../page/links.js";
import { unfinishedRound, wasDealt } from "../server/status.js";
import { whyAbandoned } from "../words/leaving.js";
import { count, theyDo } from "../words/names.js";
import { recordButton } from "./record.js";
import { rematchControls } from "./rematch.js";
import { standings } from "./score.js";

// The score beside the table has all of them.
const MOST_STANDINGS = 6;

/**
 * @param {Playback} playback
 * @param {Aftermath} aftermath
 */
export function ending({ shown: game, history }, aftermath) {
  const { you, voided } = game;
  const winner = voided ? undefined : game.winner;
  const dealt = wasDealt(game);
  const title =
    winner === undefined ? (dealt ? "Game over" : "No game") : [theyDo(game, [winner], "win"), "!"];
  const places = game.standings?.filter(({ seat }, index) => index < MOST_STANDINGS || seat === you?.seat);
  const link = (/** @type {string} */ href, /** @type {string} */ label) =>
    el("a.button.quiet", { href }, label);
  return el(
    "section.ending",
    { "data-key": "ending" },
    el("h2", { tabindex: -1 }, winner !== undefined && icon("cup"), title),
    el("p", {}, howItEnded(game, history)),
    places && !voided && standings(game, places),
    aftermath.rating !== undefined &&
      el("p", {}, "Your rating is now ", el("b.rating", {}, aftermath.rating), "."),
    game.matched &&
      you &&
      el("div.row", {}, el("a.button.primary", { href: "#/play/now" }, "Find a new game")),
    game.status === "finished" && rematchControls(game, aftermath),
    dealt &&
      el("div.row", {}, el("a.button", { href: replayLink(game.id) }, you ? "Replay and review" : "Replay")),
    el("div.row", {}, link("#/new", "New game"), dealt ? recordButton(game) : link("#/", "Front page")),
  );
}

/**
 * @param {Game} game
 * @param {GameEvent[]} history
 * @returns {Content}
 */
function howItEnded(game, history) {
  const round = unfinishedRound(game, history);
  const cutShort = round !== undefined && ` Round ${round} was not finished.`;
  if (game.voided) return "This game did not count: it was forfeited before everyone had played a turn.";
  if (game.end_reason === "forfeit")
    return ["Everyone else has left, run out of time or gone out.", cutShort];
  if (game.status === "finished") return `After ${count(game.last_round?.number ?? 0, "round")}.`;
  const left = history.findLast((event) => event.kind === "left");
  return [whyAbandoned(game, game.end_reason ?? "", left), cutShort];
}
