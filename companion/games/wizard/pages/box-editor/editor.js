// This module is the editor of one edition. Changes wait in the tab until they are saved.

import { button, h, main, render, section } from "/static/lib/dom.js";
import { tabStore } from "/static/lib/storage.js";
import { guardTaps } from "/static/lib/taps.js";
import { t } from "/static/lib/text.js";
import { attempt, explain, toast } from "/static/lib/toast.js";
import { SQUARE_KINDS } from "../map-changes.js";
import { choices, mistake, NUMERIC, textField } from "./fields.js";
import { ask, frame, savedPanel, showFirst } from "./frame.js";
import { deckTotal, doubtOf, kindList } from "./kinds.js";
import { sizeFields, startFields, tappableMap } from "./map.js";
import { paintPictures } from "./pictures.js";
import { spellFields } from "./spells.js";

const MOST_KINDS = 200;

/** @param {BoxForm} form */
const picturesIn = ({ kinds }) => kinds.flatMap(({ pictures }) => pictures.map(({ id }) => id));

/**
 * An Editor holds the form of one edition, and draws it.
 * @implements {BoxPage}
 */
export class Editor {
  form = /** @type {BoxForm} */ ({});
  mistakes = {};
  doubts = {};
  /** @type {BoxKind | null} */
  opened = null;
  #tool = "S";
  #isCopy = false;
  #saving = false;
  #saved = null;
  #changes = 0;

  /** Takes the edition's route, and the answer from its form. */
  constructor(path, { form, installed, shown_name: name }) {
    this.path = path;
    if (!installed) form.name = t("editor.copy-name", { name });
    // Changes to a box that has since been saved from elsewhere would undo that.
    this.original = JSON.stringify(form);
    const kept = JSON.parse(tabStore.getItem(this.path) ?? "{}");
    this.form = kept.original === this.original ? kept.form : form;
    this.#isCopy = !installed;
    this.#draw();
    this.#check();
    if (this.form.kinds.some(({ pictures }) => pictures.length)) attempt(() => this.#findDoubts());
  }

  change(edit) {
    edit();
    tabStore.setItem(this.path, JSON.stringify({ original: this.original, form: this.form }));
    this.#draw();
    this.#check();
  }

  #ask(route, body) {
    return ask(`${this.path}/${route}`, body);
  }

  async #check() {
    const changes = ++this.#changes;
    try {
      const { mistakes } = await this.#ask("mistakes", { form: this.form });
      if (changes !== this.#changes) return;
      this.mistakes = mistakes;
      this.#draw();
    } catch (error) {
      toast(explain(error));
    }
  }

  async #findDoubts() {
    this.doubts = (await this.#ask("doubts", { form: this.form })).doubts;
    this.#draw(false);
  }

  async #save() {
    this.#saving = true;
    this.#draw();
    const kept = picturesIn(this.form);
    const forgotten = picturesIn(JSON.parse(this.original)).filter((id) => !kept.includes(id));
    const body = { form: this.form, seen: Object.keys(this.doubts), forgotten };
    const answer = await attempt(() => this.#ask("form", body));
    this.#saving = false;
    this.#saved = answer?.saved;
    this.mistakes = answer?.mistakes ?? this.mistakes;
    this.doubts = answer?.doubts ?? this.doubts;
    if (this.#saved) tabStore.removeItem(this.path);
    this.#draw();
    if (!answer || this.#saved) return;
    toast(t(answer.doubts ? "editor.look-again" : "editor.mend-first"));
    showFirst(answer.doubts ? ".doubted" : ".mistake:not(:empty)");
  }

  #discard() {
    tabStore.removeItem(this.path);
    location.reload();
  }

  #draw(expected = true) {
    const content = this.#saved ? savedPanel(this.#saved, this.form.name) : this.#sections();
    guardTaps(main, () => render(main, frame("/boxes", t("my-boxes.title")), content), {
      expected,
    });
    paintPictures(this.path);
  }

  #sections() {
    const { form } = this;
    const size = (key) =>
      textField(this, form, key, t(`editor.${key}`), { ...NUMERIC, inputmode: "decimal" });
    const isChanged = JSON.stringify(form) !== this.original;
    return [
      h("h1", {}, t("editor.title")),
      h(
        "div",
        {},
        form.kinds.some((kind) => doubtOf(this, kind)) &&
          h(
            "p.banner.spread",
            {},
            t("editor.has-doubts"),
            button(t("editor.show-doubts"), () => showFirst(".doubted")),
          ),
      ),
      h(
        "section.panel",
        {},
        textField(this, form, "name", t("editor.name")),
        this.#isCopy && h("small", {}, t("editor.copy-how")),
      ),
      section(t("editor.map"), this.#map()),
      section(t("editor.seats"), startFields(this)),
      section(t("editor.cards"), this.#cards()),
      section(t("editor.spells"), spellFields(this)),
      section(t("editor.sizes"), h("small", {}, t("editor.sizes-how")), size("card_mm"), size("pitch_mm")),
      h("div", {}, isChanged && button(t("editor.discard"), () => this.#discard(), { is: { minor: true } })),
      h(
        "div.foot",
        {},
        button(t(this.#saving ? "editor.saving" : "editor.save"), () => this.#save(), {
          is: { primary: true, large: true },
          disabled: this.#saving,
        }),
      ),
    ];
  }

  #map() {
    const { form } = this;
    const label = (tool) => t(`editor.square.${SQUARE_KINDS[tool]}`);
    const pick = (tool) => {
      this.#tool = tool;
      this.#draw();
    };
    return [
      choices(t("editor.tap-makes"), Object.keys(SQUARE_KINDS), this.#tool, label, pick),
      tappableMap(form.board, this.#tool, (board) => this.change(() => Object.assign(form, { board }))),
      mistake(this, "board"),
      sizeFields(this),
    ];
  }

  #cards() {
    const { kinds } = this.form;
    const add = () => {
      this.opened = { pictures: [], roads: "NS", marks: [], count: "1" };
      kinds.push(this.opened);
    };
    const doubted = kinds.filter((kind) => doubtOf(this, kind));
    return [
      deckTotal(this),
      kindList(this, [...new Set([...doubted, ...kinds])]),
      button(t("editor.add-kind"), () => this.change(add), {
        unavailable: kinds.length >= MOST_KINDS && t("editor.many-kinds", { limit: MOST_KINDS }),
      }),
      mistake(this, "kinds"),
    ];
  }
}
