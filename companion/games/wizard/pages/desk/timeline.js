// This module lets the dispute desk step through a game, whether it is hosted or a saved record.

import { button, h } from "/static/lib/dom.js";
import { t, words } from "/static/lib/text.js";
import { Desk } from "./desk.js";

export const NOW = { moment: null, tries: [] };

/** A TimelineDesk shows one moment of a game, and has the controls that go to another. */
export class TimelineDesk extends Desk {
  question = NOW;

  constructor(root, player) {
    super(root, player);
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** Tries an action on the board that the user sees, wherever play goes meanwhile. */
  tryOut(action) {
    return super.tryOut(action, { moment: this.report.moment });
  }

  goTo(moment) {
    this.chosenPlayer = this.seat;
    const latest = moment === this.report.timeline.at(-1).moment;
    return this.change(latest ? NOW : { moment, tries: [] });
  }

  untry(tries) {
    return tries.length ? this.change({ tries }) : this.goTo(this.#stop.moment);
  }

  /** Returns the last entry of the timeline that has happened by the moment shown. */
  get #stop() {
    return this.report.timeline.findLast((stop) => stop.moment <= this.report.moment);
  }

  /** Returns an entry of the timeline, counted from where the last tap leads so that quick taps all count. */
  #neighbour(by) {
    const { timeline } = this.report;
    const from = this.latest.moment ?? Infinity;
    return timeline[timeline.findLastIndex((stop) => stop.moment <= from) + by];
  }

  #onKey({ key, target, altKey, metaKey }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!by || !this.report || altKey || metaKey || target.matches("select")) return;
    if (this.#neighbour(by)) this.goTo(this.#neighbour(by).moment);
  }

  caption() {
    const players = this.report.players.map((player) => player.name);
    return [t("desk.game-of", { players }), inWords(this.#stop)];
  }

  controls() {
    const { timeline } = this.report;
    const step = (sign, name, stop, back = false) =>
      button(sign, () => this.goTo(stop.moment), {
        is: { [name]: true },
        "aria-label": t(`desk.time.${name}`),
        unavailable:
          (!stop || stop === this.#neighbour(0)) && t(back ? "desk.time.at-first" : "desk.time.at-last"),
      });
    const option = (stop) =>
      h("option", { value: stop.moment, selected: stop === this.#stop }, inWords(stop));
    const past = this.#stop !== timeline.at(-1);
    return h(
      "nav.timeline",
      { is: { past }, "aria-label": t("desk.time.title") },
      step("«", "first", timeline[0], true),
      step("‹", "earlier", this.#neighbour(-1), true),
      h(
        "label.moment.custom-input",
        {},
        h("span", {}, past && h("b", {}, t("desk.time.past"), " "), inWords(this.#stop)),
        h(
          "select",
          { "aria-label": t("desk.time.choose"), onchange: ({ target }) => this.goTo(Number(target.value)) },
          timeline.map(option),
        ),
      ),
      step("›", "later", this.#neighbour(1)),
      step("»", "last", timeline.at(-1)),
    );
  }

  draw() {
    super.draw();
    // Once someone has used a <select>, it no longer heeds its options' attributes.
    if (this.report) this.root.querySelector(".moment select").value = this.#stop.moment;
  }
}

const inWords = ({ round, closes_round: closes, events }) =>
  t(closes ? "desk.time.round-end" : "desk.time.stop", { round, events: events.map(words).join(" ") });
