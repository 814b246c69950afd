// This module sends a photo to be read, and keeps what came of it beside the position.

import { call } from "/static/lib/api.js";
import { tabStore } from "/static/lib/storage.js";

const KEPT = "desk-photo";

/** Has the server read a photo, by its markers or by an outline. With no board found, `position` is null. */
export async function readPhoto(file, edition, outline) {
  const query = new URLSearchParams({ edition, preview: "", outline: JSON.stringify(outline ?? {}) });
  const headers = { "Content-Type": "image/jpeg" }; // the server goes by the bytes
  return {
    ...(await call(`/api/desk/position?${query}`, { body: file, headers })),
    bend: outline?.bend ?? 0,
  };
}

export const keptPhoto = () => JSON.parse(tabStore.getItem(KEPT) ?? "null");

/** Keeps what was read for a reload. The whole photo is left out if the browser has no room for it. */
export function keepPhoto(read) {
  try {
    tabStore.setItem(KEPT, JSON.stringify(read));
  } catch {
    tabStore.setItem(KEPT, JSON.stringify({ ...read, preview: null }));
  }
}

/** Lists the squares that the photo showed for certain, and that now hold something else. */
export function changedSince({ position, unsure }, cards) {
  const serialised = (card) => (card ? [card.roads, card.marks ?? [], card.sheets ?? []].join("/") : "");
  const squares = Object.keys({ ...position.cards, ...cards }).filter((square) => !unsure.includes(square));
  return squares.filter((square) => serialised(position.cards[square]) !== serialised(cards[square]));
}
