// This module draws a box's map to be tapped, its size, and the seats' starts.

import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { squareAt, starts } from "../board.js";
import { resized, SIDES, SQUARE_KINDS, tapped } from "../map-changes.js";
import { choices, mistake } from "./fields.js";
import { picture } from "./pictures.js";

/**
 * Returns the map, on which a tap makes a square of the tool's kind. It may lie over a picture of the board.
 * @type {(board: string[], tool: string, onChange: (board: string[]) => void, under?: string | null) => Element}
 */
export function tappableMap(board, tool, onChange, under = null) {
  const cell = (kind, x, y) => {
    const [square, name] = [squareAt(x, y), SQUARE_KINDS[kind]];
    return h(
      `button.square.is-${name}`,
      {
        type: "button",
        "data-square": square,
        "data-harmless": "",
        "aria-label": `${square}: ${t(`editor.square.${name}`)}`,
        onclick: () => onChange(tapped(board, tool, x, y)),
      },
      "SC".includes(kind) && h("img.card", { src: `/art/${name}.svg`, alt: "" }),
      kind === "#" && "✕",
      !under && kind !== "#" && h("span.name", {}, square),
    );
  };
  return h(
    `div.board.tappable.columns-${board[0].length}.rows-${board.length}`,
    { is: { pictured: under } },
    under && picture(under),
    board.map((line, y) =>
      h(
        "div.rank",
        {},
        [...line].map((kind, x) => cell(kind, x, y)),
      ),
    ),
  );
}

/**
 * Asks for the numbers of columns and rows. Squares come and go at the right and at the foot.
 * @param {BoxPage} page
 */
export function sizeFields(page) {
  const { form } = page;
  const [columns, rows] = [form.board[0].length, form.board.length];
  const resize = (width, length) =>
    page.change(() => {
      form.board = resized(form.board, width, length);
    });
  return [
    choices(t("editor.columns"), SIDES, columns, String, (width) => resize(width, rows)),
    choices(t("editor.rows"), SIDES, rows, String, (length) => resize(columns, length)),
  ];
}

/**
 * Asks where each seat starts, for every number of players that the map has room for.
 * @param {BoxPage} page
 */
export const startFields = (page) =>
  [2, 3, 4].filter((count) => count <= starts(page.form.board).length).map((count) => seatsOf(page, count));

/** @type {(page: BoxPage, count: number) => Element} */
function seatsOf(page, count) {
  const { form } = page;
  const [chosen, onMap] = [form.starts[count], starts(form.board)];
  const spread = ({ target }) =>
    page.change(() => {
      if (target.checked) delete form.starts[count];
      else form.starts[count] = onMap.slice(0, count);
    });
  const seat = (square, number) =>
    h(
      "label.field",
      {},
      t("new.player", { number: number + 1 }),
      h(
        "select",
        {
          "data-held": "",
          onchange: ({ target }) => page.change(() => chosen.splice(number, 1, target.value)),
        },
        [...new Set([...onMap, square])].map((it) => h("option", { value: it, selected: it === square }, it)),
      ),
    );
  return h(
    "fieldset",
    {},
    h("legend", {}, t("editor.with-players", { count })),
    h(
      "label.option",
      {},
      h("input", { type: "checkbox", checked: !chosen, "data-held": "", onchange: spread }),
      t("editor.spread"),
    ),
    h("div.row", {}, chosen?.map(seat)),
    mistake(page, `starts.${count}`),
  );
}
