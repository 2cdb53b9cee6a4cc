// The pictures on kings, queens and jacks.
/** @import {Card} from "../types.js" */

import { svg } from "../page/dom.js";
import { pip, rankOf } from "./suits.js";

const ROBE = "M28 70c0-11 9-15 22-15s22 4 22 15z";
const FACE = "M42 38h16v9a8 8 0 0 1-16 0z";
const EYES = "M45.5 42.5h2v2h-2zm7 0h2v2h-2z";

/** Each part's paint and outline, from back to front. @type {Record<string, [string, string][]>} */
const FIGURES = {
  K: [
    ["ink", "M39 38h22l2 15H37z"],
    ["robe", ROBE],
    ["skin", FACE],
    ["ink", "M42 47q4 3 8 1 4 2 8-1 0 9-8 13-8-4-8-13z"],
    ["gold", "M40 39l-3-15 7.5 7L50 21l5.5 10 7.5-7-3 15z"],
  ],
  Q: [
    ["ink", "M41 36h18c5 7 4 14 8 22H33c4-8 3-15 8-22z"],
    ["robe", ROBE],
    ["gold", "M40 56q10 13 20 0-10-2-20 0z"],
    ["skin", FACE],
    ["robe", "M47.5 49.5h5q-2.5 3-5 0z"],
    ["gold", "M41 39l-3-10q5 4 7 3 3-1 5-7 2 6 5 7 2 1 7-3l-3 10z"],
  ],
  J: [
    ["gold", "M40 37h20l3 14H37z"],
    ["robe", ROBE],
    ["gold", "M38 56.5l12 7 12-7-12-2z"],
    ["skin", FACE],
    ["gold", "M54 33q3-11 14-11-1 10-11 13z"],
    ["robe", "M37 39q-1-10 13-10 12 0 12 10z"],
  ],
};

/**
 * The upper half, which the card repeats upside down.
 * @param {Card} card
 */
export function courtFigure(card) {
  const parts = [...FIGURES[rankOf(card)], ["ink", EYES]];
  return [
    svg("path", { class: "panel", d: "M26 70V19q0-3 3-3h42q3 0 3 3v51" }),
    parts.map(([paint, d]) => svg("path", { class: paint, d })),
    svg("g", { class: "gold" }, pip(card, 37, 65.5, 6), pip(card, 63, 65.5, 6)),
  ];
}

/** @param {Card} card */
export const isCourt = (card) => rankOf(card) in FIGURES;
