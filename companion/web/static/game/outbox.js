// This module tracks the changes that a session has sent, until each is known to have counted or failed.

import { Refused } from "../lib/api.js";
import { t } from "../lib/text.js";
import { toast } from "../lib/toast.js";

/** A tap this soon after another is taken for the second of a double. */
const DOUBLE_TAP_MS = 500;

/**
 * @typedef {object} Change
 * @property {(stillWanted: () => boolean) => Promise<any>} request sends it, and gives the new view
 * @property {(view: any) => boolean} showsIn whether a view shows that it has counted
 * @property {(view?: any) => void} onDone is given the answer's view, if the answer came first
 * @property {(error: Error) => void} onFailure
 */

/**
 * An Outbox holds the changes on their way.
 * Each is done at its answer, or at a view that shows it counted.
 */
export class Outbox {
  /** @type {Map<Change, number>} This holds when each was sent. */
  #pending = new Map();

  get isEmpty() {
    return this.#pending.size === 0;
  }

  /** Tells the player why their tap did nothing, unless it was the second of a double. */
  explainWait() {
    if (performance.now() - Math.min(...this.#pending.values()) > DOUBLE_TAP_MS)
      toast(t("page.still-sending"));
  }

  /**
   * Sends a change, and calls one of its handlers when it is done or has failed.
   * @param {Change} change
   * @returns {Promise<void>} settles when the request does
   */
  async send(change) {
    this.#pending.set(change, performance.now());
    let view;
    try {
      view = await change.request(() => this.#pending.has(change));
    } catch (error) {
      // A refusal is certain, and so outranks what a view seemed to show.
      if (this.#pending.delete(change) || error instanceof Refused)
        change.onFailure(/** @type {Error} */ (error));
      return;
    }
    if (this.#pending.delete(change)) change.onDone(view);
  }

  /** Ends the wait for each change that this view shows. */
  settle(view) {
    for (const change of this.#pending.keys()) {
      if (!change.showsIn(view)) continue;
      this.#pending.delete(change);
      change.onDone();
    }
  }
}
