from playwright.sync_api import expect

from tests.support.browser import lay, press, tap
from tests.support.games import ROAD, act, wizard_header


def test_phones_take_back_allow_and_correct(devices, server):
    game = server.host(wizard_header(), seats=[])
    aki, bo = (devices.join(game.code, name) for name in ("Aki", "Bo"))
    lay(aki, "b1", "cross")
    press(aki, "Take back")
    expect(bo.locator(".log")).to_contain_text("Taken back: Aki laid")

    tap(aki, "e3", "cross")
    press(aki, "Ask the table to allow it")
    expect(bo.locator(".banners")).to_contain_text("against W5")
    press(bo, "Bo agrees")
    expect(aki.locator("[data-square=e3] img")).to_be_visible()
    press(aki, "End turn")
    expect(bo.locator(".status")).to_contain_text("your turn")
    press(aki, "Take back")
    expect(bo.locator(".banners")).to_contain_text("Aki ended their turn")
    press(bo, "No")
    expect(aki.locator(".banners")).to_be_empty()

    press(aki, "Correct the game")
    tap(aki, "e3", "tee", "NES", "thorn")
    press(aki, "Give Bo a spell")
    tap(aki, "move", "bought")
    press(aki, "Propose")
    expect(bo.locator(".banners")).to_contain_text("proposes")
    press(bo, "Bo agrees")
    expect(bo.get_by_role("button", name="Cast Move")).to_be_visible()
    assert game.view()["cards"] == {"e3": {"face": "tee", "roads": "NES", "sheets": ["thorn"]}}


def test_a_round_ends_by_keyboard_with_a_last_call_and_can_be_overruled(devices, server):
    game = server.host(wizard_header(table_screen=True))
    game.post(0, "/motions", act(0, "correct", cards=ROAD))
    game.post(1, "/motions", act(1, "consent", agree=True))
    screen = devices.table_screen(game)
    screen.evaluate("""() => {
        window.notes = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (...when) { notes++; start.apply(this, when); };
    }""")

    def key(name):
        expect(screen.locator(".keys")).to_be_visible()
        screen.wait_for_timeout(100)
        expect(screen.locator(".suspended")).to_have_count(0)
        screen.keyboard.press(name)

    key("1")
    expect(screen.get_by_text("Declared", exact=True)).to_be_visible()
    assert screen.evaluate("() => notes") == 8  # the fanfare
    key("Space")
    expect(screen.locator(".status")).to_contain_text("Bo's turn")
    key("Space")
    expect(screen.locator(".call")).to_contain_text("Last call")
    key("Space")
    expect(screen.locator(".status")).to_have_text("Aki won.")
    press(screen, "Overrule")
    press(screen, "Bo agrees")
    expect(screen.get_by_text("Round 1 is over. Bo leads the next.")).to_be_visible()
    expect(screen.locator(".dues tbody tr").first).to_have_text("Aki0+11")
    screen.get_by_role("link", name="Show why").click()
    expect(screen.locator("main").get_by_text("overruled").first).to_be_visible()
