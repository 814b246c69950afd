// This module settles the squares of a photo of an untaught box, each by hand or by its likeness to one that was.

import { attempt } from "/static/lib/toast.js";
import { entered } from "./card-entry.js";
import { sendSettled } from "./photo.js";

/** Likeness keeps its state in what was read of the photo, so that it outlives a reload. */
export class Likeness {
  #again = false;
  busy = false;

  /**
   * @param {any} read
   * @param {() => number} edition
   * @param {() => unknown} onChange
   */
  constructor(read, edition, onChange) {
    this.read = Object.assign(read, { settled: {}, alike: {}, kinds: null, ...read });
    this.edition = edition;
    this.onChange = onChange;
  }

  /** Returns the squares that the photo did not show for certain, and that nobody has settled by hand. */
  get #unsettled() {
    return this.read.unsure.filter((square) => !(square in this.read.settled));
  }

  get unsure() {
    return this.#unsettled.filter((square) => !(square in this.read.alike));
  }

  get cards() {
    const { position, alike, settled } = this.read;
    const followed = Object.entries(alike).map(([square, { card }]) => [square, card && entered(card)]);
    return withoutEmpty({ ...position.cards, ...Object.fromEntries(followed), ...settled });
  }

  /** Returns the unsure squares that seem to hold cards, with like cards together. */
  get kinds() {
    return (this.read.kinds ?? []).filter(([first]) => this.unsure.includes(first));
  }

  get seemEmpty() {
    return this.read.kinds ? this.unsure.filter((square) => this.read.likely[square]?.[0] === null) : [];
  }

  /** Takes what lies on some squares. Whatever was read by them is unsure until it has been read again. */
  settle(cards) {
    for (const [square, card] of Object.entries(cards)) this.read.settled[square] = card && entered(card);
    const stands = ([square, { like }]) => !(square in cards || like in cards);
    this.read.alike = Object.fromEntries(Object.entries(this.read.alike).filter(stands));
    return this.refresh();
  }

  /** Has the photo read again. Squares that are settled meanwhile wait for one more reading. */
  async refresh() {
    this.#again = true;
    const wasBusy = this.busy;
    this.busy = this.#unsettled.length > 0 || wasBusy;
    this.onChange();
    if (wasBusy || !this.busy) return;
    let answer;
    while (this.#again) {
      this.#again = false;
      answer = await attempt(() => sendSettled("alike", this.read, this.#question));
    }
    Object.assign(this.read, answer);
    this.busy = false;
    this.onChange();
  }

  /** Has the pictures of what was settled stored with a box. Returns which box that is. */
  keep(name, token) {
    return sendSettled("pictures", this.read, { ...this.#question, name }, token);
  }

  get #question() {
    const { position, settled, corners, bend } = this.read;
    return {
      edition: this.edition(),
      outline: { corners, bend },
      position: { format: 1, board: position.board, cards: withoutEmpty(settled) },
      empty: Object.keys(settled).filter((square) => !settled[square]),
      unsure: this.#unsettled,
    };
  }
}

const withoutEmpty = (cards) => Object.fromEntries(Object.entries(cards).filter(([, card]) => card));
