// "Play now": choosing the terms, and waiting for the server to find the others.
/** @import {Screen, Variant} from "../types.js" */
/** @import {Terms} from "../server/matches.js" */

import { withApiKey } from "../front/api-key.js";
import { nameField } from "../front/name.js";
import { choice } from "../page/choice.js";
import { el, redraw } from "../page/dom.js";
import { gameLink } from "../page/links.js";
import { fromThisScreen } from "../page/navigation.js";
import { action, notify, showError } from "../page/notices.js";
import { store, stored } from "../page/storage.js";
import { ensureAccount } from "../server/account.js";
import { variants } from "../server/games.js";
import { findMatch, giveUpTicket, putTicket } from "../server/matches.js";
import { capital } from "../words/names.js";

const SEATS = [2, 3, 4, 5, 6];
const POINTS = [5, 31];
const RULES =
  "A turn has 30 seconds. You forfeit if you leave, miss your first turn, or miss three in a row.";

/** @returns {Terms} */
export const storedTerms = () => stored("match-terms") ?? { variant: "classic", seats: 2 };

/** @param {Terms} terms */
export const termsInWords = ({ variant, seats, points_to_win }) =>
  `${capital(variant)} for ${seats}${points_to_win === 31 ? ", to 31 points" : ""}`;

/** @type {Screen} */
export async function quickMatchPage(root, [now], signal) {
  const goTo = fromThisScreen();
  if (!now) {
    const all = await variants(signal);
    const draw = () => redraw(root, termsForm(all, draw));
    return draw();
  }
  const terms = storedTerms();
  const playBots = action(() => putTicket({ ...terms, bot_after_seconds: 0 }, signal));
  if (!(await withApiKey(ensureAccount))) return goTo("#/", { replace: true });
  if (signal.aborted) return;
  root.replaceChildren(searching(terms, playBots));

  // A ticket that is left behind could be matched, and the game lost by forfeit.
  const searchEnded = new AbortController();
  signal.addEventListener("abort", stopSearching, { signal: searchEnded.signal });
  addEventListener("pagehide", stopSearching, { signal: AbortSignal.any([signal, searchEnded.signal]) });
  const id = await findMatch(terms, signal);
  searchEnded.abort();
  // Replacing the address keeps the Back button from starting another search.
  if (id) goTo(gameLink(id), { replace: true });
}

async function stopSearching() {
  const id = await giveUpTicket().catch(showError);
  if (!id) return;
  notify(
    ["You were matched just before you stopped. ", el("a", { href: gameLink(id) }, "Go to the game")],
    30,
  );
}

/**
 * @param {Terms} terms
 * @param {(event: Event) => void} playBots
 */
const searching = (terms, playBots) =>
  el(
    "section.sheet.searching",
    {},
    el("h1", {}, "Looking for players…"),
    el("p.lead", {}, termsInWords(terms)),
    el("p.aside", {}, RULES, " A game with bots is not rated."),
    el(
      "div.row",
      {},
      el("button", { onclick: playBots }, "Play bots instead"),
      el("button", { onclick: () => fromThisScreen()("#/play", { replace: true }) }, "Stop looking"),
    ),
  );

/**
 * @param {Variant[]} all
 * @param {() => void} changed
 */
function termsForm(all, changed) {
  const terms = storedTerms();
  const change = (/** @type {Partial<Terms>} */ changes) => {
    store("match-terms", { ...terms, ...changes });
    changed();
  };
  /** @type {[string, string][]} */
  const names = all.map(({ name }) => [name, capital(name)]);
  /** @type {(numbers: number[]) => [number, string][]} */
  const labelled = (numbers) => numbers.map((number) => [number, String(number)]);
  return el(
    "form.sheet",
    { onsubmit: action(async (goTo) => goTo("#/play/now")) },
    el("h1", {}, "A rated game"),
    el("p.lead", {}, "You are seated with people of about your rating."),
    choice("Variant", names, terms.variant, (variant) => change({ variant, points_to_win: undefined })),
    choice("Players", labelled(SEATS), terms.seats, (seats) => change({ seats })),
    terms.variant === "classic" &&
      choice("Points to win", labelled(POINTS), terms.points_to_win, (points) =>
        change({ points_to_win: points }),
      ),
    nameField(),
    el("p.aside", {}, RULES),
    el("button.primary", {}, "Play now"),
  );
}
