import { button, h } from "../lib/dom.js";
import { t } from "../lib/text.js";

export const prompt = (title, onCancel) =>
  h("div.prompt", {}, h("b", {}, title), button(t("guide.cancel"), onCancel));

/** A question with its answers, which on a phone rises from the foot of the screen. */
export const picker = (title, onCancel, answers) =>
  h(
    "div.picker",
    { role: "dialog", "aria-label": title, "data-key": title },
    prompt(title, onCancel),
    answers,
  );
