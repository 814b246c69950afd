// This module keeps the keys that this device holds: the host's, and a token for each seat taken from it.

import { call, Refused } from "./api.js";
import { deviceKeys, deviceStore, tabStore } from "./storage.js";

export const hostKey = () => deviceStore.getItem("host-key");
export const keepHostKey = (key) => deviceStore.setItem("host-key", key);
export const forgetHostKey = () => deviceStore.removeItem("host-key");

/** Keeps a pass to one game's table screen, which the demo's visitors get instead of the host's key. */
export const keepScreenPass = (game, pass) => tabStore.setItem(`screen:${game}`, pass);
export const screenKey = (game) => tabStore.getItem(`screen:${game}`) ?? hostKey();

/** Returns where a game's table screen is. In a tab with a pass, it is part of the demo's page. */
export const tableScreenPath = (game) => (tabStore.getItem(`screen:${game}`) ? "/demo" : `/table/${game}`);

/**
 * Returns this device's tokens for a game.
 * The host can reorder seats, so only the server knows whose each is.
 */
export const tokensFor = (game) =>
  deviceKeys()
    .filter((key) => key.startsWith(`seat:${game}:`))
    .map((key) => String(deviceStore.getItem(key)));

export const keepToken = (game, token) => deviceStore.setItem(`seat:${game}:${token}`, token);

/** Copies a game's tokens to its rematch, which seats the same ones. */
export function carryTokens(from, to) {
  for (const token of tokensFor(from)) keepToken(to, token);
}

/**
 * Asks the server which seats these tokens hold.
 * @returns {Promise<Map<number, string>>} the token for each
 */
export async function heldSeats(game, tokens = tokensFor(game)) {
  const held = new Map();
  const ask = async (token) => {
    try {
      held.set((await call(`/api/games/${game}`, { token })).seat, token);
    } catch (error) {
      if (!(error instanceof Refused && error.status < 500)) throw error;
    }
  };
  await Promise.all(tokens.map(ask));
  return held;
}

/**
 * Returns the token for the seat in a page's address or, if seats have changed since, for any that is held.
 */
export async function seatToken(game, seat) {
  const tokens = tokensFor(game);
  if (tokens.length < 2) return tokens[0];
  const held = await heldSeats(game, tokens);
  return held.get(Number(seat)) ?? (held.size === 1 ? [...held.values()][0] : undefined);
}

/** Returns a game's code, which is kept so that a device that has lost its seat can be led back. */
export const codeOf = (game) => deviceStore.getItem(`code:${game}`);
export const keepCode = (game, code) => deviceStore.setItem(`code:${game}`, code);

/** Returns where this device last sat, so that the front page can lead back there. */
export const lastSeat = () => JSON.parse(deviceStore.getItem("last-seat") ?? "null");
export const keepLastSeat = (seat) => deviceStore.setItem("last-seat", JSON.stringify(seat));

/** Keeps the host's key from the link that `serve` prints. It follows a #, so a browser never sends it. */
export function takeKeyFromLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  keepHostKey(key);
  history.replaceState(null, "", location.pathname + location.search);
}
