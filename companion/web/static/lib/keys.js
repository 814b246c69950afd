// The keys that this device holds: the host's, and a token for each seat taken from it.

export const hostKey = () => localStorage.getItem("host-key");
export const keepHostKey = (key) => localStorage.setItem("host-key", key);
export const forgetHostKey = () => localStorage.removeItem("host-key");

/** The demo's visitors have no host's key, and get a pass to one game's table screen instead. */
export const keepScreenPass = (game, pass) => sessionStorage.setItem(`screen:${game}`, pass);
export const screenKey = (game) => sessionStorage.getItem(`screen:${game}`) ?? hostKey();

export const seatToken = (game, seat) => localStorage.getItem(`seat:${game}:${seat}`);
export const keepSeatToken = (game, seat, token) => localStorage.setItem(`seat:${game}:${seat}`, token);

/** Where this device last sat down, so that the front page can lead back there. */
export const lastSeat = () => JSON.parse(localStorage.getItem("last-seat"));
export const keepLastSeat = (seat) => localStorage.setItem("last-seat", JSON.stringify(seat));

/** The link that `serve` prints ends in #key=..., which a browser never sends anywhere. */
export function takeKeyFromLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  keepHostKey(key);
  history.replaceState(null, "", location.pathname);
}
