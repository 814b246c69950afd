// This module explains why a page can no longer follow its game.

import { button } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { errorPanel } from "../parts/error-panel.js";

/**
 * Says why the server has refused to let a page follow its game, with a next step that can work.
 * @type {(error: import("../lib/api.js").Refused, view: View | undefined, isTableScreen: boolean) => unknown}
 */
export function accessLost(error, view, isTableScreen) {
  // With no code there is no offer to join, which could not help in these cases.
  if (error.status === 404) return errorPanel(t("page.game-gone"), "");
  if (error.status !== 401)
    return [errorPanel(error.message, ""), button(t("page.try-again"), () => location.reload())];
  if (isTableScreen) return errorPanel(t("page.needs-host"), "");
  if (!view) return errorPanel(t("page.needs-seat"));
  return errorPanel(t(view.started ? "seats.moved-away" : "seats.freed"), view.code);
}
