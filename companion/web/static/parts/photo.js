// This module draws the camera's pictures on canvases, since an <img> cannot send the host's key.

import { Refused, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { hostKey } from "../lib/keys.js";
import { toast } from "../lib/toast.js";

export const photo = (name, label) =>
  h("canvas.photo", { "data-key": name, role: "img", "aria-label": label });

/** Fetches the picture for the canvas of this name, if there is one and it does not show this version yet. */
export async function paint(name, version) {
  const canvas = /** @type {HTMLCanvasElement & { version: unknown }} */ (
    document.querySelector(`canvas[data-key=${name}]`)
  );
  if (!canvas || canvas.version === version) return;
  try {
    const response = await request(`/camera/${name}.jpg`, { token: hostKey() });
    const picture = await createImageBitmap(await response.blob());
    Object.assign(canvas, { width: picture.width, height: picture.height, version });
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
  } catch (error) {
    // For the live pictures, the state that comes next says why, and takes the canvas away.
    if (name !== "taught" || !(error instanceof Refused)) return;
    canvas.version = version;
    toast(error.message);
  }
}
