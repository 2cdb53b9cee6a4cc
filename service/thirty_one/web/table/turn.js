// The player's turn: which cards are picked, the hint, and sending the move.
// Only the server's `legal_moves` are ever offered, so no rule is decided here.
/** @import {Advice, Card, Move} from "../types.js" */
/** @import {Pace} from "./pace.js" */

import { clearNotice, complain, notify } from "../page/notices.js";
import { hint, makeMove, scoreOf } from "../server/games.js";

export class Turn {
  /** From the hand, from the table, or all of both. @type {{card?: Card, take?: Card, all?: boolean}} */
  picked = {};
  /** What the hand would score after the picked move. @type {number | undefined} */
  preview;
  /** @type {Advice[] | undefined} */
  advice;
  sending = false;

  /**
   * @param {Pace} pace
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(pace, changed, signal) {
    this.pace = pace;
    this.changed = changed;
    this.signal = signal;
  }

  /** None while the table is still showing what came before. */
  get legal() {
    return this.pace.behind || this.sending ? [] : this.pace.shown.legal_moves;
  }

  /** @param {string} kind */
  plain(kind) {
    return this.legal.find((move) => move.kind === kind && !move.knock);
  }

  /** The move that the picked cards make. */
  pickedMove(knock = false) {
    const { card, take, all } = this.picked;
    const fits = (/** @type {Move} */ move) =>
      all ? move.kind === "swap_all" : card && move.card === card && move.take === take;
    return this.legal.find((move) => fits(move) && Boolean(move.knock) === knock);
  }

  /**
   * @param {"card" | "take"} side
   * @param {Card} card
   */
  mayPick(side, card) {
    return this.legal.some((move) => move[side] === card);
  }

  /**
   * A first tap picks a card, and a second plays it.
   * @param {"card" | "take"} side
   * @param {Card} card
   */
  tap(side, card) {
    if (!this.mayPick(side, card)) return this.#explain();
    const again = this.picked[side] === card;
    if (again && this.pickedMove()) return this.play(this.pickedMove());
    this.pick({ ...this.picked, all: false, [side]: again ? undefined : card });
  }

  /** @param {Turn["picked"]} picked */
  async pick(picked) {
    Object.assign(this, { picked, preview: undefined });
    this.changed();
    const { you, round } = this.pace.shown;
    if (!you || !this.pickedMove()) return;
    const kept = you.hand.filter((card) => card !== picked.card).concat(picked.take ?? []);
    // The move can be made without it, so a failure needs no message.
    const score = await scoreOf(this.pace.shown, picked.all ? (round?.table ?? []) : kept).catch(
      () => undefined,
    );
    if (this.picked !== picked) return;
    this.preview = score;
    this.changed();
  }

  /** @param {Move} [move] */
  async play(move) {
    if (!move) return this.#explain();
    clearNotice();
    this.sending = true;
    this.changed();
    await makeMove(this.pace.shown.id, move, this.signal).then((update) => this.pace.hear(update), complain);
    this.sending = false;
    this.changed();
  }

  async askForHint() {
    const { id, version } = this.pace.shown;
    const answer = await hint(id).catch(complain);
    if (!answer || version !== this.pace.latest.version) return;
    this.advice = answer.moves;
    const { card, take, kind } = answer.moves[0].move;
    this.pick({ card, take, all: kind === "swap_all" && this.pace.shown.round?.phase === "swap" });
  }

  /**
   * Whether the hint recommends this.
   * @param {Move} [move]
   */
  isBest(move) {
    return Boolean(move) && JSON.stringify(move) === JSON.stringify(this.advice?.[0].move);
  }

  reset() {
    Object.assign(this, { picked: {}, preview: undefined, advice: undefined });
  }

  /** Why a tap did nothing, where that is not plain to see. */
  #explain() {
    if (this.legal.some((move) => move.kind === "discard")) {
      notify("Pick a card to discard. An upcard that you have just taken has to stay.");
    } else if (this.plain("draw_stock")) notify("First draw from the stock, or take the upcard.");
  }
}
