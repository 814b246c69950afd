// This module saves files to the user's device.

import { request } from "./api.js";
import { h } from "./dom.js";
import { t } from "./text.js";

/**
 * Saves a file, and returns a link that saves it again. A browser may block a download long after a tap.
 * @type {(name: string, blob: Blob, label?: string) => Element}
 */
export function download(name, blob, label) {
  const link = h("a.button", { href: URL.createObjectURL(blob), download: name }, label);
  link.click();
  return link;
}

/** @type {(game: { id: string, game: string, code: string }, token: string) => Promise<void>} */
export async function saveRecord({ id, game, code }, token) {
  const record = await request(`/api/games/${id}/record`, { token });
  download(t("file.record", { game: t(`game.${game}`), code }), await record.blob());
}
