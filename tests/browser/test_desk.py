import json
import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, press, tap
from tests.support.disputes import AKI, AKI_DECLARES, BO, BO_SWAPS_THE_DRAGON, BO_WINS, OPENING, WHOLE_GAME
from tests.support.games import wizard_header
from tests.support.photos import photo_of
from vision.pictures import encode

MARKUP = "<img src=x onerror=alert(1)></title><b>Bo"


def small_phone(devices, path):
    return devices.open(path, {**PHONE, "viewport": {"width": 320, "height": 568}})


def answer(page):
    return expect(page.locator("h1.answer"))


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def saved(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_text(encoding="utf-8")


def upload(page, label, data):
    page.get_by_label(label).set_input_files({"name": "a", "mimeType": "", "buffer": data})


def test_a_phone_follows_the_game_and_tries_cards_and_spells_on_a_copy(devices, server):
    game = server.host(wizard_header())
    game.play(*OPENING)
    page = small_phone(devices, f"/desk/{game.id}/{BO}")
    expect(page.get_by_text("This device does not hold that seat.")).to_be_visible()
    page.evaluate(
        "([name, token]) => localStorage.setItem(name, token)", [f"seat:{game.id}:1", game.keys[BO]]
    )
    page.reload()
    answer(page).to_have_text("No: Bo has no road to the castle.")
    expect(page.get_by_text("There is a gap: d5 is empty.")).to_be_in_viewport()

    tap(page, "d5", "straight", "EW")
    expect(page.locator("#toast")).to_contain_text("Rule W5")
    game.play(*AKI_DECLARES)
    expect(page.get_by_role("button", name="Aki: reaches the castle. Cards: 5")).to_be_visible()
    tap(page, "d5", "straight", "NS")
    answer(page).to_have_text("What if? No: Bo cannot get past a monster.")
    tap(page, "d6", "swap", "d2", "NS", "NS")
    answer(page).to_have_text("What if? Yes: Bo reaches the castle.")
    expect(page.locator(".exhibit .count")).to_have_text(["5", "4", "3", "2", "1"])
    assert "d5" not in game.view()["cards"]
    press(page, "Undo a try")
    answer(page).to_contain_text("monster")

    # As after a take-back, the moment that the page asks for is no longer in the game.
    page.route("**/desk", lambda route: route.continue_(post_data='{"moment": 99}'), times=1)
    game.play(*BO_SWAPS_THE_DRAGON, *BO_WINS)
    expect(page.locator("#toast")).to_contain_text("That moment has been taken back.")
    expect(page.get_by_text("The round is over, and Bo wins.")).to_be_visible()
    expect(page.locator(".rival .board")).to_have_count(2)
    assert fits(page)


def test_a_finished_game_is_stepped_through_and_a_ruling_is_saved(devices, server):
    game = server.host({**wizard_header(), "players": ["Aki", MARKUP]})
    game.play(*WHOLE_GAME)
    page = devices.table_screen()
    page.get_by_role("link", name="Step through").click()
    answer(page).to_have_text(f"Yes: {MARKUP} reaches the castle.")
    page.goto(f"/desk/{game.id}?player={AKI}")
    html = saved(page, "Save this ruling")

    press(page, "Go to that moment")
    expect(page.locator(".moment span")).to_have_text(f"Looking back. Round 5: {MARKUP} cast Swap on d6, d2.")
    page.keyboard.press("ArrowLeft")
    answer(page).to_have_text("Yes: Aki reaches the castle.")
    press(page, "First moment")
    press(page, "Later")
    expect(page.locator(".exhibit img[src*='/card/']")).to_have_count(1)
    page.get_by_label("Choose a moment").select_option(str(len(OPENING)))
    expect(page.get_by_text("There is a gap: d3 is empty.")).to_be_visible()

    assert not re.search(
        r"<(script|link|a|button)\b|\b(href=|src=\"(?!data:)|url\((?!\"data:))|@import", html
    )
    copy = devices.open("about:blank", offline=True)
    copy.set_content(html)
    answer(copy).to_have_text("No: Aki cannot get past a monster.")
    expect(copy.get_by_text(f"{MARKUP} cast Swap on d6, d2.")).to_be_visible()
    expect(copy.get_by_text("Published W10")).to_be_visible()
    expect(copy.get_by_label("d4: castle").first).to_have_css(
        "background-image", re.compile("data:image/svg")
    )
    expect(copy.locator("img")).to_have_count(0)


def test_a_position_is_tapped_in_saved_and_loaded_with_no_key(devices):
    page = small_phone(devices, "/")
    page.get_by_role("link", name="Open the dispute desk").click()
    tap(page, "b1", "EW", "c1", "marks-thorn-star", "EW", "d1", "SW", "d2", "NS", "d3", "NS")
    answer(page).to_have_text("No: a1 has more thorns than hearts.")
    tap(page, "d2", "sheets-heart", "NS")
    answer(page).to_have_text("Yes: a1 reaches the castle.")
    page.reload()
    press(page, "What if")
    tap(page, "d2", "shift", "c1")
    expect(page.get_by_text("a1 cast Shift on d2, c1.")).to_be_visible()
    press(page, "Real board")
    answer(page).to_have_text("Yes: a1 reaches the castle.")
    assert fits(page)

    position = json.loads(saved(page, "Save the position"))
    assert position["cards"]["d2"] == {"roads": "NS", "marks": [], "sheets": ["heart"]}
    position["cards"]["d3"]["roads"] = "EW"
    upload(page, "Load a position file", json.dumps(position).encode())
    expect(page.get_by_text("The card on d3 has no road to the north, south.")).to_be_visible()


def test_a_photo_is_ruled_on_only_once_its_unsure_squares_are_settled(devices):
    page = small_phone(devices, "/desk")
    upload(page, "Photograph the board", encode(photo_of(b1=("corner", 180), hand="a6"), ".jpg"))
    answer(page).to_contain_text(re.compile("does not show for certain .*a6"))
    expect(page.locator(".tabs")).to_have_count(0)
    expect(page.locator("[data-square=a6] canvas")).to_have_attribute("width", "96")
    for square in [it.get_attribute("data-square") for it in page.locator(".doubted").all()]:
        tap(page, square, *(("marks-star", "ESW") if square == "a6" else ("none",)))
    expect(page.locator("[data-square=a6]")).to_have_accessible_name(
        "a6: tee (star), roads east, south, west"
    )
    answer(page).to_contain_text("no road")
    expect(page.get_by_role("img", name="The photo, straightened.")).to_have_attribute("width", "672")
    assert 'src="data:image/jpeg;base64,/9j/' in saved(page, "Save this ruling")
