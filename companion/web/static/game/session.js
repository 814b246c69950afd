import { announce } from "../lib/announce.js";
import { call, pause, Refused, send } from "../lib/api.js";
import { render } from "../lib/dom.js";
import { screenKey } from "../lib/keys.js";
import { watch } from "../lib/stream.js";
import { t } from "../lib/text.js";
import { attempt, explain } from "../lib/toast.js";
import { lockedOut } from "../parts/locked-out.js";
import { frame } from "./frame.js";

const DOUBLE_TAP_MS = 500;
// These are no part of a draft, and so leave it open.
const ASIDES = ["votes", "consent", "moves/answers", "bots", "keeping"];
// A phone loads only the game that it plays.
const PAGES = { wizard: () => import("../wizard/pages.js"), rlyeh: () => import("../auction/pages.js") };

/**
 * One screen on one game: it holds the latest view, and the choice that the player is in the middle of.
 * @template {View} V
 */
export class Session {
  view = /** @type {V} */ (/** @type {unknown} */ (undefined)); // nothing is drawn before there is one
  pages = /** @type {GamePages<V>} */ (/** @type {unknown} */ (undefined));
  /** @type {any} A half-made choice. It is dropped when the game moves on, unless it has `lasting: true`. */
  draft = null;
  /** @type {Action | null} The action that the rules last refused, which the table may allow. */
  refused = null;
  inTouch = true;
  #root;
  #game;
  #options;
  #onChange;
  #sending = false;
  #spoken = "";
  #stopper = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {{ game: string, token: string, info: { address: string, panel: boolean } }} entry
   * @param {{ onView?(view: V): void, onLost?(): void, draw?(session: Session<V>): unknown }} options
   */
  constructor(root, { game, token, info }, options = {}) {
    this.#root = root;
    this.#game = game;
    this.#options = options;
    this.path = `/api/games/${game}`;
    this.token = token;
    this.info = info;
    watch(`${this.path}/events`, token, {
      signal: this.signal,
      onView: (view) => this.#receive(view),
      onLink: (inTouch) => {
        this.inTouch = inTouch;
        this.draw();
      },
    }).catch((error) => this.#shut(error));
  }

  get signal() {
    return this.#stopper.signal;
  }

  close() {
    this.#stopper.abort();
  }

  /** The seats for which this screen does whatever needs no secret, such as voting. */
  get voices() {
    const { seat, table_screen: everyone, no_phone: noPhone } = this.view;
    return seat === null ? [...noPhone.keys()].filter((it) => everyone || noPhone[it]) : [seat];
  }

  /** Those for which it does everything. */
  get seats() {
    return this.view.seat === null && this.view.secrets ? [] : this.voices;
  }

  /** Those whose buttons it has. With sensors, the table screen has everyone's, as the panel does. */
  get pressingSeats() {
    const { seat, sensors, names } = this.view;
    return seat === null && sensors ? [...names.keys()] : this.voices;
  }

  get proposer() {
    return this.pages.awaited(this.view).find((seat) => this.voices.includes(seat)) ?? this.voices[0];
  }

  choose(draft) {
    this.draft = draft;
    this.draw();
  }

  /** @param {Action} action */
  act(action) {
    return this.#play("actions", action);
  }

  /** @param {Action} press */
  press(press) {
    return this.#play("presses", press);
  }

  /** @param {Action} motion */
  move(motion) {
    return this.post("motions", motion, motion.do === "take-back");
  }

  vote(seat, choice) {
    return this.post("votes", { seat, do: "vote", choice });
  }

  /** For a change that is safe to send again. */
  post(route, body, mustNotRepeat = false) {
    const aside = ASIDES.includes(route) || ASIDES.includes(body.do);
    return this.#change(() => send(`${this.path}/${route}`, this.token, body), mustNotRepeat, aside);
  }

  postOnce(route, body) {
    return this.#change(() => call(`${this.path}/${route}`, { token: this.token, body }));
  }

  draw() {
    if (!this.view || this.signal.aborted) return;
    this.#root.dataset.version = String(this.view.version);
    render(this.#root, (this.#options.draw ?? frame)(this));
    const spoken = this.view.started ? this.pages.spoken(this) : "";
    if (spoken !== this.#spoken) announce(spoken);
    this.#spoken = spoken;
  }

  #play(route, action) {
    const noteRefusal = (error) => {
      if (error.rule && ["place", "buy", "cast", "declare", "redraw"].includes(action.do))
        this.refused = action;
      throw error;
    };
    const work = () => send(`${this.path}/${route}`, this.token, action).catch(noteRefusal);
    // At a last call, several may declare at once.
    if (action.do === "declare") return attempt(work).then((view) => this.#show(view ?? this.view));
    // With sensors, a turn ends a moment after its press is answered.
    return this.#change(work, action.do === "end");
  }

  async #change(work, mustNotRepeat = false, aside = false) {
    if (this.#sending) return;
    this.#sending = true;
    this.refused = null;
    const before = this.pages.moment(this.view);
    const { draft } = this;
    const view = await attempt(work);
    // What took long to enter is kept when it is refused, to be mended.
    const kept = aside || (!view && (draft?.lasting || draft?.cards));
    if (!kept && this.draft === draft) this.draft = null;
    this.#show(view ?? this.view);
    if (view && (mustNotRepeat || this.pages.moment(view) !== before)) {
      // The next turn's buttons are where this one's were, so the second tap of a double must miss them.
      this.#root.classList.add("resting");
      await pause(DOUBLE_TAP_MS);
      this.#root.classList.remove("resting");
    }
    this.#sending = false;
  }

  /** @param {V} view */
  async #receive(view) {
    if (!this.pages) {
      // A module that failed to load is never tried again by the same page.
      const loaded = await PAGES[view.game]().catch(() => location.reload());
      if (!loaded) return;
      this.pages = /** @type {GamePages<any>} */ (loaded.pages);
    }
    this.#show(view);
  }

  /** @param {V} view */
  #show(view) {
    const before = this.view;
    if (view.version < before?.version || this.signal.aborted) return;
    if (before && this.pages.moment(view) !== this.pages.moment(before)) {
      this.refused = null;
      if (!this.draft?.lasting) this.draft = null;
    }
    this.view = view;
    if (!before) this.#onChange = this.pages.attach?.(this);
    this.#onChange?.(before, view);
    this.#options.onView?.(view);
    this.draw();
  }

  #shut(error) {
    if (this.signal.aborted) return;
    this.close();
    this.#options.onLost?.();
    const { view } = this;
    const unseated = error instanceof Refused && error.status === 401 && this.token !== screenKey(this.#game);
    const lost = view ? (view.started ? "seats.moved-away" : "seats.freed") : "page.needs-seat";
    render(this.#root, lockedOut(unseated ? t(lost) : explain(error), view?.code));
  }
}
