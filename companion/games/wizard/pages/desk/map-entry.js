// This module asks for a board's map, on the photo of it: the size, the castle, the starts and any gaps.

import { button, h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { grid, starts } from "../board.js";
import { resized, SIDES, SQUARE_KINDS, tapped, withCornerStarts } from "../map-changes.js";
import { choice } from "./choice.js";
import { picture, placeOf, squareOf } from "./picture.js";

const USUAL_STARTS = 4;

/** Moves on from the castle to the starts, and with the fourth start to the gaps. */
function nextTool(tool, before, after) {
  if (tool === "C") return "S";
  return starts(after).length === USUAL_STARTS && starts(before).length < USUAL_STARTS ? "#" : tool;
}

/** Returns the first draft of a map of which only the size is known. */
export const blankMap = ([columns, rows]) => ({ board: resized([], columns, rows), tool: "C" });

/**
 * @param {{ board: string[], tool: string }} draft
 * @param {{ photo: string, usual: string[] }} known The straightened photo, and the chosen edition's map.
 * @param {(draft: object | null) => void} onChange
 * @param {(board: string[]) => void} onDone
 */
export function mapQuestion({ board, tool }, { photo, usual }, onChange, onDone) {
  const [columns, rows] = [board[0].length, board.length];
  const side = (key, count, size) =>
    choice(
      t(key),
      SIDES.map((it) => [it, it]),
      count,
      (chosen) => onChange({ board: resized(board, ...size(Number(chosen))), tool }),
    );
  const toolButton = (kind) =>
    button(t(`desk.map.${SQUARE_KINDS[kind]}`), () => onChange({ board, tool: kind }), {
      "aria-pressed": String(kind === tool),
    });
  const space = (square) => {
    const [column, row] = placeOf(square);
    const kind = SQUARE_KINDS[board[row][column]];
    const onclick = () => {
      const changed = tapped(board, tool, column, row);
      onChange({ board: changed, tool: nextTool(tool, board, changed) });
    };
    return h(
      `button.square.is-${kind}`,
      {
        type: "button",
        onclick,
        "data-square": square,
        "data-harmless": "",
        "aria-label": `${square}: ${t(`desk.map.${kind}`)}`,
      },
      picture(photo, t("desk.photo.crop"), squareOf(board, square)),
      ["start", "castle"].includes(kind) && h("img.card", { src: `/art/${kind}.svg`, alt: "" }),
    );
  };
  const cornerStarts = () => onChange({ board: withCornerStarts(board), tool: lacks("C") ? "C" : "#" });
  const lacks = (kind) => !board.join("").includes(kind);
  return h(
    "section.panel.map-entry",
    { "data-key": "map" },
    h("h1.answer", {}, t("desk.map.title")),
    h(
      "div.modes",
      {},
      side("desk.map.columns", columns, (count) => [count, rows]),
      side("desk.map.rows", rows, (count) => [columns, count]),
    ),
    h("div.modes", {}, ["C", "S", "#"].map(toolButton)),
    h("p.map-how", { role: "status" }, t(`desk.map.how.${SQUARE_KINDS[tool]}`)),
    grid(resized([], columns, rows), { space }),
    h(
      "div.row",
      {},
      button(t("desk.map.done"), () => onDone(board), {
        is: { primary: true },
        unavailable: (lacks("C") || lacks("S")) && t("desk.map.unfinished"),
      }),
      lacks("S") && button(t("desk.map.corners"), cornerStarts),
      usual.length === rows &&
        usual[0].length === columns &&
        button(t("desk.map.usual"), () => onChange({ board: usual, tool: "S" })),
      button(t("page.cancel"), () => onChange(null)),
    ),
  );
}
