import pytest
from playwright.sync_api import expect

from tests.support.browser import TELEVISION, drag, press


@pytest.fixture
def subcommand():
    return "demo"


def test_a_visitor_drags_and_turns_cards_and_the_companion_reacts(devices):
    page = devices.open("/demo", TELEVISION)
    notices = page.locator(".notices")
    drag(page, "[data-face=straight-star]", "[data-space=b1]")
    expect(notices).to_contain_text("b1 is refused (W5)")
    page.locator("[data-space=b1]").click()
    expect(page.locator(".log")).to_have_text("Aki laid a straight (star) on b1.")
    drag(page, "[data-space=b1]", "[data-space=c5]")
    expect(notices).to_contain_text("c5 is refused (W5)")
    drag(page, "[data-space=c5]", "[data-space=b1]")
    expect(notices).to_be_empty()
    drag(page, "[data-face=tee]", "[data-space=b1]")
    expect(notices).to_contain_text("There are two cards on b1.")
    drag(page, "[data-space=b1]", ".caption")
    expect(notices).to_be_empty()


def test_a_sheet_is_a_spell_and_one_tap_says_that_it_was_bought(devices):
    page = devices.open("/demo", TELEVISION)
    drag(page, "[data-face=cross-magic-star-star]", "[data-space=b1]")
    expect(page.locator(".log")).to_contain_text("Aki laid")
    drag(page, "[data-sheet=thorn]", "[data-space=b1]")
    expect(page.locator(".notices")).to_contain_text("Did Aki buy and cast?")
    press(page, "Aki bought Thorn. Aki cast Thorn on b1.")
    expect(page.locator(".log")).to_contain_text("Aki cast Thorn on b1.")
    press(page, "End turn")
    expect(page.locator(".status")).to_contain_text("Bo's turn")
    drag(page, "[data-space=b1]", ".caption")
    expect(page.locator(".notices")).to_contain_text("The card on b1 should lie under: thorn")
    page.get_by_role("link", name="Does Aki's road reach the castle?").click()
    expect(page.get_by_text("On what grounds")).to_be_visible()


@pytest.mark.long
def test_the_example_game_plays_to_its_end(devices):
    page = devices.open("/demo", TELEVISION)
    press(page, "Play an example game")
    for said in ("so it is refused", "Aki reaches the castle", "the dragon on d6", "The dragon has spoilt"):
        expect(page.locator(".caption")).to_contain_text(said)
    expect(page.locator(".status")).to_have_text("Bo won.")
    press(page, "New game")
    expect(page.locator(".status")).to_have_text("Round 1, Aki's turn.")


def test_another_site_cannot_reach_the_table(server):
    assert (
        server.request("POST", "/demo/table", '{"do": "example"}', {"Content-Type": "text/plain"}).status_code
        == 415
    )
    assert server.post("/demo/table", json={"do": "lift", "at": "b1"}).status_code == 409
