// The end of a game: who won, and what to do next.
/** @import {Game, GameEvent} from "../types.js" */

import { el } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gameLink, replayLink } from "../page/links.js";
import { keptGame } from "../page/memory.js";
import { action } from "../page/notices.js";
import { isProblem } from "../server/problem.js";
import { rematch } from "../server/seats.js";
import { tell } from "../words/events.js";
import { count, theyDo } from "../words/names.js";
import { recordButton } from "./record.js";

/**
 * @param {Game} game
 * @param {GameEvent[]} history
 */
export function ending(game, history) {
  const { winner, last_round } = game;
  const news = history.findLast(
    (event) => event.kind === (winner === undefined ? "game_ended" : "rematch_offered"),
  );
  const rounds = last_round && `After ${count(last_round.number, "round")}.`;
  return el(
    "section.ending",
    { "data-key": "ending" },
    winner !== undefined && icon("cup"),
    el("h2", { tabindex: -1 }, winner === undefined ? "Game over" : [theyDo(game, [winner], "win"), "!"]),
    el("p", {}, news ? tell(game, news) : rounds),
    el(
      "div.row",
      {},
      nextGame(game),
      last_round && el("a.button", { href: replayLink(game.id) }, game.you ? "Replay and review" : "Replay"),
    ),
    el("div.row", {}, el("a.button.quiet", { href: "#/new" }, "New game"), recordButton(game)),
  );
}

/** @param {Game} game */
function nextGame({ id, status, you, rematch: next }) {
  const goOn = (/** @type {string} */ label) =>
    next && el("a.button.primary", { href: gameLink(next.id) }, label);
  if (status !== "finished") return undefined;
  if (!you) return goOn("Watch the rematch");
  if (next && keptGame(next.id)?.token) return goOn("Go to the rematch");
  const onclick = action(async () => {
    const nextId = await rematch(id).catch((error) => {
      // It began without this player, or they left it: they can still watch.
      if (next && isProblem(error, "already_started", "bad_token")) return next.id;
      throw error;
    });
    location.hash = gameLink(nextId);
  });
  return el("button.primary", { onclick }, next ? "Accept the rematch" : "Rematch");
}
