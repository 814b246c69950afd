// This module runs "Add my box". It shows one step at a time, and has the server keep every change.

import { Refused } from "/static/lib/api.js";
import { button, h, main, render } from "/static/lib/dom.js";
import { guardTaps } from "/static/lib/taps.js";
import { t } from "/static/lib/text.js";
import { attempt, explain, toast } from "/static/lib/toast.js";
import { progressBar } from "/static/parts/host-frame.js";
import { picker } from "/static/parts/picker.js";
import { BOARD_STEPS } from "./board-steps.js";
import { CARD_STEPS } from "./card-steps.js";
import { ask, frame, savedPanel, showFirst } from "./frame.js";
import { LAST_STEPS } from "./last-steps.js";
import { paintPictures } from "./pictures.js";

export const DRAFT = "/api/boxes/draft";

/**
 * A Screen is what a step shows. `next` is its main button, and `back` is there if it has its own way back.
 * @typedef {{ title: string, content: unknown, next?: unknown, back?: (() => void) | null, subject?: unknown }} Screen
 * @type {Record<string, (flow: Flow) => Screen>}
 */
const STEPS = { ...BOARD_STEPS, ...CARD_STEPS, ...LAST_STEPS };
const ORDER = Object.keys(STEPS);
const STEP_OF_FIELD = { board: "gaps", kinds: "kinds", spells: "spells", name: "name" };

/**
 * A Flow holds the draft, and keeps the server's copy of it up to date.
 * @implements {BoxPage}
 */
export class Flow {
  draft = /** @type {BoxDraft} */ ({});
  mistakes = {};
  doubts = {};
  /** @type {BoxKind | null} */
  opened = null;
  /** @type {(() => Element) | null} This draws a question that lies over the step. */
  question = null;
  /** @type {string | null} This says what the server is busy with. */
  #working = null;
  #saved = null;
  #isUnsent = false;
  #sending = Promise.resolve(true);
  #subject = "";

  /** Takes the server's answer for the draft. */
  constructor(found) {
    this.#resume(found);
  }

  get form() {
    return this.draft.form;
  }

  #resume(found) {
    this.#take(found);
    // A new draft is named in the page's language, and that goes to the server with the first photo.
    this.#isUnsent = this.draft.version === 0;
    if (this.#isUnsent) this.form.name = t("adding.usual-name");
    if (this.draft.step === "check") this.draft.step = "name"; // the doubts are not kept
    this.draw();
  }

  change(edit) {
    edit();
    this.#isUnsent = true;
    this.draw();
    this.#send();
  }

  /** Goes to a step, and makes any change that goes with it. */
  go(step, changes = {}) {
    toast("");
    this.change(() => Object.assign(this.draft, { step }, changes));
  }

  /** Returns the button that leads to the following step, once the fields whose names begin so are right. */
  next(field = "", attributes = {}) {
    const onclick = async () => {
      const { step } = this.draft;
      if (field && !(await this.#send())) return;
      if (field && Object.keys(this.mistakes).some((it) => it.startsWith(field))) this.#pointAtMistake();
      else this.go(ORDER[ORDER.indexOf(step) + 1]);
    };
    return this.mainButton(t("adding.next"), onclick, attributes);
  }

  mainButton(label, onclick, attributes = {}) {
    return button(label, onclick, { is: { primary: true, large: true }, ...attributes });
  }

  /** Has the server work on the draft, and returns its answer, or nothing if it failed. */
  async work(route, body = /** @type {unknown} */ ({})) {
    if (this.#working) return null;
    this.#working = t(`adding.working.${route}`);
    toast("");
    this.draw();
    try {
      if (!(await this.#send())) return null;
      const answer = await ask(`${DRAFT}/${route}`, body);
      if (answer.draft) this.#take(answer);
      return answer;
    } catch (error) {
      toast(explain(error));
    } finally {
      this.#working = null;
      this.draw();
    }
  }

  /** Installs the box, unless it has a mistake, or a doubted picture that the owner has not yet seen. */
  async install() {
    const answer = await this.work("box", { seen: Object.keys(this.doubts) });
    if (answer?.saved) {
      this.#saved = answer.saved;
      this.draw();
    } else if (answer?.doubts) {
      this.doubts = answer.doubts;
      this.go("check");
    } else if (answer) {
      this.mistakes = answer.mistakes;
      this.go(STEP_OF_FIELD[Object.keys(this.mistakes)[0].split(".")[0]]);
      this.#pointAtMistake();
    }
  }

  #pointAtMistake() {
    toast(t("editor.mend-first"));
    showFirst(".mistake:not(:empty)");
  }

  #take({ draft, mistakes }) {
    Object.assign(this, { draft, mistakes, opened: null });
  }

  /** Sends the draft if it has changed, after whatever is on its way. Returns whether the server has it all. */
  #send() {
    this.#sending = this.#sending.then(async () => {
      if (!this.#isUnsent) return true;
      this.#isUnsent = false;
      try {
        const { draft, mistakes } = await ask(DRAFT, this.draft);
        this.draft.version = draft.version;
        this.mistakes = mistakes;
        this.draw();
        return true;
      } catch (error) {
        this.#isUnsent = true;
        // Another device has changed it, and the page takes up what that one left.
        if (error instanceof Refused && error.status === 409)
          await attempt(async () => this.#resume(await ask(DRAFT)));
        toast(explain(error));
        return false;
      }
    });
    return this.#sending;
  }

  /** Lays a question over the step, or with null, takes it away. */
  askAbove(title, answers = () => /** @type {unknown} */ (null)) {
    this.question = title && (() => picker(title, () => this.askAbove(null), answers()));
    this.draw();
  }

  /** Asks before something that cannot be undone. */
  confirm(question, label, act) {
    const onclick = () => {
      this.askAbove(null);
      act();
    };
    this.askAbove(question, () => button(label, onclick, { is: { primary: true } }));
  }

  async #throwAway() {
    await this.#sending;
    if (await attempt(() => ask(DRAFT, undefined, { method: "DELETE" }))) location.assign("/");
  }

  draw() {
    if (this.#saved)
      return render(
        main,
        frame("/", t("page.home"), t("adding.title")),
        savedPanel(this.#saved, this.form.name, t("adding.done-how")),
      );
    const screen = STEPS[this.draft.step](this);
    const subject = JSON.stringify([this.draft.step, screen.subject]);
    const isAnother = subject !== this.#subject;
    this.#subject = subject;
    if (isAnother) this.question = null;
    guardTaps(main, () => render(main, this.#content(screen, subject)), { subject, expected: true });
    if (isAnother) scrollTo(0, 0);
    paintPictures(DRAFT);
  }

  /** @type {(screen: Screen, subject: string) => unknown} */
  #content({ title, content, next, back }, subject) {
    const number = ORDER.indexOf(this.draft.step);
    const goBack = back ?? (number > 0 && (() => this.go(ORDER[number - 1])));
    const label = t("adding.throw-away");
    const throwAway = () => this.confirm(t("adding.throw-away-sure"), label, () => this.#throwAway());
    return [
      frame("/", t("page.home"), t("adding.title")),
      h("progress.steps", { max: ORDER.length, value: number + 1, "aria-label": t("adding.progress") }),
      h(
        "div.step.stack",
        { "data-key": subject, "data-step": this.draft.step, inert: Boolean(this.#working) },
        h("h1", { "data-takes-focus": !this.question && "", tabindex: -1 }, title),
        content,
        h("div.foot", {}, goBack && button(t("adding.back"), goBack), next),
        this.draft.photo &&
          h(
            "div.leaving",
            {},
            h("small", {}, t("adding.kept")),
            button(label, throwAway, { is: { minor: true } }),
          ),
      ),
      h("div.working", { role: "status" }, this.#working && progressBar(this.#working)),
      this.question?.(),
    ];
  }
}
