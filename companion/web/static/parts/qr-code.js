// This module draws a QR code that holds a key, and so cannot be a picture with an address of its own.

import { h } from "../lib/dom.js";

const QUIET_ZONE = 4; // modules of white round a QR code

export function qrCode(qr, label) {
  const side = qr.length + 2 * QUIET_ZONE;
  const runs = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", runs.join(""));
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return h("svg", { viewBox, role: "img", "aria-label": label }, path);
}
