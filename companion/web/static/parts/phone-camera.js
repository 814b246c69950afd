// This module shows the host the code that makes a phone the camera, and then how that phone is doing.

import { call, pause } from "../lib/api.js";
import { button, h, render } from "../lib/dom.js";
import { hostKey } from "../lib/keys.js";
import { t } from "../lib/text.js";
import { attempt } from "../lib/toast.js";
import { qrCode } from "./qr-code.js";

const POLL_MS = 1000;

/** @type {{ phone: string, invited: boolean, other_camera: boolean, found: boolean } | undefined} */
let state;
/** @type {{ start: string, qr: string[] } | undefined} */
let invitation;
let mayInviteUnasked = true;
let changes = 0;

/** Returns the part, which keeps itself up to date for as long as it is on the page. */
export const phoneCamera = () => h("div.phone-camera.stack", {}, content());

const ask = (route, body) => call(`/api/camera/${route}`, { token: hostKey(), body });

function draw() {
  for (const part of document.querySelectorAll(".phone-camera")) render(part, content());
}

/** @param {() => Promise<void>} work */
async function change(work) {
  mayInviteUnasked = false;
  await attempt(work);
  changes++;
  draw();
}

const invite = () =>
  change(async () => {
    invitation = await ask("invite", {});
  });

const withdraw = () =>
  change(async () => {
    state = await ask("withdraw", {});
    invitation = undefined;
  });

function content() {
  if (!state) return [];
  const hasPhone = state.phone !== "none";
  const news = state.phone === "filming" && !state.found ? "aiming" : state.phone;
  return [
    h("div", { role: "status" }, hasPhone && h("p.banner", {}, t(`phone.state.${news}`))),
    h(
      "div.code-to-scan",
      {},
      invitation && [qrCode(invitation.qr, t("phone.qr")), h("p", {}, t("phone.how"))],
    ),
    h(
      "div.row",
      {},
      !invitation && button(t(hasPhone ? "phone.invite-another" : "phone.invite"), invite),
      invitation && h("a.button", { href: invitation.start, target: "_blank" }, t("phone.use-this")),
      (hasPhone || invitation) && button(t(hasPhone ? "phone.disconnect" : "phone.withdraw"), withdraw),
    ),
  ];
}

async function poll() {
  const part = document.querySelector(".phone-camera");
  if (document.hidden || !part || part.closest("details:not([open])")) return;
  const before = changes;
  const latest = await ask("phone").catch(() => undefined); // the page says if it is out of touch
  if (!latest || changes !== before) return;
  state = latest;
  if (!latest.invited) invitation = undefined; // it has been used, or withdrawn on another page
  if (mayInviteUnasked && latest.phone === "none" && !latest.other_camera) await invite();
  draw();
}

document.head.append(h("link", { rel: "stylesheet", href: "/static/styles/phone-camera.css" }));
(async () => {
  for (await pause(0); ; await pause(state ? POLL_MS : POLL_MS / 5)) await poll();
})();
