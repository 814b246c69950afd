import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { cardName, cardPicture } from "./cards.js";

const COLUMNS = "abcdefghi";
const PRINTED = { S: "start", C: "castle" };

const squareAt = (x, y) => `${COLUMNS[x]}${y + 1}`;

export const spaces = (map) =>
  map.flatMap((row, y) => [...row].flatMap((kind, x) => (kind === "." ? [squareAt(x, y)] : [])));

/** Lays out a map. `space` draws each space and `onStart` anything that stands on a start. */
export function grid(map, { space, onStart = () => null, overlay = null }) {
  const cell = (kind, square) => {
    if (kind === ".") return space(square);
    if (kind === "#") return h("div");
    const alt = t(`board.${PRINTED[kind]}`, { square });
    return h("div.square", {}, h("img.card", { src: `/art/${PRINTED[kind]}.svg`, alt }), onStart(square));
  };
  const rows = map.map((row, y) =>
    h(
      "div.rank",
      {},
      [...row].map((kind, x) => cell(kind, squareAt(x, y))),
    ),
  );
  return h("div.board", {}, rows, overlay);
}

export function board(view, { onTap, inviting = [], chosen = [] }) {
  const troubled = view.notices.map((notice) => notice.square);
  const space = (square) => {
    const card = view.cards[square];
    return h(
      "button.square",
      {
        type: "button",
        "data-square": square,
        "aria-label": card ? `${square}: ${cardName(card)}` : t("board.empty", { square }),
        disabled: !onTap,
        onclick: () => onTap(square),
        is: {
          inviting: inviting.includes(square),
          chosen: chosen.includes(square),
          troubled: troubled.includes(square),
        },
      },
      card && cardPicture(card),
      h("span.name", { is: { over: Boolean(card) } }, square),
    );
  };
  const onStart = (square) => {
    const seat = view.players.findIndex((player) => player.start === square);
    return seat >= 0 && h(`span.owner.seat-${seat}`, {}, view.names[seat]);
  };
  return grid(view.map, { space, onStart, overlay: view.over && routes(view) });
}

function routes({ map, verdicts }) {
  const centre = (square) => `${COLUMNS.indexOf(square[0]) + 0.5},${square.slice(1) - 0.5}`;
  const lines = verdicts
    .filter(({ goal, overruled }) => goal && overruled?.goal !== false)
    .map(({ seat, route }) =>
      [".casing", `.seat-${seat}`].map((kind) =>
        h(`polyline${kind}`, { points: route.map(centre).join(" ") }),
      ),
    );
  return h("svg.routes", { viewBox: `0 0 ${map[0].length} ${map.length}`, "aria-hidden": "true" }, lines);
}
