// These steps of "Add my box" take the sheets, the spells and the name, and check the pictures.

import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { photoChoice } from "./board-steps.js";
import { choices, textField } from "./fields.js";
import { doubtOf, kindList } from "./kinds.js";
import { picture } from "./pictures.js";
import { spellFields } from "./spells.js";

/** @typedef {import("./flow.js").Flow} Flow */

const SHEETS = ["seal", "thorn", "heart", null];

/** @param {Flow} flow */
function sheets(flow) {
  const found = flow.draft.sheets;
  const label = (name) => t(name ? `spell.${name}` : "adding.no-sheet");
  const item = (sheet, index) =>
    h(
      "li.sheet",
      {},
      picture(sheet.id, t("adding.sheet", { number: index + 1 })),
      choices(t("adding.sheet", { number: index + 1 }), SHEETS, sheet.name, label, (name) =>
        flow.change(() => Object.assign(sheet, { name })),
      ),
    );
  return {
    title: t("adding.sheets"),
    content: [
      h("p", {}, t(found.length ? "adding.sheets-check" : "adding.sheets-how")),
      h("ul.stack", {}, found.map(item)),
      photoChoice(flow, "sheets", t(found.length ? "adding.retake" : "adding.take")),
      !found.length && h("small", {}, t("adding.sheets-skip")),
    ],
    next: flow.next("", { is: { primary: found.length > 0, large: true } }),
  };
}

/** @param {Flow} flow */
const spells = (flow) => ({
  title: t("adding.spells"),
  content: [h("p", {}, t("adding.spells-how")), h("div.panel", {}, spellFields(flow))],
  next: flow.next("spells"),
});

/** @param {Flow} flow */
const name = (flow) => ({
  title: t("adding.name"),
  content: textField(flow, flow.form, "name", t("editor.name"), { onfocus: ({ target }) => target.select() }),
  next: flow.mainButton(t("adding.install"), () => flow.install()),
});

/** @param {Flow} flow */
const check = (flow) => ({
  title: t("adding.check"),
  content: [
    h("p", {}, t("adding.check-how")),
    kindList(
      flow,
      flow.form.kinds.filter((kind) => doubtOf(flow, kind)),
    ),
  ],
  next: flow.mainButton(t("adding.install"), () => flow.install()),
});

export const LAST_STEPS = { sheets, spells, name, check };
