// This module sends a photo to be read, and keeps what came of it beside the position.

import { call } from "/static/lib/api.js";
import { tabStore } from "/static/lib/storage.js";
import { asFile } from "./picture.js";

const KEPT = "desk-photo";
const HEADERS = { "Content-Type": "image/jpeg" }; // the server goes by the bytes

/** Has the server read a photo, by its markers or by an outline. With no board found, `position` is null. */
export async function readPhoto(file, edition, outline) {
  const query = new URLSearchParams({ edition, preview: "", outline: JSON.stringify(outline ?? {}) });
  const read = await call(`/api/desk/position?${query}`, { body: file, headers: HEADERS });
  return { bend: 0, ...read, ...(read.size && outline) }; // corners are fitted only to the right map
}

/** Sends a photo that was read to one of the desk's routes, with what has been settled on it. */
export const sendSettled = (route, { preview }, question, token) =>
  call(`/api/desk/${route}?${new URLSearchParams({ question: JSON.stringify(question) })}`, {
    body: asFile(preview),
    headers: HEADERS,
    token,
  });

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
