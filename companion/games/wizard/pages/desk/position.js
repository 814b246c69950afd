// This module is the dispute desk for a position with no game behind it.

import { call } from "/static/lib/api.js";
import { button, h, section } from "/static/lib/dom.js";
import { download } from "/static/lib/download.js";
import { tabStore } from "/static/lib/storage.js";
import { t, words } from "/static/lib/text.js";
import { attempt } from "/static/lib/toast.js";
import { cornerControls, firstOutline, handles } from "/static/parts/corners.js";
import { fileButton, photoButtons } from "/static/parts/photo-buttons.js";
import { annotatedBoard, plainBoard } from "./annotated-board.js";
import { cardDraft, cardQuestion, entered } from "./card-entry.js";
import { Desk } from "./desk.js";
import { changedSince, keepPhoto, keptPhoto, readPhoto } from "./photo.js";
import { asFile, picture, squareOf } from "./picture.js";

const KEPT = "desk-position";

/** A PositionDesk rules on a position that is tapped in, loaded from a file, or read from a photo. */
export class PositionDesk extends Desk {
  #entering = true; // whether a tap changes the position, or tries something on it
  #photo = keptPhoto(); // what was read of the photo that this position came from
  /** @type {any} This is the photo whose corners are being dragged, and their outline so far. */
  #dragging = null;
  #reading = false;

  constructor(root, player) {
    super(root, player);
    this.question = { edition: 0, position: null, unsure: [], tries: [] };
    this.#resume();
  }

  /** Brings back the kept position. A phone may reload the page while it is locked or its camera is open. */
  async #resume() {
    const kept = JSON.parse(tabStore.getItem(KEPT) ?? "null");
    if ((await this.ask(kept ?? {})) === 400) await this.#replace(null); // its edition has gone
  }

  async fetchReport({ unsure, ...body }) {
    const report = await call("/api/desk", { body, signal: this.timeoutSignal });
    tabStore.setItem(KEPT, JSON.stringify({ ...body, unsure, tries: [] }));
    return report;
  }

  caption() {
    return [t("desk.position.caption")];
  }

  /**
   * Starts afresh with another position.
   * @param {object | null} position
   * @param {{ unsure?: string[], photo?: any, edition?: number }} extras
   */
  #replace(position, { unsure = [], photo = null, ...rest } = {}) {
    this.#entering = true;
    this.#photo = photo;
    this.#dragging = this.chosenPlayer = null;
    keepPhoto(photo);
    return this.change({ position, unsure, tries: [], ...rest });
  }

  #settle(square, card) {
    const position = this.latest.position ?? this.report.position;
    const { [square]: _, ...cards } = position.cards;
    if (card) cards[square] = entered(card);
    const unsure = this.latest.unsure.filter((other) => other !== square);
    return this.change({ position: { ...position, cards }, unsure });
  }

  #setHouse(house) {
    return this.change({ position: { ...this.report.position, house } });
  }

  async #chooseEdition(edition) {
    const { house } = this.report.position;
    await this.#replace(null, { edition });
    await this.#setHouse(house);
  }

  async #load(file) {
    const headers = { "Content-Type": "application/json" };
    const read = await attempt(() => call("/api/desk/position", { body: file, headers }));
    if (!read) return;
    await this.#replace(read.position);
    scrollTo(0, 0);
  }

  async #read(file, outline) {
    this.#reading = true;
    this.draw();
    const read = await attempt(() => readPhoto(file, this.question.edition, outline));
    this.#reading = false;
    if (!read) return this.draw();
    // A photo shows the cards, and says nothing of the house's rules.
    const position = read.position && { ...read.position, house: this.report.position.house };
    if (position) await this.#replace(position, { unsure: read.unsure, photo: read });
    else this.#drag(read);
    scrollTo(0, 0);
  }

  #drag(photo) {
    this.#dragging = { photo, outline: firstOutline(photo) };
    this.draw();
    scrollTo(0, 0);
  }

  #progress() {
    return h("div", { role: "status" }, this.#reading && h("p.banner", {}, t("desk.photo.reading")));
  }

  content() {
    if (!this.#dragging) return super.content();
    const { photo, outline } = this.#dragging;
    const onChange = (changed) => {
      this.#dragging = changed && { photo, outline: changed };
      this.draw();
    };
    const map = photo.position?.board ?? photo.map;
    return h(
      "section.panel",
      { "data-key": "corners" },
      h("h1.answer", {}, t("desk.photo.drag")),
      !photo.position && h("p", {}, t("desk.photo.drag-why")),
      h("div.viewfinder", {}, picture(photo.preview, t("desk.photo.whole")), handles(map, outline, onChange)),
      cornerControls(outline, onChange, () => this.#read(asFile(photo.preview), outline)),
      this.#progress(),
    );
  }

  #crop(square) {
    return this.#photo && picture(this.#photo.photo, t("desk.photo.crop"), squareOf(this.report.map, square));
  }

  board() {
    if (!this.#entering) return super.board();
    const { report, draft, question } = this;
    const taps = { onTap: (at) => this.choose(cardDraft(at, report.cards[at])), chosen: [draft?.at] };
    if (this.#ruled) return annotatedBoard(report, this.seat, taps);
    return plainBoard(report, { ...taps, unsure: question.unsure, crop: (at) => this.#crop(at) });
  }

  prompt() {
    if (!this.#entering || !this.draft) return super.prompt();
    const { at } = this.draft;
    return cardQuestion(this, (card) => this.#settle(at, card), this.#crop(at), this.#photo?.likely?.[at]);
  }

  /** Returns true if a ruling is shown. There is none on a bare board, or while it would rest on a guess. */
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
        h(
          "div.row",
          {},
          button(t("desk.photo.rest-empty"), () => this.change({ unsure: [] })),
        ),
      ];
    }

    return [h("h1.answer", {}, t("desk.position.begin")), h("p", {}, t("desk.position.how"))];
  }

  details() {
    const squares = this.#changed;
    return [
      this.#ruled && super.details(!this.#entering),
      squares.length > 0 && h("p", {}, t("desk.photo.changed", { squares })),
      this.#tools(),
    ];
  }

  get #changed() {
    return this.#photo ? changedSince(this.#photo, this.report.position.cards) : [];
  }

  get evidence() {
    const shows = this.#photo && !this.#changed.length;
    return shows ? { jpeg: this.#photo.photo, caption: t("desk.photo.caption") } : null;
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
        t("file.position"),
        new Blob([`${JSON.stringify(position, null, 1)}\n`], { type: "application/json" }),
      );
    const lengths = ["longest", "shortest"].map((length) => [length, t(`desk.position.${length}`)]);
    return section(
      t("desk.position.title"),
      this.#progress(),
      h(
        "div.row",
        {},
        photoButtons({ take: t("desk.photo.take"), choose: t("desk.photo.choose") }, (file) =>
          this.#read(file),
        ),
        this.#photo?.preview && button(t("camera.drag"), () => this.#drag(this.#photo)),
        fileButton(t("desk.position.load"), (file) => this.#load(file), { accept: ".json,application/json" }),
        button(t("desk.position.save"), save, {
          unavailable: this.question.unsure.length > 0 && t("desk.position.unsure-first"),
        }),
        button(t("desk.position.clear"), () => confirm(t("desk.position.sure")) && this.#replace(blank)),
      ),
      choice(t("desk.position.length"), lengths, position.house.length, (length) =>
        this.#setHouse({ length }),
      ),
      editions.length > 1 &&
        choice(
          t("desk.position.edition"),
          [...editions.map(words).entries()],
          this.question.edition,
          (index) => this.#chooseEdition(Number(index)),
        ),
    );
  }
}

function choice(label, options, chosen, onChoose) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const onchange = ({ target }) => onChoose(target.value);
  return h("label.stack", {}, label, h("select", { onchange, "data-key": chosen }, options.map(option)));
}
