import pytest
from playwright.sync_api import expect

from tests.support import PROJECT
from tests.support.games import wizard_header
from tests.support.tour import LEGS

AXE = PROJECT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS_FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("ja", "dark")])
def test_every_screen_fits_the_smallest_phone_and_has_no_serious_axe_finding(devices, language, scheme):
    options = {"locale": language, "color_scheme": scheme, "reduced_motion": "reduce"}
    screen, phone = devices.table_screen(**options), devices.open("/", **options)
    phone.set_viewport_size({"width": 320, "height": 568})
    axe, faults = AXE.read_text(encoding="utf-8"), {}
    for leg in LEGS:
        for name, page in leg(devices, screen, phone):
            if not page.evaluate("'axe' in window"):
                page.evaluate(axe)
            found = page.evaluate(SERIOUS_FINDINGS)
            found += [word for word in ("undefined", "null", "[object") if word in page.inner_text("main")]
            if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
                found.append("too wide")
            if page.evaluate("document.getAnimations().length"):
                found.append("moves")
            faults |= {name: found} if found else {}
    assert faults == {}


def test_a_turn_is_played_with_the_keyboard_and_spoken(devices, server):
    phone = devices.phone(server.host(wizard_header()), 0)
    phone.locator("[data-square=b2]").focus()
    for key in ("ArrowUp", "Enter", "Escape", "Enter", "Tab", "Tab", "Enter", "Tab", "Tab", "Tab", "Enter"):
        phone.keyboard.press(key)
    expect(phone.locator("#voice")).to_have_text("Aki laid a plain straight on b1. Round 1, your turn.")
    expect(phone.locator(":focus")).to_have_accessible_name(
        "b1: plain straight, roads east, west, on the road of Aki"
    )
