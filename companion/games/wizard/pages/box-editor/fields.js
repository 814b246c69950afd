// This module draws the fields of a box's form, each with its mistake beside it.

import { button, h } from "/static/lib/dom.js";
import { t, words } from "/static/lib/text.js";

const MOST_COPIES = 99;

/** Returns the whole number that was typed, in any width of digits, or else 0. */
export const numberIn = (text) => Number.parseInt(text.normalize("NFKC"), 10) || 0;

/** @type {(page: BoxPage, field: string) => Element} */
export const mistake = ({ mistakes }, field) =>
  h("div.mistake", { id: `mistake-${field}`, role: "status" }, mistakes[field] && words(mistakes[field]));

/**
 * Returns an input for what the last word of the field's name is in `holder`. A number is typed as text,
 * since `type=number` would drop full-width digits.
 * @type {(page: BoxPage, holder: object, field: string, attributes: object) => Element}
 */
function input(page, holder, field, attributes) {
  const key = String(field.split(".").at(-1));
  const take = ({ target, isComposing }) => {
    // Drawing the page would end a Japanese keyboard's conversion.
    if (!isComposing && holder[key] !== target.value)
      page.change(() => Object.assign(holder, { [key]: target.value }));
  };
  return h("input", {
    name: field,
    value: holder[key],
    autocomplete: "off",
    "aria-invalid": field in page.mistakes && "true",
    "aria-describedby": `mistake-${field}`,
    oninput: take,
    onchange: take,
    ...attributes,
  });
}

/** @type {(page: BoxPage, holder: object, field: string, label: string, attributes?: object) => Element} */
export const textField = (page, holder, field, label, attributes = {}) =>
  h(
    "div.entry",
    {},
    h("label.field", {}, label, input(page, holder, field, attributes)),
    mistake(page, field),
  );

export const NUMERIC = { inputmode: "numeric", onfocus: ({ target }) => target.select() };

/**
 * Returns the number of cards of a kind, which can be typed or stepped.
 * @type {(page: BoxPage, kind: BoxKind, field: string, card: string) => Element}
 */
export function countField(page, kind, field, card) {
  const stepper = (sign, step, label) => {
    const count = String(Math.min(MOST_COPIES, Math.max(0, numberIn(kind.count) + step)));
    const attributes = { "aria-label": label, "data-harmless": "" };
    return button(sign, () => page.change(() => Object.assign(kind, { count })), attributes);
  };
  return h(
    "div.entry",
    {},
    h(
      "div.stepper",
      {},
      stepper("−", -1, t("editor.fewer", { card })),
      input(page, kind, field, { ...NUMERIC, "aria-label": t("editor.count-of", { card }) }),
      stepper("+", 1, t("editor.more", { card })),
    ),
    mistake(page, field),
  );
}

/** Returns a row of buttons, of which the chosen one is pressed. */
export const choices = (legend, values, chosen, label, onChoose) =>
  h(
    "fieldset",
    {},
    h("legend", {}, legend),
    h(
      "div.choices-row",
      {},
      values.map((value) =>
        button(label(value), () => onChoose(value), {
          "aria-pressed": String(value === chosen),
          "data-harmless": "",
        }),
      ),
    ),
  );

/** Says how a total compares with the published one. Any total is allowed. */
export function total(count, published) {
  const how = count === published ? "agrees" : count > published ? "exceeds" : "differs";
  return h(
    "p.total",
    { role: "status", is: { agrees: how === "agrees" } },
    t(`editor.total-${how}`, { count, published }),
  );
}
