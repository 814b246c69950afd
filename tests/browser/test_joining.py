import cv2
import numpy as np
from playwright.sync_api import expect

from tests.support.browser import TELEVISION, press, tap
from tests.support.games import act, wizard_header
from tests.support.hosting import running


def test_the_lobby_shows_a_code_to_scan_and_names_stay_text(devices, server):
    name = "<img src=x onerror=alert(1)>"
    game = server.host({**wizard_header(lobby=True), "players": [name, "{player}"]}, seats=[1])
    screen = devices.table_screen(game)
    picture = cv2.imdecode(np.frombuffer(screen.locator(".invitation img").screenshot(), np.uint8), 0)
    assert (
        cv2.QRCodeDetector().detectAndDecode(picture)[0] == f"http://127.0.0.1:{server.port}/join/{game.code}"
    )
    phone = devices.join(game.code, name)
    press(screen, "Start")
    expect(screen.locator(".status")).to_have_text(f"Round 1, {name}'s turn.")
    assert not phone.evaluate("isSecureContext")


def test_a_wrong_code_or_key_is_explained(devices, server):
    expect(devices.open("/join/AAAA").get_by_text("No game has that code")).to_be_visible()
    page = devices.open("/", TELEVISION)
    for key, said in (("wrong", "That key does not open this"), (server.host_key, "Start the game")):
        page.get_by_label("Host's key").fill(key)
        press(page, "Unlock")
        expect(page.get_by_text(said)).to_be_visible()


def test_a_phone_gets_back_in_after_a_restart_or_a_closed_page(devices, server, tmp_path):
    game = server.host(wizard_header(), seats=[0])
    phone = devices.join(game.code, "Bo")
    server.process.kill()
    expect(phone.get_by_text("Out of touch")).to_be_visible()
    with running("serve", tmp_path, server.port):
        game.play(act(0, "end"))
        expect(phone.locator(".status")).to_have_text("Round 1, your turn.")
        expect(phone.get_by_text("Out of touch")).to_have_count(0)
        phone.goto("/")
        phone.get_by_role("link", name="Back to your game, as Bo").click()
        expect(phone.locator(".bar b")).to_have_text("Bo")
        phone.goto(f"/join/{game.code}")
        expect(phone.get_by_role("button", name="Aki (taken)")).to_be_disabled()
        press(phone, "Go back in as Bo")
        expect(phone.get_by_role("button", name="End turn")).to_be_visible()


def test_a_double_tap_ends_one_turn(devices, server):
    game = server.host(wizard_header(3, table_screen=True), seats=[])
    screen = devices.table_screen(game)
    # The second tap comes as the next player's turn is drawn, which is the worst moment.
    screen.get_by_role("button", name="End turn").evaluate(
        """(end) => {
            const tapAgain = (_, observer) => { observer.disconnect(); setTimeout(() => end.click(), 50); };
            new MutationObserver(tapAgain)
                .observe(document.querySelector(".status"), { subtree: true, characterData: true });
            end.click();
        }"""
    )
    expect(screen.locator(".log")).to_have_text("Aki passed.")
    press(screen, "Buy a spell")
    assert game.view()["turn"] == 1


def test_long_names_and_a_vote_fit_the_smallest_phone(devices, server):
    game = server.host({**wizard_header(), "players": ["W" * 60, "ま" * 60]}, seats=[1])
    phone = devices.join(game.code, "W" * 60)
    phone.set_viewport_size({"width": 320, "height": 568})
    phone.get_by_text("More").click()
    game.play(act(1, "vote", choice="draw"))
    expect(phone.get_by_role("button", name="agrees")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 320


def test_an_action_whose_answer_is_lost_is_not_done_twice(devices, server):
    game = server.host(wizard_header(), seats=[0])
    phone = devices.join(game.code, "Bo")
    game.play(act(0, "end"))

    def lose_the_answer(route):
        route.fetch(url=f"http://127.0.0.1:{server.port}/api/games/{game.id}/presses")
        route.abort()

    phone.route("**/presses", lose_the_answer, times=1)
    with phone.expect_response("**/presses"):
        press(phone, "End turn")
    assert (game.view()["round"], game.view()["turn"]) == (2, 1)


def test_each_device_has_its_own_language_for_rulings_too(devices, server):
    game = server.host(wizard_header(), seats=[1])
    phone = devices.open(f"/join/{game.code}", locale="ja-JP")
    press(phone, "Aki")
    tap(phone, "e3", "cross")
    expect(phone.locator("#toast")).to_contain_text("Akiの道はe3まで来ていません。")
    expect(phone.locator("html")).to_have_attribute("lang", "ja")
    phone.locator("#toast").click()
    press(phone, "English")
    expect(phone.locator(".status")).to_have_text("Round 1, your turn.")
