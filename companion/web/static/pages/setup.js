// This page lets the host enrol cards, tie readers to squares and teach the camera.

import { loadGameStyles } from "../lib/games.js";
import { hostPage } from "../parts/host-page.js";
import { paint } from "../parts/photo.js";
import { overview } from "../setup/overview.js";
import { task } from "../setup/tasks.js";

await loadGameStyles("wizard");
hostPage({
  name: "setup",
  path: "/setup/state",
  content: (page) => (page.state.task ? task(page) : overview(page)),
  onDrawn: (page) => paint("taught", page.state.taught),
});
