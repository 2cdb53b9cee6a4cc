// A game from the waiting room to its end, for a player or a spectator.
/** @import {Game, GameEvent, Screen, Update} from "../types.js" */

import { byId, el, redraw } from "../page/dom.js";
import { isOver, keepGame, keptGame, remember } from "../page/memory.js";
import { notify } from "../page/notices.js";
import { follow } from "../server/follow.js";
import { isProblem } from "../server/problem.js";
import { capital } from "../words/names.js";
import { arrive } from "./arrive.js";
import { ending } from "./ending.js";
import { felt } from "./felt.js";
import { withFlights } from "./flights.js";
import { helpButton } from "./help.js";
import { gameLog } from "./log.js";
import { openMenu } from "./menu.js";
import { Pace } from "./pace.js";
import { actions, prompt } from "./prompt.js";
import { score } from "./score.js";
import { openShowdown } from "./showdown.js";
import { Turn } from "./turn.js";
import { waitingRoom } from "./waiting.js";

/** @type {Screen} */
export async function gamePage(root, id, signal) {
  while (!signal.aborted) {
    const stay = new AbortController();
    signal.addEventListener("abort", () => stay.abort());
    try {
      return await attend(root, id, stay.signal);
    } catch (error) {
      stay.abort();
      document.querySelectorAll("dialog").forEach((dialog) => dialog.remove());
      // The player left in another tab, or the server went back to a backup: start afresh.
      if (!isProblem(error, "bad_token", "unknown_version")) throw error;
      if (isProblem(error, "bad_token")) {
        if (keptGame(id)) remember(`game:${id}`, { ...keptGame(id), token: undefined });
        notify("You have left this game, and are watching it now.");
      }
    }
  }
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function attend(root, id, signal) {
  const { game, history, update } = await arrive(id, signal);
  const pace = new Pace(game, history, { show, showdown, changed: draw }, signal);
  const turn = new Turn(pace, draw, signal);
  const hear = (/** @type {Update} */ news) => pace.hear(news);
  const log = gameLog(game, history);
  const stage = el("div.stage");
  const scores = el("section.panel.score");
  const side = el("div.side", {}, scores, log.element);
  /** @type {ReturnType<typeof openShowdown> | undefined} */
  let open;

  function draw() {
    if (signal.aborted) return;
    const { shown } = pace;
    // A game that was abandoned before its deal has no table to show either.
    const dealt = shown.seats.every((seat) => seat.player !== "open");
    root.className = dealt ? "game" : "";
    side.hidden = !dealt;
    document.title = pace.latest.legal_moves.length ? "Your turn · Thirty-One" : "Thirty-One";
    if (dealt) redraw(stage, table(shown, turn));
    else redraw(stage, isOver(shown) ? ending(shown, pace.history) : waitingRoom(shown, hear));
    redraw(scores, score(shown));
    open?.refresh();
  }

  /**
   * @param {GameEvent} event
   * @param {boolean} animate
   */
  function show(event, animate) {
    turn.reset();
    if (animate) withFlights(stage, event, draw);
    else draw();
    log.add(pace.shown, event);
    if (event.kind === "started") scrollTo(0, 0);
    if (event.kind === "game_ended") stage.querySelector("h2")?.focus();
    if (event.timed_out && event.seat === pace.shown.you?.seat)
      notify("Your time ran out, so a bot moved for you.");
  }

  async function showdown() {
    const { last_round, version } = pace.shown;
    if (!last_round) return;
    open = openShowdown(pace, last_round);
    const answer = await open.closed;
    open = undefined;
    keepGame(pace.latest, { dismissed: version });
    if (answer === "skip") pace.skipToLastShowdown();
  }

  const menu = el("button.quiet", { onclick: () => openMenu(pace.latest).then(draw) }, "Menu");
  byId("tools").replaceChildren(helpButton(game), menu);
  root.replaceChildren(stage, side);
  draw();
  hear(update);
  await follow(id, () => pace.latest.version, hear, signal);
}

/**
 * @param {Game} game
 * @param {Turn} turn
 */
function table(game, turn) {
  const { history } = turn.pace;
  const over = isOver(game);
  return [
    el("h1.spoken", {}, `A game of ${capital(game.variant)}`),
    felt(game, {
      history,
      turn: game.you && !over ? turn : undefined,
      between: over && ending(game, history),
      above: !over && prompt(game, turn),
      below: !over && actions(game, turn),
    }),
  ];
}
