// This module draws a box's spells, with their names, copies and prices.

import { button, h, icon } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { mistake, NUMERIC, numberIn, textField, total } from "./fields.js";

const BUILT_IN = ["move", "swap", "double", "remove", "seal", "thorn", "heart", "shift", "boost", "ban"];
const MOST_SPELLS = 20;
const PUBLISHED_SPELLS = 36;

/** @param {BoxPage} page */
export function spellFields(page) {
  const { spells } = page.form;
  const isFree = (key) => spells.every((spell) => spell.key !== key);
  const adder = (label, key) => {
    const spell = { key, name: "", text: "", copies: "1", price: "1", by_hand: !BUILT_IN.includes(key) };
    return button(label, () => page.change(() => spells.push(spell)), {
      is: { minor: true },
      unavailable: spells.length >= MOST_SPELLS && t("editor.many-spells", { limit: MOST_SPELLS }),
    });
  };
  const ownKey = Array.from({ length: MOST_SPELLS + 1 }, (_, number) => `own-${number + 1}`).find(isFree);
  return [
    total(
      spells.reduce((sum, spell) => sum + numberIn(spell.copies), 0),
      PUBLISHED_SPELLS,
    ),
    h(
      "ul.spell-list",
      {},
      spells.map((spell, index) => spellItem(page, spell, index)),
    ),
    h(
      "div.row",
      {},
      BUILT_IN.filter(isFree).map((key) => adder(t("editor.add-back", { spell: t(`spell.${key}`) }), key)),
      adder(t("editor.add-spell"), ownKey),
    ),
    mistake(page, "spells"),
  ];
}

/** @type {(page: BoxPage, spell: BoxSpell, index: number) => Element} */
function spellItem(page, spell, index) {
  const field = (key, label, attributes) =>
    textField(page, spell, `spells.${index}.${key}`, label, attributes);
  const usualName = spell.by_hand ? "" : t(`spell.${spell.key}`);
  const title = usualName || t("editor.own-spell");
  const remove = () => page.change(() => page.form.spells.splice(index, 1));
  return h(
    "li",
    { "data-key": spell.key },
    h(
      "fieldset",
      {},
      h("legend", {}, icon(spell.by_hand ? "wand" : `spell-${spell.key}`), " ", title),
      spell.by_hand || spell.text
        ? field("text", t("editor.spell-text"), { placeholder: usualName && t(`spell-text.${spell.key}`) })
        : h("small", {}, t(`spell-text.${spell.key}`)),
      h(
        "div.spell-entries",
        {},
        field("name", t("editor.spell-name"), { placeholder: usualName }),
        field("copies", t("editor.copies"), NUMERIC),
        field("price", t("editor.price"), NUMERIC),
      ),
    ),
    button("✕", remove, {
      "aria-label": t("editor.remove-spell", { spell: spell.name || title }),
      is: { minor: true },
    }),
  );
}
