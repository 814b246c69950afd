// This module is the dispute desk for a hosted game.

import { call } from "/static/lib/api.js";
import { button, h, render } from "/static/lib/dom.js";
import { tableScreenPath } from "/static/lib/keys.js";
import { watch } from "/static/lib/stream.js";
import { t, words } from "/static/lib/text.js";
import { explain, toast } from "/static/lib/toast.js";
import { errorPanel } from "/static/parts/error-panel.js";
import { Desk } from "./desk.js";

const NOW = { moment: null, tries: [] };

/** A GameDesk keeps up with a game's play, unless the user has gone back to an earlier moment. */
export class GameDesk extends Desk {
  question = NOW;
  #path;
  #token;
  #connected = true;
  #stale = false;
  /** @type {string | null} This is the player whose seat the table is being asked to move. */
  #moving = null;

  constructor(root, player, { game, seat, token }) {
    super(root, player);
    this.#path = `/api/games/${game}`;
    this.#token = token;
    this.back = { href: seat ? `/play/${game}/${seat}` : tableScreenPath(game), label: t("desk.back") };
    addEventListener("keydown", (event) => this.#onKey(event));
    const stopper = new AbortController();
    const shut = (why) => {
      stopper.abort();
      render(root, errorPanel(why));
    };
    watch(game, token, {
      signal: stopper.signal,
      onView: (view) => {
        this.#moving = view.seat_move && view.names[view.seat_move.seat];
        return view.game === "wizard" ? this.#refresh() : shut(t("desk.not-wizard"));
      },
      onLink: (connected) => {
        this.#connected = connected;
        this.draw();
      },
    }).catch((error) => shut(explain(error)));
  }

  fetchReport(body) {
    return call(`${this.#path}/desk`, { token: this.#token, body, signal: this.timeoutSignal });
  }

  async ask(changes) {
    const status = await super.ask(changes);
    if (this.#stale && !this.pending) this.#refresh();
    return status;
  }

  /**
   * Asks for the report again.
   * It waits for an answer that is on its way, or it would undo the user's tap.
   */
  async #refresh() {
    this.#stale = Boolean(this.pending);
    if (this.#stale || (await this.ask()) !== 409) return;
    await this.change(NOW);
    toast(t("desk.taken-back"));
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

  get evidence() {
    const jpeg = this.report.evidence;
    return jpeg && { jpeg, caption: t("desk.evidence.caption") };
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

  verdict() {
    const player = this.#moving;
    return [
      super.verdict(),
      !this.#connected && h("p.banner.warning", {}, t("page.out-of-touch")),
      player && h("a.banner.warning", { href: this.back.href }, t("seats.answer-in-the-game", { player })),
    ];
  }

  draw() {
    super.draw();
    // Once someone has used a <select>, it no longer heeds its options' attributes.
    if (this.report) this.root.querySelector(".moment select").value = this.#stop.moment;
  }
}

const inWords = ({ round, closes_round: closes, events }) =>
  t(closes ? "desk.time.round-end" : "desk.time.stop", { round, events: events.map(words).join(" ") });
