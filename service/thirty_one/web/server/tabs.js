// A browser opens six connections to a host, for all its tabs together. If each tab held one open to wait
// for events, no move would get through. So only the few visible tabs that were used last may wait.

import { recall, remember } from "../page/memory.js";
import { randomText } from "./seats.js";

const MOST_WAITING = 3;
const me = randomText();
let waited = false;
let change = new AbortController();

/** @returns {string[]} */
const waiting = () => recall("waiting-tabs") ?? [];
const others = () => waiting().filter((tab) => tab !== me);

export function mayWait() {
  if (!document.hidden && !waiting().includes(me) && waiting().length < MOST_WAITING) {
    remember("waiting-tabs", [...waiting(), me]);
  }
  waited = !document.hidden && waiting().includes(me);
  return waited;
}

/** Aborts when it is time to ask afresh: `mayWait` has changed, or the network is back. */
export const nextChange = () => change.signal;

export function askAfresh() {
  change.abort();
  change = new AbortController();
}

export function takeAPlace() {
  if (document.hidden) return;
  if (waiting()[0] !== me) remember("waiting-tabs", [me, ...others()].slice(0, MOST_WAITING));
  if (!waited) askAfresh();
}

function giveUpThePlace() {
  remember("waiting-tabs", others());
  askAfresh();
}

addEventListener("focus", takeAPlace);
addEventListener("online", askAfresh);
addEventListener("pagehide", () => remember("waiting-tabs", others()));
addEventListener("storage", () => waited && !waiting().includes(me) && askAfresh());
document.addEventListener("visibilitychange", () => (document.hidden ? giveUpThePlace() : takeAPlace()));
