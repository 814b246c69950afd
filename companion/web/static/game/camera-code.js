// This module offers the host's table screen the phone camera. It loads that only for a game with sensors.

import { hostKey } from "../lib/keys.js";

/** @type {typeof import("../parts/phone-camera.js") | undefined} */
let part;

/** @param {Session} session */
export function cameraCode(session) {
  if (!session.view.sensors || session.token !== hostKey()) return null;
  if (part) return part.phoneCamera();
  import("../parts/phone-camera.js").then((loaded) => {
    part = loaded;
    session.draw();
  });
  return null;
}
