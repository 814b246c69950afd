// This module keeps the phone's rear camera open, and opens it again when a call or a lock has taken it.

const WANTED = { facingMode: { ideal: "environment" }, width: { ideal: 1920 }, height: { ideal: 1440 } };
// A camera that was interrupted mostly comes back by itself, and opening it afresh may ask for permission.
const PATIENCE_MS = 5000;

/** This plays the camera. It is never put on the page, since it could show a hand of cards. */
export const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });

/** @type {MediaStreamTrack | undefined} */
let track;
let workedAt = 0;

document.addEventListener("visibilitychange", () => {
  workedAt = performance.now();
});

/**
 * Returns whether the video shows the table as it is now. An interrupted one keeps its last picture.
 * It throws if the camera cannot be opened.
 */
export async function cameraIsLive() {
  if (track?.readyState !== "live" || (!isPlaying() && performance.now() - workedAt > PATIENCE_MS))
    await open();
  if (video.paused) video.play().catch(() => {}); // it is tried again at the next picture
  if (!isPlaying()) return false;
  workedAt = performance.now();
  return true;
}

export const closeCamera = () => track?.stop();

const isPlaying = () => !track?.muted && !video.paused && video.readyState >= video.HAVE_CURRENT_DATA;

async function open() {
  closeCamera();
  const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
  [track] = stream.getVideoTracks();
  video.srcObject = stream;
  workedAt = performance.now();
}
