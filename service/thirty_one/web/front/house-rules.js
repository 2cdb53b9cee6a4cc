// The fields for a variant's house rules. The server says which there are, and what each may be.
/** @import {Variant} from "../types.js" */

import { choice } from "../page/choice.js";
import { capital } from "../words/names.js";

/** In the order shown. A rule or a value that is not named here still gets a field. */
const LABELS = new Map([
  ["points_to_win", "Points to win"],
  ["lives", "Lives"],
  ["scoring", "Cards that add up"],
  ["three_of_a_kind", "Three of a kind scores"],
  ["knock_after_move", "Knock as you end a move"],
  ["free_ride", "Play on with no lives left"],
  ["knocker_penalty", "Lives lost by a failed knock"],
]);
/** @type {Record<string, string>} */
const VALUES = {
  any_suit: "Any suit",
  same_suit: "One suit",
  true: "Yes",
  false: "No",
  0: "Nothing special",
};

/**
 * @param {Variant} variant
 * @param {Record<string, unknown>} rules As chosen so far.
 * @param {(rules: Record<string, unknown>) => void} choose
 */
export function houseRules(variant, rules, choose) {
  // Three of a kind has a score of its own only where suits count.
  const anySuit = rules.scoring === "any_suit";
  return [...new Set([...LABELS.keys(), ...Object.keys(variant.house_rules)])]
    .filter((rule) => variant.house_rules[rule]?.length > 1 && !(anySuit && rule === "three_of_a_kind"))
    .map((rule) =>
      choice(
        LABELS.get(rule) ?? capital(rule.replaceAll("_", " ")),
        variant.house_rules[rule].map((value) => [value, VALUES[String(value)] ?? String(value)]),
        rules[rule],
        (value) => choose({ ...rules, [rule]: value, ...(value === "any_suit" && { three_of_a_kind: 0 }) }),
        `${variant.name} ${rule}`,
      ),
    );
}
