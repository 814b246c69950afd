// This module lets a user drag a board's corners on a picture. An outline is the corners and a lens's bend.

import { button, h } from "../lib/dom.js";
import { t } from "../lib/text.js";

const MIDDLE = [
  [0.3, 0.2],
  [0.7, 0.2],
  [0.7, 0.8],
  [0.3, 0.8],
];
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.003;
const BEYOND = 0.15; // how far outside the picture a corner may lie, as a share of it

export const firstOutline = ({ corners, bend }) => ({ corners: corners ?? MIDDLE, bend });

export function handles(map, outline, onChange) {
  const { corners } = outline;
  const [right, foot] = ["abcdefghi"[map[0].length - 1], map.length];
  const squares = ["a1", `${right}1`, `${right}${foot}`, `a${foot}`];
  const move = (index, point) =>
    onChange({ ...outline, corners: corners.map((old, at) => (at === index ? point : old)) });

  const drag = (index) => (down) => {
    const handle = down.currentTarget;
    const frame = handle.ownerSVGElement.getBoundingClientRect();
    const within = (share) => Math.min(1 + BEYOND, Math.max(-BEYOND, share));
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = ({ clientX, clientY }) =>
      move(index, [
        within((clientX - frame.left) / frame.width),
        within((clientY - frame.top) / frame.height),
      ]);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  };
  const nudge = (index) => (event) => {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    move(
      index,
      corners[index].map((share, axis) => share + KEY_STEP * step[axis]),
    );
  };

  const handle = ([x, y], index) => [
    h("text", { x: `${100 * x}%`, y: `${100 * y}%`, dy: -24 }, squares[index]),
    h("circle", {
      cx: `${100 * x}%`,
      cy: `${100 * y}%`,
      r: 20,
      tabindex: 0,
      role: "button",
      "aria-label": t("camera.corner", { square: squares[index] }),
      onpointerdown: drag(index),
      onkeydown: nudge(index),
    }),
  ];
  return h(
    "svg.handles",
    {},
    h(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
      h("polygon", { points: corners.join(" ") }),
    ),
    corners.map(handle),
  );
}

export const cornerControls = (outline, onChange, onKeep) => [
  h("p", {}, t("camera.drag-how")),
  h(
    "label.stack",
    {},
    t("camera.bend"),
    h("input", {
      type: "range",
      min: -0.1,
      max: 0.7,
      step: 0.02,
      value: outline.bend,
      onchange: (event) => onChange({ ...outline, bend: Number(event.target.value) }),
    }),
  ),
  h(
    "div.row",
    {},
    button(t("camera.keep"), () => onKeep(outline), { is: { primary: true } }),
    button(t("setup.cancel"), () => onChange(null)),
  ),
];
