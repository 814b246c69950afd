import { auctionScreen } from "../auction/screen.js";
import { call, pause, send } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { watch } from "../lib/stream.js";
import { t } from "../lib/text.js";
import { attempt, explain } from "../lib/toast.js";
import { wizardScreen } from "../wizard/screen.js";
import { standInForPanel } from "../wizard/stand-in.js";
import { gameMenu, votes } from "./ending.js";
import { lobby } from "./lobby.js";
import { lockedOut } from "./locked-out.js";
import { motion } from "./motion.js";

const DOUBLE_TAP_MS = 500;

/** One screen on one game: it holds the latest view, and the choice that the player is in the middle of. */
export class Session {
  view = null;
  draft = null;
  /** The action that the rules last refused, which the table may allow. */
  refused = null;
  #root;
  #onChange;
  #inTouch = true;
  #sending = false;
  #stopper = new AbortController();

  constructor(root, game, token, { address, panel }, isTableScreen) {
    this.#root = root;
    this.path = `/api/games/${game}`;
    this.token = token;
    this.address = address;
    if (isTableScreen)
      this.#onChange = standInForPanel(this, { silent: panel, signal: this.#stopper.signal });
    watch(`${this.path}/events`, token, {
      signal: this.#stopper.signal,
      onView: (view) => this.#show(view),
      onLink: (inTouch) => {
        this.#inTouch = inTouch;
        this.#draw();
      },
    }).catch((error) => render(root, lockedOut(explain(error))));
  }

  close() {
    this.#stopper.abort();
  }

  /** The seats that this screen acts for. */
  get seats() {
    const { seat, table_screen: tableScreen, names } = this.view;
    if (seat !== null) return [seat];
    return tableScreen ? [...names.keys()] : [];
  }

  /** Those whose buttons it has. With sensors, the table screen has everyone's, as the panel does. */
  get pressingSeats() {
    const { seat, sensors, names } = this.view;
    return seat === null && sensors ? [...names.keys()] : this.seats;
  }

  get proposer() {
    return this.seats.includes(this.view.turn) ? this.view.turn : this.seats[0];
  }

  choose(draft) {
    this.draft = draft;
    this.#draw();
  }

  act(action) {
    return this.#play("actions", action);
  }

  press(press) {
    return this.#play("presses", press);
  }

  move(motion) {
    return this.#post(() => send(`${this.path}/motions`, this.token, motion), motion.do === "take-back");
  }

  enrol(card) {
    return this.#post(() => call(`${this.path}/tags`, { token: this.token, body: card }));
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
    return this.#post(work, action.do === "end");
  }

  vote(seat, choice) {
    return this.#post(() => send(`${this.path}/votes`, this.token, { seat, do: "vote", choice }));
  }

  start() {
    return this.#post(() => call(`${this.path}/start`, { token: this.token, body: {} }));
  }

  async #post(work, mustNotRepeat = false) {
    if (this.#sending) return;
    this.#sending = true;
    this.refused = null;
    const before = moment(this.view);
    const view = await attempt(work);
    // A refused effect that was entered by hand is kept, to be mended.
    if (view || !this.draft?.cards) this.draft = null;
    this.#show(view ?? this.view);
    if (view && (mustNotRepeat || moment(view) !== before)) {
      // The next turn's buttons are where this one's were, so the second tap of a double must miss them.
      this.#root.classList.add("resting");
      await pause(DOUBLE_TAP_MS);
      this.#root.classList.remove("resting");
    }
    this.#sending = false;
  }

  #show(view) {
    if (view.version < this.view?.version) return;
    if (moment(view) !== moment(this.view ?? view)) this.draft = this.refused = null;
    this.#onChange?.(this.view, view);
    this.view = view;
    this.#draw();
  }

  #draw() {
    const { view } = this;
    if (!view || this.#stopper.signal.aborted) return;
    const screen = { wizard: wizardScreen, rlyeh: auctionScreen }[view.game];
    this.#root.dataset.version = view.version;
    render(
      this.#root,
      h(
        "header.bar",
        {},
        h("a", { href: "/" }, t(`game.${view.game}`)),
        h("b", {}, view.seat === null ? t("page.code", { code: view.code }) : view.names[view.seat]),
      ),
      h(
        "div.banners",
        { role: "status" },
        !this.#inTouch && h("p.banner.warning", {}, t("page.out-of-touch")),
        view.deal_set && h("p.banner", {}, t("page.deal-set")),
        votes(this),
        motion(this),
      ),
      view.started ? [screen(this), gameMenu(this)] : lobby(this),
    );
  }
}

/** A half-made choice is dropped when the game moves on to another turn or auction. */
const moment = (view) => [view.over, view.round, view.turn, view.sold, view.phase].join();
