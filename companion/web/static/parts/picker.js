// This module asks the player a question that can be cancelled.

import { button, h } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** @type {(title: string, onCancel: () => void) => Element} */
export const prompt = (title, onCancel) =>
  h(
    "div.prompt",
    {},
    h("b", { role: "status" }, title),
    button(t("page.cancel"), onCancel, { "data-escape": "" }),
  );

/**
 * Returns a question with its answers. On a phone it rises from the foot of the screen.
 * @type {(title: string, onCancel: () => void, answers: unknown) => Element}
 */
export const picker = (title, onCancel, answers) =>
  h(
    "div.picker",
    { role: "dialog", "aria-label": title, "data-key": title, "data-takes-focus": "", tabindex: -1 },
    prompt(title, onCancel),
    answers,
  );

addEventListener("keydown", ({ key }) => {
  if (key === "Escape") /** @type {HTMLElement | null} */ (document.querySelector("[data-escape]"))?.click();
});
