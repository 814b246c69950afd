import { call } from "../lib/api.js";
import { button, h, section } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { t, words } from "../lib/text.js";
import { attempt } from "../lib/toast.js";
import { cardDraft, cardQuestion, entered } from "./card-entry.js";
import { Desk } from "./desk.js";
import { picture, squareOf } from "./picture.js";
import { plainBoard, sketchedBoard } from "./sketch.js";

const KEPT = "desk-position";

/** The desk with no game: a position is tapped in, loaded from a file, or read from a photo. */
export class PositionDesk extends Desk {
  #entering = true; // whether a tap changes the position, or tries something on it
  #photo = null;
  #reading = false;

  constructor(root, player) {
    super(root, player);
    this.question = { edition: 0, position: null, unsure: [], tries: [] };
    this.#resume();
  }

  /** A phone may reload the page while its camera is open, or while it is locked. */
  async #resume() {
    const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
    if ((await this.ask(kept ?? {})) === 400) await this.ask(); // its edition has gone
  }

  async fetchReport({ unsure, ...body }) {
    const report = await call("/api/desk", { body, signal: this.patience });
    sessionStorage.setItem(KEPT, JSON.stringify({ ...body, unsure, tries: [] }));
    return report;
  }

  caption() {
    return [t("desk.position.caption")];
  }

  /**
   * @param {object | null} position
   * @param {{ unsure?: string[], photo?: any, edition?: number }} extras
   */
  #replace(position, { unsure = [], photo = null, ...rest } = {}) {
    this.#entering = true;
    this.#photo = photo;
    this.chosenPlayer = null;
    return this.change({ position, unsure, tries: [], ...rest });
  }

  #settle(square, card) {
    const position = this.latest.position ?? this.report.position;
    const { [square]: _, ...cards } = position.cards;
    if (card) cards[square] = entered(card);
    const unsure = this.latest.unsure.filter((other) => other !== square);
    return this.change({ position: { ...position, cards }, unsure });
  }

  async #upload(file, type) {
    this.#reading = true;
    this.draw();
    const path = `/api/desk/position?edition=${this.question.edition}`;
    const read = await attempt(() => call(path, { body: file, headers: { "Content-Type": type } }));
    this.#reading = false;
    if (read) await this.#replace(read.position, { unsure: read.unsure, photo: read.photo });
    else this.draw();
    if (read) scrollTo(0, 0);
  }

  #glimpse(square) {
    return this.#photo && picture(this.#photo, "", squareOf(this.report.map, square));
  }

  board() {
    if (!this.#entering) return super.board();
    const { report, draft, question } = this;
    const taps = { onTap: (at) => this.choose(cardDraft(at, report.cards[at])), chosen: [draft?.at] };
    if (this.#ruled) return sketchedBoard(report, this.seat, taps);
    return plainBoard(report, { ...taps, unsure: question.unsure, glimpse: (at) => this.#glimpse(at) });
  }

  prompt() {
    if (!this.#entering || !this.draft) return super.prompt();
    const { at } = this.draft;
    return cardQuestion(this, (card) => this.#settle(at, card), this.#glimpse(at));
  }

  /** No ruling is shown on a bare board, or while it would rest on a guess. */
  get #ruled() {
    return !this.question.unsure.length && Object.keys(this.report.position.cards).length > 0;
  }

  verdict() {
    if (this.#ruled) return super.verdict();
    const { unsure } = this.question;
    if (unsure.length) {
      return [
        h("h1.answer.unsure", {}, t("desk.photo.unsure", { squares: unsure })),
        h("p", {}, t("desk.photo.settle")),
      ];
    }

    return [h("h1.answer", {}, t("desk.position.begin")), h("p", {}, t("desk.position.how"))];
  }

  details() {
    return [this.#ruled && super.details(!this.#entering), this.#tools()];
  }

  get evidence() {
    return this.#photo && { jpeg: this.#photo, caption: t("desk.photo.caption") };
  }

  controls() {
    const mode = (key, entering) => {
      const onclick = () => {
        this.#entering = entering;
        this.change({ tries: [] });
      };

      return button(t(key), onclick, { "aria-pressed": String(this.#entering === entering) });
    };
    return (
      this.#ruled && h("div.modes", {}, mode("desk.position.enter", true), mode("desk.what-if.title", false))
    );
  }

  #tools() {
    const { position, editions } = this.report;
    const blank = { ...position, cards: {} };
    const save = () =>
      download(
        "position.json",
        new Blob([`${JSON.stringify(position, null, 1)}\n`], { type: "application/json" }),
      );
    const setLength = (length) => this.change({ position: { ...position, house: { length } } });
    const lengths = ["longest", "shortest"].map((length) => [length, t(`desk.position.${length}`)]);
    return section(
      t("desk.position.title"),
      h("div", { role: "status" }, this.#reading && h("p.banner", {}, t("desk.photo.reading"))),
      h(
        "div.row",
        {},
        this.#fileButton("desk.photo.take", "image/jpeg,image/png", "image/jpeg"),
        this.#fileButton("desk.position.load", ".json,application/json", "application/json"),
        button(t("desk.position.save"), save, { disabled: this.question.unsure.length > 0 }),
        button(t("desk.position.clear"), () => confirm(t("desk.position.sure")) && this.#replace(blank)),
      ),
      choice(t("desk.position.length"), lengths, position.house.length, setLength),
      editions.length > 1 &&
        choice(
          t("desk.position.edition"),
          [...editions.map(words).entries()],
          this.question.edition,
          (index) => this.#replace(null, { edition: Number(index) }),
        ),
    );
  }

  #fileButton(key, accept, type) {
    const onchange = async ({ target }) => {
      if (target.files.length) await this.#upload(target.files[0], type);
      target.value = "";
    };
    return h("label.button.file", {}, t(key), h("input", { type: "file", accept, onchange }));
  }
}

function choice(label, options, chosen, onChoose) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const onchange = ({ target }) => onChoose(target.value);
  return h("label.stack", {}, label, h("select", { onchange, "data-key": chosen }, options.map(option)));
}
