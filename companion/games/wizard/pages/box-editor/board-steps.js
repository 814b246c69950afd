// These steps of "Add my box" photograph the empty board, and make the map from it.

import { button, h } from "/static/lib/dom.js";
import { t } from "/static/lib/text.js";
import { firstOutline, handles } from "/static/parts/corners.js";
import { photoButtons } from "/static/parts/photo-buttons.js";
import { starts } from "../board.js";
import { withCornerStarts } from "../map-changes.js";
import { mistake } from "./fields.js";
import { sizeFields, tappableMap } from "./map.js";
import { picture } from "./pictures.js";

/** @typedef {import("./flow.js").Flow} Flow */

/** @type {(flow: Flow, route: string, take: string) => Element} */
export const photoChoice = (flow, route, take) =>
  h(
    "div.photo-choice",
    {},
    photoButtons({ take, choose: t("camera.choose-photo") }, (file) => flow.work(route, file)),
  );

/** @param {Flow} flow */
const board = (flow) => ({
  title: t("adding.board"),
  content: [
    h("p", {}, t("adding.board-how")),
    photoChoice(flow, "board", t(flow.draft.photo ? "adding.retake" : "adding.take")),
    flow.draft.photo ? picture(flow.draft.photo, t("adding.your-board")) : h("small", {}, t("adding.about")),
  ],
  next: flow.draft.photo && flow.next(),
});

/** Returns the function that takes a point of the unit square to its place within these corners. */
function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1;
  const across = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const down = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  return (u, v) => {
    const mix = (first, right, below) =>
      (first * (1 - u - v) + right * (1 + across) * u + below * (1 + down) * v) /
      (1 + across * u + down * v || 1);
    return [mix(x0, x1, x3), mix(y0, y1, y3)];
  };
}

/** Draws the lines between the squares, so that the owner sees whether they lie on the board's. */
function gridLines(map, corners) {
  const at = perspective(corners);
  const between = (count) => Array.from({ length: count - 1 }, (_, index) => (index + 1) / count);
  const lines = [
    ...between(map[0].length).map((u) => [at(u, 0), at(u, 1)]),
    ...between(map.length).map((v) => [at(0, v), at(1, v)]),
  ];
  return outlines(lines);
}

/** Draws shapes over a picture. Their points are shares of its width and height. */
export const outlines = (shapes) =>
  h(
    "svg.outlines",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    shapes.map((points) => h("polygon", { points: points.join(" ") })),
  );

/** @param {Flow} flow */
function corners(flow) {
  const { draft, form } = flow;
  const outline = firstOutline({ corners: draft.corners, bend: 0 });
  // A drag is sent with the next change, and not at each pixel of its way.
  const drag = ({ corners }) => {
    draft.corners = corners;
    flow.draw();
  };
  const keep = () => flow.change(() => Object.assign(draft, { corners: outline.corners }));
  const straighten = () => {
    keep();
    flow.work("squares");
  };
  return {
    title: t("adding.corners"),
    content: [
      h("p", {}, t("adding.corners-how")),
      h(
        "div.viewfinder",
        { onpointerup: keep },
        picture(draft.photo, t("adding.your-board")),
        gridLines(form.board, outline.corners),
        handles(form.board, outline, drag),
      ),
      sizeFields(flow),
    ],
    next: flow.mainButton(t("adding.next"), straighten),
  };
}

/** @type {(flow: Flow, tool: string, step: string) => Element} */
const map = (flow, tool, step) =>
  tappableMap(
    flow.form.board,
    tool,
    (board) => flow.go(step, { form: { ...flow.form, board } }),
    flow.draft.straightened,
  );

/** @param {Flow} flow */
const castle = (flow) => ({
  title: t("adding.castle"),
  content: [map(flow, "C", "starts"), h("p", {}, t("adding.castle-how"))],
  next: flow.form.board.join("").includes("C") && flow.next(),
});

/** @param {Flow} flow */
const startsStep = (flow) => ({
  title: t("adding.starts"),
  content: [
    map(flow, "S", "starts"),
    h("p", {}, t("adding.starts-how")),
    !starts(flow.form.board).length &&
      button(t("desk.map.corners"), () =>
        flow.go("starts", { form: { ...flow.form, board: withCornerStarts(flow.form.board) } }),
      ),
  ],
  next: flow.next("", { unavailable: starts(flow.form.board).length < 2 && t("editor.mistake.starts") }),
});

/** @param {Flow} flow */
const gaps = (flow) => ({
  title: t("adding.gaps"),
  content: [map(flow, "#", "gaps"), mistake(flow, "board"), h("p", {}, t("adding.gaps-how"))],
  next: flow.next("board"),
});

export const BOARD_STEPS = { board, corners, castle, starts: startsStep, gaps };
