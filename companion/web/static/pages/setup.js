import { t } from "../lib/text.js";
import { hostPage } from "../parts/host-page.js";
import { overview } from "../setup/overview.js";
import { task } from "../setup/tasks.js";

hostPage({
  title: t("setup.title"),
  path: "/setup/state",
  other: "doctor",
  content: (page) => (page.state.task ? task(page) : overview(page)),
});
