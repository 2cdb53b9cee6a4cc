// The time left for a turn.

import { el } from "../page/dom.js";
import { secondsUntil } from "../server/time.js";

const URGENT_SECONDS = 10;

/** @param {string} [deadline] */
export function clock(deadline) {
  if (!deadline) return undefined;
  const element = el("span.clock", { role: "timer", "data-deadline": deadline, "data-key": "clock" });
  tick(element);
  return element;
}

/** @param {Element} element */
function tick(element) {
  const seconds = Math.floor(secondsUntil(element.getAttribute("data-deadline") ?? ""));
  if (element.textContent !== reading(seconds)) element.textContent = reading(seconds);
  element.classList.toggle("urgent", seconds <= URGENT_SECONDS);
}

/** @param {number} seconds */
function reading(seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit));
  if (days) return `${days} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(() => document.querySelectorAll("[data-deadline]").forEach(tick), 250);
