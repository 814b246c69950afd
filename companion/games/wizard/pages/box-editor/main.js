// This page is "Add my box" (/boxes/new), or the editor of an edition (/boxes/edit?edition=ID).

import { loadGameStyles } from "/static/lib/games.js";
import { loadAsHost } from "/static/parts/host-frame.js";
import { Editor } from "./editor.js";
import { DRAFT, Flow } from "./flow.js";

await loadGameStyles("wizard");
if (location.pathname === "/boxes/new") {
  const found = await loadAsHost(DRAFT);
  if (found) new Flow(found);
} else {
  const edition = new URLSearchParams(location.search).get("edition") || "built-in";
  const path = `/api/editions/${encodeURIComponent(edition)}`;
  const found = await loadAsHost(`${path}/form`);
  if (found) new Editor(path, found);
}
