// This module lists the guesses at a photo of an untaught box, each beside its square of the photo.

import { button, h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { cardName, cardPicture } from "../cards.js";

const SHOWN = 4; // guesses in a row, which is what a small phone has room for

/**
 * @param {import("./likeness.js").Likeness} likeness
 * @param {(square: string) => unknown} crop
 * @param {(square: string) => void} onOther
 */
export function guessList(likeness, crop, onOther) {
  const { kinds, seemEmpty, busy, read } = likeness;
  const row = (squares) => {
    const [at] = squares;
    const guess = (card, rank) =>
      button(cardPicture(card), () => likeness.settle({ [at]: card }), {
        is: { first: rank === 0 },
        "aria-label": cardName(card),
      });
    const name = t("desk.guess.squares", { squares });
    return h(
      "div.guess",
      { role: "group", "aria-label": name, "data-key": at },
      h("small", {}, name),
      crop(at),
      read.likely[at].slice(0, SHOWN).map(guess),
      button(t("desk.guess.other"), () => onOther(at)),
    );
  };
  const firsts = [...kinds.map(([at]) => at), ...seemEmpty].map((at) => [at, read.likely[at][0]]);
  const emptySquare = (at) =>
    button(crop(at), () => onOther(at), { "aria-label": t("desk.entry.title", { square: at }) });
  return h(
    "section.guesses",
    { "aria-label": t("desk.guess.title"), "aria-busy": String(busy) },
    kinds.map(row),
    seemEmpty.length > 0 && [
      h("small", {}, t("desk.guess.empty")),
      h("div.options", {}, seemEmpty.map(emptySquare)),
    ],
    firsts.length > 0 &&
      button(t("desk.guess.accept"), () => likeness.settle(Object.fromEntries(firsts)), {
        is: { primary: true },
        unavailable: busy && t("desk.guess.thinking"),
      }),
    h("p.thinking", { role: "status" }, busy && t("desk.guess.thinking")),
  );
}
