import { el } from "./dom.js";

/**
 * A labelled drop-down list.
 * @template T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {unknown} chosen
 * @param {(value: T) => void} choose
 */
export function choice(label, options, chosen, choose, key = label) {
  const onchange = (/** @type {Event} */ event) =>
    choose(options[/** @type {HTMLSelectElement} */ (event.target).selectedIndex][0]);
  const items = options.map(([value, text]) => el("option", { selected: value === chosen }, text));
  return el("label.choice", { "data-key": key }, el("span", {}, label), el("select", { onchange }, items));
}
