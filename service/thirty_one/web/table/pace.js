// Bots move in no time. This holds their moves back and shows them one by one, and stops at each showdown.
/** @import {Card, Game, GameEvent, Update} from "../types.js" */

import { recall } from "../page/memory.js";
import { pause, secondsUntil } from "../server/time.js";
import { step } from "./step.js";

/** Seconds from one event to the next. @type {Record<string, number>} */
export const PACES = { slow: 1.4, normal: 0.8, fast: 0.35, instant: 0 };
const MOVES = ["drew", "discarded", "swapped", "passed", "knocked"];
const REMEMBERED_EVENTS = 300;

export class Pace {
  /** The last event of each update has the server's view. @type {{event: GameEvent, view?: Game}[]} */
  #queue = [];
  #running = false;
  #hurry = new AbortController();
  #shownAt = 0;

  /**
   * @param {Game} game
   * @param {GameEvent[]} history The events that led to it.
   * @param {{show: (event: GameEvent, animate: boolean) => void, showdown: () => Promise<void>,
   *   changed: () => void}} table
   * @param {AbortSignal} signal
   */
  constructor(game, history, table, signal) {
    /** What the player sees. */
    this.shown = game;
    /** What the server has. */
    this.latest = game;
    this.history = history;
    this.table = table;
    this.signal = signal;
  }

  get behind() {
    return this.#queue.length > 0;
  }

  get showdownsAhead() {
    return this.#queue.filter(({ event }) => event.kind === "round_ended").length;
  }

  /**
   * The answer to a move and the wait for events bring the same news, in either order.
   * @param {Update} update
   */
  hear({ game, events }) {
    const news = events.filter((event) => event.version > this.latest.version);
    if (!news.length) return;
    this.latest = game;
    this.#queue.push(
      ...news.map((event) => ({ event, view: event.version === game.version ? game : undefined })),
    );
    if (!this.#running) this.#run();
    this.table.changed();
  }

  /** Shows the moves up to the next showdown at once. */
  hurry() {
    this.#hurry.abort();
  }

  /** Drops every showdown that is waiting but the last. */
  skipToLastShowdown() {
    while (this.showdownsAhead > 1) this.#showNext(false);
    this.hurry();
  }

  async #run() {
    this.#running = true;
    while (this.behind) {
      const seconds = this.#beat(this.#queue[0].event) - (performance.now() - this.#shownAt) / 1000;
      if (seconds > 0) await pause(seconds, this.#hurry.signal);
      if (this.signal.aborted) return;
      const event = this.#showNext(!this.#hurry.signal.aborted && !document.hidden && chosenPace() > 0);
      if (event.kind === "round_ended" || !this.behind) this.#hurry = new AbortController();
      if (event.kind === "round_ended") await this.table.showdown();
    }
    this.#running = false;
  }

  /** @param {boolean} animate */
  #showNext(animate) {
    const [{ event, view }] = this.#queue.splice(0, 1);
    this.shown = view ?? this.#withScore(step(this.shown, event));
    this.history = [...this.history.slice(-REMEMBERED_EVENTS), event];
    this.table.show(event, animate);
    this.#shownAt = performance.now();
    return event;
  }

  /**
   * The seconds to leave before this event.
   * @param {GameEvent} event
   */
  #beat(event) {
    const { you, round } = this.latest;
    const own = MOVES.includes(event.kind) && event.seat === you?.seat && !event.timed_out;
    const watched = MOVES.includes(event.kind) || ["table_turned", "round_ended"].includes(event.kind);
    if (own || !watched || document.hidden || this.#hurry.signal.aborted) return 0;
    // A lap of a large table should not take much longer than that of a small one.
    const playing = this.shown.seats.filter((seat) => !seat.out).length;
    const beat =
      chosenPace() * (event.kind === "round_ended" ? 1.4 : Math.min(1, Math.max(0.4, 5 / playing)));
    // The player's clock is running already: watching may cost only a small part of it.
    const deadline = round?.turn === you?.seat && round?.deadline;
    return deadline ? Math.min(beat, secondsUntil(deadline) / 6 / this.#queue.length) : beat;
  }

  /**
   * Scoring is the server's job, and a later view or showdown has the same hand.
   * @param {Game} game
   */
  #withScore(game) {
    const { you } = game;
    if (you?.hand.length !== 3) return game;
    const same = (/** @type {Card[]} */ cards) => cards.every((card) => you.hand.includes(card));
    const views = [this.shown, this.latest].map((view) => ({
      cards: view.you?.hand ?? [],
      score: view.you?.score,
    }));
    const shown = this.#queue.flatMap(({ event }) => event.result?.hands ?? []);
    you.score = [...views, ...shown].find(({ cards }) => cards.length === 3 && same(cards))?.score;
    return game;
  }
}

export const chosenPace = () => PACES[recall("pace")] ?? PACES.normal;
