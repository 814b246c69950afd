import { button } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { lockedOut } from "../parts/locked-out.js";

/**
 * Says why the server has refused to let a page follow its game, with a next step that can work.
 * @type {(error: import("../lib/api.js").Refused, view: View | undefined, isTableScreen: boolean) => unknown}
 */
export function shutOut(error, view, isTableScreen) {
  // With no code there is no offer to join, which could not help in these cases.
  if (error.status === 404) return lockedOut(t("page.game-gone"), "");
  if (error.status !== 401)
    return [lockedOut(error.message, ""), button(t("page.try-again"), () => location.reload())];
  if (isTableScreen) return lockedOut(t("page.needs-host"), "");
  if (!view) return lockedOut(t("page.needs-seat"));
  return lockedOut(t(view.started ? "seats.moved-away" : "seats.freed"), view.code);
}
