// This module saves files to the user's device.

import { request } from "./api.js";
import { h } from "./dom.js";

/** @type {(name: string, blob: Blob) => void} */
export function download(name, blob) {
  h("a", { href: URL.createObjectURL(blob), download: name }).click();
}

/** @type {(game: { id: string, game: string, code: string }, token: string) => Promise<void>} */
export async function saveRecord({ id, game, code }, token) {
  download(`${game}-${code}.jsonl`, await (await request(`/api/games/${id}/record`, { token })).blob());
}
