import pytest
from playwright.sync_api import expect

from tests.support.browser import losing_the_answer, press
from tests.support.games import act, auction_header, wizard_header
from tests.support.hosting import running

# A browser under test never hides a tab by itself.
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
# As Chrome and Safari do when cookies are blocked.
BLOCK_STORAGE = """
    for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
"""
# The first stream goes quiet after its first view, and never ends.
DEADEN_THE_FIRST_STREAM = """
    const real = fetch;
    let first = true;
    fetch = async (path, options) => {
        const response = await real(path, options);
        if (!path.endsWith("/events") || !first) return response;
        first = false;
        let chunks = 0;
        const transform = (chunk, onward) => chunks++ || onward.enqueue(chunk);
        return new Response(response.body.pipeThrough(new TransformStream({ transform })));
    };
"""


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
        phone.get_by_role("link", name="Go back in as Bo").click()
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


def test_an_action_whose_answer_is_lost_is_not_done_twice(devices, server):
    game = server.host(wizard_header(), seats=[0])
    phone = devices.join(game.code, "Bo")
    game.play(act(0, "end"))
    phone.route("**/presses", losing_the_answer, times=1)
    with phone.expect_event("requestfailed"):
        press(phone, "End turn")
    expect(phone.locator(".status")).to_have_text("Round 2, your turn.")
    phone.wait_for_timeout(1000)  # longer than the page waits before it sends again
    assert (game.view()["round"], game.view()["turn"]) == (2, 1)


@pytest.mark.parametrize("cure", ["missed heartbeats", "a return to the page"])
def test_a_dead_stream_that_looks_open_is_replaced(devices, server, cure):
    game = server.host(wizard_header())
    phone = devices.open()
    phone.add_init_script(DEADEN_THE_FIRST_STREAM)
    phone.clock.install()
    phone.clock.pause_at(2**33)
    devices.seat(phone, game, 1)
    game.play(act(0, "end"))
    expect(phone.locator(".status")).to_have_text("Round 1, Aki's turn.")
    if cure == "missed heartbeats":
        phone.clock.run_for(4000)
        expect(phone.get_by_text("Out of touch")).to_be_visible()
        phone.clock.resume()
    else:
        phone.evaluate(SET_HIDDEN, False)
    expect(phone.locator(".status")).to_have_text("Round 1, your turn.")


def test_a_stream_is_tried_again_after_a_5xx(devices, server):
    game = server.host(wizard_header())
    phone = devices.open()
    phone.route("**/events", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    devices.seat(phone, game, 0)
    expect(phone.locator(".status")).to_have_text("Round 1, your turn.")
    assert ["502" in error for error in devices.errors] == [True]
    devices.errors.clear()


def test_hidden_tabs_let_go_of_their_streams_so_that_a_seventh_loads(devices, server):
    game = server.host(wizard_header())
    tabs = [devices.phone(game, 0)]
    for _ in range(6):
        tabs[-1].evaluate(SET_HIDDEN, True)
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(tabs[0].url)
        expect(tabs[-1].locator(".status")).to_be_visible()
    press(tabs[-1], "End turn")
    tabs[0].evaluate(SET_HIDDEN, False)
    expect(tabs[0].locator(".status")).to_have_text("Round 1, Bo's turn.")


def test_a_seat_whose_answer_is_lost_is_still_had(devices, server):
    game = server.host(wizard_header(), seats=[0])
    phone = devices.open(f"/join/{game.code}")
    phone.route("**/seats", losing_the_answer, times=1)
    press(phone, "Bo")
    expect(phone.locator(".bar b")).to_have_text("Bo")


def ask_for(page, player):
    press(page, f"{player} (taken)")
    press(page, "Ask the table")


def test_a_seat_moves_with_everyones_consent_unless_the_old_phone_objects(devices, server):
    game = server.host(auction_header())
    old, bo, screen = devices.phone(game, 0), devices.phone(game, 1), devices.table_screen(game)
    new = devices.open(f"/join/{game.code}")

    def ask():
        ask_for(new, "Aki")
        press(bo, "Bo agrees")
        expect(new.get_by_text("Waiting for Aki, ちひろ.")).to_be_visible()

    ask()
    press(old, "Keep my seat here")
    expect(new.locator("#toast")).to_contain_text("The table said no")
    new.locator("#toast").click()
    ask()
    new.reload()
    expect(screen.get_by_role("button", name="Agree for")).to_have_text(
        ["Agree for ちひろ, whose device is away"]
    )
    screen.get_by_role("button", name="Agree for").click()
    press(old, "Let it go")
    expect(new.locator(".status")).to_contain_text("You deal")
    expect(old.get_by_text("Your seat has moved to another device")).to_be_visible()
    for page in (new, bo, screen):
        expect(page.get_by_text("Aki's seat has moved to another device.")).to_be_visible()
    assert game.get(0).status_code == 401
    old.reload()
    old.get_by_role("link", name="Join again").click()
    expect(old.get_by_role("button", name="Aki (taken)")).to_be_visible()


def test_after_the_address_has_changed_a_seat_comes_back_and_the_host_can_abandon(devices, server):
    game = server.host(wizard_header(mode="dealt"))
    screen, phone = devices.table_screen(game), devices.open(f"/join/{game.code}")
    ask_for(phone, "Aki")
    press(phone, "Withdraw the request")
    expect(screen.get_by_text("Another device asks")).to_have_count(0)
    ask_for(phone, "Bo")
    press(screen, "Agree for Aki, whose device is away")
    for page in (screen, phone):
        expect(page.get_by_text("The seat moves within 20 seconds")).to_be_visible()
    expect(phone.locator(".bar b")).to_have_text("Bo")
    screen.get_by_text("More", exact=True).click()
    screen.get_by_text("Abandon the game").click()
    press(screen, "Abandon it for good")
    for page in (screen, phone):
        expect(page.locator(".status")).to_have_text("The host abandoned the game.")


def test_a_player_at_the_dispute_desk_is_told_that_a_seat_is_asked_for(devices, server):
    game = server.host(wizard_header(mode="dealt"))
    phone = devices.phone(game, 0)
    phone.goto(f"/desk/{game.id}/0")
    game.ask_to_move(0)
    phone.get_by_role("link", name="The table is being asked to move Aki's seat").click()
    press(phone, "Keep my seat here")
    expect(phone.get_by_text("Another device asks")).to_have_count(0)


def test_a_browser_that_blocks_storage_plays(devices, server):
    game = server.host(wizard_header(), seats=[1])
    phone = devices.open()
    phone.add_init_script(BLOCK_STORAGE)
    phone.goto("/")
    phone.get_by_label("Game code").fill(game.code)
    press(phone, "Join")
    press(phone, "Aki")
    expect(phone.locator(".bar b")).to_have_text("Aki")
    phone.reload()
    press(phone, "End turn")
    expect(phone.locator(".status")).to_have_text("Round 1, Bo's turn.")
