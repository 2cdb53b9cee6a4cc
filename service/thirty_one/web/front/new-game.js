// Setting up a game: the variant, the opponents and the house rules.
/** @import {Content, Screen, Variant} from "../types.js" */

import { choice } from "../page/choice.js";
import { byId, el, redraw } from "../page/dom.js";
import { action, notify } from "../page/notices.js";
import { variants } from "../server/games.js";
import { showRulesOfAll } from "../table/help.js";
import { capital } from "../words/names.js";
import { duration } from "../words/rules.js";
import { deal } from "./deal.js";
import { houseRules } from "./house-rules.js";
import { nameField } from "./name.js";
import { atMost, inSeats, opponentCounters } from "./opponents.js";

/**
 * @typedef {object} Plan
 * @property {Variant} variant
 * @property {Record<string, unknown>} rules
 * @property {import("./opponents.js").Opponents} opponents
 * @property {number} seconds For a turn; 0 for no clock.
 * @property {boolean} listed
 * @property {boolean} [hints] Until the host says, only against bots.
 * @typedef {(changes: Partial<Plan>) => void} Change
 */

const CLOCKS = [0, 15, 30, 60, 120, 300, 3600, 86400, 604800];
const LISTED_SECONDS = 60;

/** @type {Screen} */
export async function newGamePage(root, preset, signal) {
  const all = await variants(signal);
  /** @type {Plan} */
  let plan = {
    variant: all[0],
    rules: all[0].defaults,
    opponents: preset ? { human: 1 } : { basic: 1 },
    seconds: 0,
    listed: preset === "listed",
  };
  /** @type {Change} */
  const change = (changes) => {
    plan = { ...plan, ...changes };
    redraw(root, form(all, plan, change));
  };
  byId("tools").replaceChildren(el("button.quiet", { onclick: () => showRulesOfAll(all) }, "How to play"));
  change({});
}

/**
 * What the plan comes to, once choices that depend on each other are settled.
 * @param {Plan} plan
 */
function settingsOf({ variant, rules, opponents, seconds, listed, hints }) {
  const open = listed && opponents.human > 0;
  return {
    variant: variant.name,
    rules,
    opponents: inSeats(opponents),
    listed: open,
    // Among strangers there is always a clock.
    turn_seconds: seconds || (open ? LISTED_SECONDS : undefined),
    hints: hints ?? !opponents.human,
  };
}

/**
 * @param {Variant[]} all
 * @param {Plan} plan
 * @param {Change} change
 */
function form(all, plan, change) {
  const settings = settingsOf(plan);
  const { variant } = plan;
  const seats = settings.opponents.length + 1;
  const onsubmit = action(async () =>
    seats < variant.min_seats ? notify("Add an opponent first.") : deal(settings),
  );
  return el(
    "form.sheet.setup",
    { onsubmit },
    el("h1", {}, "Set up a game"),
    group(
      "Variant",
      el(
        "div.variants",
        {},
        all.map((each) => variantTile(each, plan, change)),
      ),
    ),
    el(
      "div.columns",
      {},
      group(
        `Opponents (${seats - 1} of up to ${variant.max_seats - 1})`,
        opponentCounters(plan.opponents, variant.max_seats - 1, (opponents) => change({ opponents })),
      ),
      group(
        "House rules",
        houseRules(variant, plan.rules, (rules) => change({ rules })),
        tableOptions(plan, change),
      ),
    ),
    el(
      "div.columns.go",
      {},
      nameField(),
      el("button.primary", {}, plan.opponents.human ? "Open the table" : "Deal"),
    ),
  );
}

/**
 * @param {string} title
 * @param {Content[]} fields
 */
const group = (title, ...fields) => el("fieldset", {}, el("legend", {}, title), fields);

/**
 * @param {Variant} variant
 * @param {Plan} plan
 * @param {Change} change
 */
function variantTile(variant, plan, change) {
  const onchange = () =>
    change({ variant, rules: variant.defaults, opponents: atMost(plan.opponents, variant.max_seats - 1) });
  return el(
    "label.variant",
    {},
    el("input", { type: "radio", name: "variant", checked: variant === plan.variant, onchange }),
    el("strong", {}, capital(variant.name)),
    el("small", {}, variant.summary),
  );
}

/**
 * @param {Plan} plan
 * @param {Change} change
 */
function tableOptions(plan, change) {
  const { listed, hints, turn_seconds = 0 } = settingsOf(plan);
  const people = plan.opponents.human > 0;
  /** @type {[boolean, string][]} */
  const yesOrNo = [
    [true, "Yes"],
    [false, "No"],
  ];
  /** @type {[number, string][]} */
  const clocks = CLOCKS.slice(listed ? 1 : 0).map((each) => [each, each ? duration(each) : "No clock"]);
  // A field whose value can follow from another has that in its key, so that it is built afresh.
  return [
    choice("Time for a turn", clocks, turn_seconds, (seconds) => change({ seconds }), `clock ${listed}`),
    choice("Hints", yesOrNo, hints, (value) => change({ hints: value }), `hints ${people}`),
    people && choice("List in the lobby, for anyone", yesOrNo, listed, (value) => change({ listed: value })),
  ];
}
