// Cards fly from where they were to where they are, so that the eye can follow a move.
/** @import {GameEvent} from "../types.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {HTMLElement} table
 * @param {GameEvent} event
 * @param {() => void} draw Shows the event.
 */
export function withFlights(table, event, draw) {
  if (reducedMotion.matches) return draw();
  const placeOf = (/** @type {string} */ selector) => table.querySelector(selector)?.getBoundingClientRect();
  const faces = () => /** @type {HTMLElement[]} */ ([...table.querySelectorAll(".card[data-card]")]);
  const holder = `[data-seat="${event.seat}"] .cards`;
  const before = new Map(faces().map((card) => [card.dataset.card, card.getBoundingClientRect()]));
  const seat = placeOf(`${holder} .card:last-child`);
  draw();
  const stock = placeOf(".stock .card");
  if (event.kind === "dealt") {
    const cards = table.querySelectorAll("[data-seat] .card, .upcard .card, .table .card");
    return cards.forEach((card, place) => fly(card, stock, (place * 300) / cards.length));
  }
  for (const card of faces()) {
    const name = card.dataset.card ?? "";
    const given = (event.kind === "discarded" && event.card === name) || event.gave?.includes(name);
    const drawn = (event.source === "stock" && event.card === name) || event.cards?.includes(name);
    fly(card, before.get(name) ?? (given ? seat : drawn ? stock : undefined));
  }
  if (event.source === "stock" && !event.card) fly(table.querySelector(`${holder} .card:last-child`), stock);
}

/**
 * @param {Element | null} card
 * @param {DOMRect} [from]
 */
function fly(card, from, delay = 0) {
  const to = card?.getBoundingClientRect();
  if (!card || !from || !to?.width) return;
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  if (Math.hypot(x, y) < 2) return;
  card.animate(
    { transform: [`translate(${x}px, ${y}px) scale(${from.width / to.width})`, "none"], zIndex: [5, 5] },
    { duration: 340, delay, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" },
  );
}
