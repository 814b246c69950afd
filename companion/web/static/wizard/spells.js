import { h, icon } from "../lib/dom.js";
import { t } from "../lib/text.js";

export const mana = (amount) => h("span.mana", {}, icon("mana", t("turn.mana")), amount);

export const spellOffer = (view, spell) => [
  icon(`spell-${spell}`),
  h("span.about", {}, h("b", {}, t(`spell.${spell}`)), h("small", {}, t(`spell-text.${spell}`))),
  mana(view.prices[spell]),
];
