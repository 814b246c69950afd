// This module draws the pictures that come inside a report. It uses canvases, since the pages allow no data:
// URL.

import { h } from "/static/lib/dom.js";

const WHOLE = { left: 0, top: 0, width: 1, height: 1 };
const wanted = new Map();
const bitmaps = new Map();
let serial = 0;

/** Returns a square's column and row, counted from 0. */
export const placeOf = (square) => [square.charCodeAt(0) - "a".charCodeAt(0), square[1] - 1];

/** Returns the part of a straightened board that one square takes. */
export function squareOf(map, square) {
  const [width, height] = [1 / map[0].length, 1 / map.length];
  const [column, row] = placeOf(square);
  return { left: column * width, top: row * height, width, height };
}

export const asFile = (jpeg) => new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]);

/** Returns a canvas for a JPEG in base 64, or for a part of it. `paintPictures` fills it. */
export function picture(jpeg, label, part = WHOLE) {
  if (!bitmaps.has(jpeg)) {
    bitmaps.clear(); // a page shows one photo at a time
    bitmaps.set(jpeg, { number: serial++, bitmap: createImageBitmap(asFile(jpeg)) });
  }
  const { number, bitmap } = bitmaps.get(jpeg);
  const key = [number, ...Object.values(part)].join();
  wanted.set(key, { bitmap, part });
  return h("canvas.picture", { "data-key": key, role: "img", "aria-label": label });
}

export function paintPictures(root) {
  for (const canvas of root.querySelectorAll("canvas.picture:not([width])")) {
    const { bitmap, part } = wanted.get(canvas.dataset.key);
    bitmap.then((image) => {
      Object.assign(canvas, { width: image.width * part.width, height: image.height * part.height });
      canvas.getContext("2d").drawImage(image, -image.width * part.left, -image.height * part.top);
    });
  }
  wanted.clear();
}
