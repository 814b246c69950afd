"""This module finds what is wrong with the look of a page, in either language."""

import re

from tests.support import PROJECT
from tests.support.games import NAMES

AXE = PROJECT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS_FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


# These are written in Latin letters in Japanese too.
LATIN = {"cloudtable", "iPhone", "iPad", "Safari", "Android", "Chrome", "WebP", "true", "false", *NAMES}


def english_in(text):
    """Returns the words in Latin letters, but for names, units, files, addresses and capitals such as PDF."""
    words = re.findall(r"[A-Za-zó]{3,}", re.sub(r"http\S+|[\w-]*(\.[a-z]+)+", "", text, flags=re.ASCII))
    return sorted({word for word in words if not word.isupper()} - LATIN)


def faults_of(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found, text = page.evaluate(SERIOUS_FINDINGS), page.inner_text("main")
    found += [word for word in ("undefined", "null", "[object") if word in text]
    if page.locator("html").get_attribute("lang") == "ja":
        names = english_in(" ".join(page.locator("main [translate=no]").all_text_contents()))
        found += [word for word in english_in(text) if word not in names]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("too wide")
    if page.evaluate("document.getAnimations().length"):
        found.append("moves")
    return found
