import pytest
from playwright.sync_api import expect

from tests.support.browser import at_rest
from tests.support.games import wizard_header
from tests.support.looks import faults_of
from tests.support.tour import LEGS, PLAYERS_LEGS

OUT_OF_REACH = """() => Array
    .from((document.querySelector(".picker") ?? document).querySelectorAll("button, a, input"))
    .filter((control) => control.checkVisibility() && !control.closest("[inert]"))
    .filter((control) => {
        control.scrollIntoView({ block: "center" });
        const { x, y, width, height } = control.getClientRects()[0];
        return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })
    .map((control) => control.ariaLabel ?? control.textContent)"""


@pytest.mark.parametrize(
    ("language", "scheme"), [("ja", "light"), pytest.param("en", "dark", marks=pytest.mark.long)]
)
def test_every_screen_fits_the_smallest_phone_and_has_no_serious_axe_finding(devices, language, scheme):
    options = {"locale": language, "color_scheme": scheme, "reduced_motion": "reduce"}
    screen, phone = devices.table_screen(**options), devices.open("/", **options)
    phone.set_viewport_size({"width": 320, "height": 568})
    faults = {
        name: found
        for leg in LEGS
        for name, page in leg(devices, screen, phone)
        if (found := faults_of(page))
    }
    assert faults == {}


@pytest.mark.parametrize("enlarged", ["font", pytest.param("zoom", marks=pytest.mark.long)])
def test_every_control_can_be_reached_on_a_phone_at_twice_the_size(devices, enlarged):
    screen, phone = devices.table_screen(), devices.open("/", reduced_motion="reduce")
    if enlarged == "zoom":
        phone.set_viewport_size({"width": 187, "height": 276})  # what is left of 375 by 553
    else:
        phone.set_viewport_size({"width": 375, "height": 553})
        phone.context.new_cdp_session(phone).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        expect(phone.locator("body")).to_have_css("font-size", "32px")
    faults = {}
    for leg in PLAYERS_LEGS:
        for name, page in leg(devices, screen, phone):
            if page is phone:
                at_rest(page)
                found = page.evaluate(OUT_OF_REACH)
                if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
                    found.append("too wide")
                faults |= {name: found} if found else {}
    assert faults == {}


def test_a_turn_is_played_with_the_keyboard_and_spoken(devices, server):
    phone = devices.phone(server.host(wizard_header()), 0)
    phone.locator("[data-square=b2]").focus()
    for key in ("ArrowUp", "Enter", "Escape", "Enter", "Tab", "Tab", "Enter", "Tab", "Tab", "Tab", "Enter"):
        phone.keyboard.press(key)
    expect(phone.locator("#announcer")).to_have_text("Aki laid a plain straight on b1. Round 1, your turn.")
    expect(phone.locator(":focus")).to_have_accessible_name(
        "b1: plain straight, roads east, west, on the road of Aki"
    )
