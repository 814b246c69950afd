// This module draws a box's pictures on canvases, since an <img> cannot send the host's key.

import { request } from "/static/lib/api.js";
import { h, main } from "/static/lib/dom.js";
import { hostKey } from "/static/lib/keys.js";

/** @type {Map<string, Promise<ImageBitmap>>} An id is a picture's hash, so what it names never changes. */
const bitmaps = new Map();

/** Returns a canvas for the picture with this id. `paintPictures` fills it. */
export const picture = (id, label, is = {}) =>
  h("canvas.picture", {
    "data-key": id,
    ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" }),
    is,
  });

/** Returns the picture of a card, in its rotation. */
export const cardPhoto = ({ id, rotation }, label = "") =>
  picture(id, label, { card: true, [`rotated-${rotation}`]: true });

/** Fills each empty canvas with its picture from under this path. One that fails is tried at the next call. */
export function paintPictures(path) {
  const fetched = async (id) =>
    createImageBitmap(await (await request(`${path}/pictures/${id}`, { token: hostKey() })).blob());
  for (const canvas of main.querySelectorAll("canvas")) {
    if (canvas.hasAttribute("width")) continue;
    const id = String(canvas.dataset.key);
    const bitmap = bitmaps.get(id) ?? fetched(id);
    bitmaps.set(id, bitmap);
    bitmap.then(
      (image) => {
        Object.assign(canvas, { width: image.width, height: image.height });
        canvas.getContext("2d")?.drawImage(image, 0, 0);
      },
      () => bitmaps.delete(id),
    );
  }
}
