// This module makes the buttons with which a user sends a photo or a file.

import { h } from "../lib/dom.js";

/** Returns a button that opens a file chooser. `attributes` go to its input. */
export function fileButton(label, onFile, attributes) {
  const onchange = async ({ target }) => {
    if (target.files.length) await onFile(target.files[0]);
    target.value = "";
  };
  return h("label.button.custom-input", {}, label, h("input", { type: "file", onchange, ...attributes }));
}

/**
 * Returns two buttons, since Android offers either the camera or the gallery for one input, and never both.
 */
export const photoButtons = ({ take, choose }, onFile) => [
  fileButton(take, onFile, { accept: "image/*", capture: "environment" }),
  fileButton(choose, onFile, { accept: "image/*,.heic,.heif" }),
];
