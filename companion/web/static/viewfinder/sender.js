// This module sends the table a thumbnail, and then the whole frame if the table asks for it.

import { call, randomKey } from "../lib/api.js";
import { deviceStore } from "../lib/storage.js";
import { frame, takePicture, thumbnail } from "./snapshot.js";

const THUMBNAIL_TIMEOUT_MS = 4000;
const FRAME_TIMEOUT_MS = 10000;

// An invitation belongs to the first browser that uses it, which the table knows by this.
const device = deviceStore.getItem("camera-device") ?? randomKey();
deviceStore.setItem("camera-device", device);

let crop = [0, 0, 1, 1];

function post(route, body, timeout) {
  const token = new URLSearchParams(location.hash.slice(1)).get("key");
  const headers = { "Camera-Device": device };
  return call(`/api/camera/${route}`, { token, body, headers, signal: AbortSignal.timeout(timeout) });
}

/**
 * Sends the video's present picture, and returns the time at which to send the next.
 * @param {HTMLVideoElement} video
 * @param {(answer: any) => void} onAnswer is given the answer to the thumbnail, before any frame is sent
 */
export async function sendPicture(video, onAnswer) {
  takePicture(video);
  const answer = await post("thumbnails", thumbnail(crop), THUMBNAIL_TIMEOUT_MS);
  const nextAt = performance.now() + 1000 * answer.wait;
  crop = answer.crop;
  onAnswer(answer);
  if (answer.frame) await post(`frames?number=${answer.frame}`, await frame(), FRAME_TIMEOUT_MS);
  return nextAt;
}
