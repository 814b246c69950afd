import { Refused } from "./api.js";
import { withNamesMarked } from "./dom.js";
import { t } from "./text.js";

const SHOWN_MS = 9000;
const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
let timer;

export function toast(text) {
  element.replaceChildren(withNamesMarked(text));
  clearTimeout(timer);
  timer = setTimeout(() => toast(""), SHOWN_MS);
}

element.onclick = () => toast("");

/** Says why a choice is unavailable, in place of what it would do. */
function explainUnavailable(event) {
  const why = event.target.closest?.("[data-why]")?.dataset.why;
  if (!why) return;
  event.preventDefault();
  event.stopPropagation();
  toast(why);
}

addEventListener("click", explainUnavailable, { capture: true });

export const explain = (error) => (error instanceof Refused ? error.message : t("page.no-answer"));

/** Runs a request, and tells the player if it fails. */
export async function attempt(work) {
  toast("");
  try {
    return await work();
  } catch (error) {
    toast(explain(error));
  }
}
