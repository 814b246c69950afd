"""A page and its game, when the link between them or the browser misbehaves."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support import PROJECT
from tests.support.browser import caught_up, losing_the_answer, press
from tests.support.games import act, auction_header, bids, wizard_header
from tests.support.hosting import running

COVERED_BY_THE_TOAST = """() => {
    const box = toast.getBoundingClientRect();
    const isUnder = ({ left, top, right, bottom }) =>
        left < box.right && right > box.left && top < box.bottom && bottom > box.top;
    return [...document.querySelectorAll("button:not(details button)")]
        .filter((it) => isUnder(it.getBoundingClientRect())).map((it) => it.textContent);
}"""
# As webkit.org/b/242740: a second import of a module that awaits comes back before the module has run.
IMPORT_AS_SAFARI_DOES = """
let importing = false;
async function importAsSafari(path) {
    if (importing) return { get pages() { throw new ReferenceError("uninitialized"); } };
    importing = true;
    return import(path).finally(() => { importing = false; });
}
"""
TRANSLATABLE_TEXT = """() => [...document.querySelectorAll("body *")].filter((it) => it.translate)
    .flatMap((it) => [...it.childNodes].map((node) => node.data ?? "")).join("|")"""
BLOCK_STORAGE = """
    for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


def test_a_phone_goes_back_with_a_restored_game_and_sends_nothing_meanwhile(
    devices, server, tmp_path_factory, tmp_path
):
    game = server.host(wizard_header())
    earlier = shutil.copytree(tmp_path, tmp_path_factory.mktemp("earlier") / "data")
    for _ in range(12):
        game.play(act(game.view()["turn"], "end"))
    phone, sent = devices.phone(game, 0), []
    phone.on("request", lambda request: request.method == "POST" and sent.append(request.headers))
    expect(phone.locator(".status")).to_have_text("Round 7, your turn.")
    server.process.kill()
    expect(phone.get_by_text("Out of touch")).to_be_visible()
    press(phone, "End turn")
    expect(phone.locator("#toast")).to_contain_text("Nothing was sent")
    with running("serve", earlier, server.port):
        expect(phone.locator(".status")).to_have_text("Round 1, your turn.")
        seen = game.view()["version"]
        press(phone, "End turn")
        expect(phone.locator(".status")).to_have_text("Round 1, Bo's turn.")
    assert [headers["seen-version"] for headers in sent] == [str(seen)]


def bid_over_a_bad_link(devices, server, link):
    game = server.host(auction_header())
    game.play(*bids((0, 4)))
    phone = devices.phone(game, 1)
    phone.set_viewport_size({"width": 375, "height": 553})
    phone.route("**/actions", link)
    phone.locator("[data-amount='9']").tap()
    phone.locator("[data-answer=bid]").tap()
    return game, phone


def test_a_bid_whose_answer_is_lost_is_no_failure_once_the_stream_shows_it(devices, server):
    game, phone = bid_over_a_bad_link(devices, server, losing_the_answer)
    expect(phone.locator(".bid.sealed")).to_have_count(1)
    phone.wait_for_timeout(3500)  # past the last retry that there could be
    expect(phone.locator("#toast")).to_be_empty()
    assert game.view(1)["auctions"][0]["bids"] == [4, 9, None]


def test_a_bid_that_never_arrives_is_a_failure_and_the_toast_covers_no_button(devices, server):
    _, phone = bid_over_a_bad_link(devices, server, lambda route: route.abort())
    expect(phone.locator("#toast")).to_contain_text("try again")
    assert phone.evaluate(COVERED_BY_THE_TOAST) == []
    phone.evaluate("scrollTo(0, 200)")
    phone.wait_for_function(f"() => toast.textContent && !({COVERED_BY_THE_TOAST})().length")


def test_a_view_that_arrives_while_the_games_pages_load_is_shown(devices, server):
    game, phone, held = server.host(wizard_header()), devices.open(), []
    source = (PROJECT / "companion/web/static/lib/games.js").read_text(encoding="utf-8")
    source = source.replace("=> import(", "=> importAsSafari(") + IMPORT_AS_SAFARI_DOES
    phone.route("**/lib/games.js", lambda route: route.fulfill(body=source, content_type="text/javascript"))
    phone.route("**/wizard/pages.js", lambda route: held.append(route))
    phone.add_init_script(f"localStorage['seat:{game.id}:1'] = '{game.keys[1]}'")
    with phone.expect_request("**/wizard/pages.js"):
        phone.goto(f"/play/{game.id}/1", wait_until="commit")
    game.play(act(0, "end"))
    phone.wait_for_timeout(300)  # for the second view to be read
    held[0].continue_()
    expect(phone.locator(".status")).to_have_text("Round 1, your turn.")


def test_a_browser_that_keeps_nothing_says_so_once(devices, server):
    game, phone = server.host(auction_header(), seats=[0, 1]), devices.open()
    phone.add_init_script(BLOCK_STORAGE)
    phone.goto(f"/join/{game.code}")
    press(phone, "ちひろ")
    expect(phone.get_by_text("This browser keeps nothing")).to_have_count(1)
    expect(devices.phone(game, 0).get_by_text("This browser keeps nothing")).to_have_count(0)


@pytest.mark.parametrize(
    ("status", "seat", "said", "leads_to"),
    [(404, 0, "no longer has this game", "/"), (401, None, "host's key", "/"), (401, 0, "seat", "/join/{}")],
)
def test_a_page_that_is_shut_out_offers_only_steps_that_can_work(
    devices, server, status, seat, said, leads_to
):
    game = server.host(auction_header())
    page = devices.table_screen(game) if seat is None else devices.phone(game, seat)
    caught_up([page], game.view()["version"])
    refusal = {"key": "http.no-game", "params": {}}
    page.route("**/events", lambda route: route.fulfill(status=status, json=refusal))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("h1.why")).to_contain_text(said)
    expect(page.locator("main a").first).to_have_attribute("href", leads_to.format(game.code))
    devices.errors[:] = [error for error in devices.errors if "404" not in error]


def test_a_lasting_draft_outlives_a_vote_and_the_auctions_end(devices, server):
    game = server.host(auction_header(mode="printed"))
    game.play(*bids((0, 15)), act(1, "vote", choice="draw"))
    phone = devices.phone(game, 0)
    phone.locator("[data-entry='1']").tap()
    press(phone, "Aki agrees")
    expect(phone.get_by_role("button", name="Aki agrees")).to_have_count(0)
    game.play(*bids((1, 4), (2, 4)))
    caught_up([phone], game.view()["version"])
    phone.locator("[data-treasure=deep-22]").tap()
    expect(phone.locator(".picker")).to_have_count(0)


def test_a_translator_is_kept_from_names_and_codes_but_not_from_their_sentences(devices, server):
    game = server.host(auction_header(players=["Rose", "Bo", "A (b)"]))
    game.play(*bids((0, 4), (1, 15), (2, 9)))
    screen = devices.table_screen(game)
    caught_up([screen], game.view()["version"])
    translatable = screen.evaluate(TRANSLATABLE_TEXT)
    assert [name for name in ("Rose", "Bo", "A (b)", game.code) if name in translatable] == []
    assert " won treasure 1 with 15." in translatable
