// This module lets the host pick the camera: a phone, one of this computer's, or photos.

import { call } from "../lib/api.js";
import { button, h, section } from "../lib/dom.js";
import { hostKey } from "../lib/keys.js";
import { t, words } from "../lib/text.js";
import { attempt } from "../lib/toast.js";
import { phoneCamera } from "./phone-camera.js";

/** @type {"not yet" | "under way" | "done"} */
let search = "not yet";

/** Has the server look for cameras. What it finds comes with the page's next state. */
async function searchForCameras() {
  if (search === "under way") return;
  search = "under way";
  await attempt(() => call("/camera/search", { token: hostKey(), body: {} }));
  search = "done";
}

export function cameraChoice(page) {
  if (search === "not yet") searchForCameras();
  const { choices } = page.state;
  const offer = ({ id, label, chosen }) =>
    button(words(label), () => page.send({ id }, "/camera/choice"), {
      "data-key": id,
      "aria-pressed": String(chosen),
    });
  return section(
    t("choice.title"),
    h("div.row", { role: "group", "aria-label": t("choice.title") }, choices.map(offer)),
    h("div", {}, choices.some(({ kind, chosen }) => chosen && kind === "phone") && phoneCamera()),
    h("p", { role: "status" }, t(search === "done" ? "choice.how" : "choice.searching")),
    h("div.row", {}, button(t("choice.search"), searchForCameras)),
  );
}
