// A game that is over, event by event, with every hand face up.
/** @import {Game, GameEvent, Screen} from "../types.js" */

import { byId, el, redraw } from "../page/dom.js";
import { gameLink } from "../page/links.js";
import { complain } from "../page/notices.js";
import { look, lookAt, record } from "../server/games.js";
import { felt } from "../table/felt.js";
import { withFlights } from "../table/flights.js";
import { recordButton } from "../table/record.js";
import { score } from "../table/score.js";
import { outcome, tell } from "../words/events.js";
import { openHands } from "./hands.js";
import { reviewPanel } from "./review.js";
import { slider } from "./slider.js";

/** @type {Screen} */
export async function replayPage(root, id, signal) {
  const [ended, { events }] = await Promise.all([look(id, { signal }), record(id, signal)]);
  const first = events.find((event) => event.kind === "dealt")?.version;
  if (!first) return location.replace(gameLink(id));

  const table = el("div.scene");
  const scores = el("section.panel.score");
  const controls = slider(first, events.length, (version) => seek(version).catch(complain), signal);
  const showDecision = (/** @type {number} */ version) => {
    controls.stopAt(version);
    table.scrollIntoView({ block: "nearest" });
  };
  const review = ended.you && reviewPanel(ended, showDecision, signal);
  /** @type {Map<number, Game>} */
  const views = new Map();
  let [wanted, shown, fetching] = [0, 0, false];

  /** A dragged slider asks for many moments. One is fetched at a time, and always the latest. */
  async function seek(/** @type {number} */ version) {
    wanted = version;
    if (fetching) return;
    fetching = true;
    try {
      while (shown !== wanted) {
        const game = views.get(wanted) ?? (await lookAt(id, wanted, { signal }));
        views.set(game.version, game);
        if (game.version === shown + 1) withFlights(table, events[shown], () => draw(game));
        else draw(game);
        shown = game.version;
      }
    } finally {
      fetching = false;
    }
  }

  /** @param {Game} game */
  function draw(game) {
    redraw(table, scene(game, events.slice(0, game.version)));
    redraw(scores, score(game));
    const round = (game.round ?? game.last_round)?.number;
    const words = `Event ${game.version} of ${events.length}, round ${round}`;
    controls.input.setAttribute("aria-valuetext", words);
    review?.mark(game.version);
  }

  await seek(first);
  byId("tools").replaceChildren(el("a.button.quiet", { href: gameLink(id) }, "Back to the result"));
  root.className = "game replay";
  root.replaceChildren(
    el("div.stage", {}, el("h1.spoken", {}, "Replay"), table, controls.element),
    el("div.side", {}, review?.element, scores, recordButton(ended)),
  );
}

/**
 * @param {Game} game
 * @param {GameEvent[]} events Up to its version.
 */
function scene(game, events) {
  const history = events.slice(events.findLastIndex((event) => event.kind === "dealt"));
  const caption = tell(game, events[events.length - 1]);
  return felt(game, {
    history,
    hands: openHands(history),
    between: game.last_round && el("p.outcome", {}, outcome(game, game.last_round)),
    above: el(
      "div.prompt",
      { "data-key": "prompt" },
      el("p.caption", { role: "status" }, el("span", {}, caption)),
    ),
  });
}
