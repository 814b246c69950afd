from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import caught_up, press, tap
from tests.support.games import NAMES, ROAD, act, play, with_spells, wizard_header
from tests.support.mistakes import KINDS, mistake, standing_of
from tests.support.motions import carry, send


def enter_correction(page, game):
    """Taps in how the game differs from the one with the right entry."""
    press(page, "Correct the game")
    cards, retrieved = game.cards, game.retrieved

    def retrieve(face):
        page.locator(f"[data-discard={face}]").first.get_by_role("button").nth(game.seat).click()

    for face in [it for it in retrieved if page.locator(f"[data-discard={it}]").count()]:
        retrieve(face)
        retrieved.remove(face)
    for square, card in cards.items():
        tap(
            page,
            square,
            *([card.face.name, card.roads, "-".join(card.sheets) or "bare"] if card else ["none"]),
        )
        if card and "mimic" in card.marks and not card.sealed:
            tap(page, "paid" if card.chest_opened else "unpaid")
    for face in retrieved:
        retrieve(face)
    for change in game.spell_changes:
        if change["was"] in ("bought", "not-cast"):
            press(page, f"Give {NAMES[game.seat]} a spell")
            tap(page, change["spell"])
        else:
            page.locator(f"[data-held-spell='{game.seat} {change['spell']}']").first.click()
        tap(page, change["was"])
    enter_numbers_and_facts(page, game.right.state)


def enter_numbers_and_facts(page, right):
    panel = page.locator(".correction")
    if panel.locator("details:not([open])").count():
        panel.locator("summary").click()

    def step_to(wanted, shown, fewer, more):
        by = wanted - int(panel.locator(".stepper", has=page.get_by_label(more)).locator(shown).inner_text())
        for _ in range(abs(by)):
            press(page, more if by > 0 else fewer)

    turn, on_turn = right.turn, right.player.name
    facts = {
        f"{on_turn} has bought in this turn": turn.bought,
        f"{on_turn} has cast in this turn": turn.cast,
        f"{on_turn} may lay two cards in this turn": turn.placements_allowed > 1,
        "Ban holds for this round": right.banned,
    }
    for it in right.players:
        step_to(it.mana, ".mana", f"Less mana for {it.name}", f"More mana for {it.name}")
        step_to(it.laid, "b", f"Fewer cards laid by {it.name}", f"More cards laid by {it.name}")
        facts |= {f"{it.name} is boosted": it.boosted, f"{it.name} has declared": it.declared}
    for label, holds in facts.items():
        panel.get_by_label(label).set_checked(holds)


def check_correcting(page, devices, game):
    hosted = devices.server.host(game.header)
    send(hosted, *game.lines)
    devices.seat(page, hosted, game.seat)
    enter_correction(page, game)
    with page.expect_response("**/motions") as sent:
        press(page, "Propose")
    assert sent.value.status == 200, sent.value.text()
    others = (act(seat, "consent", agree=True) for seat in range(len(game.wrong.votes)) if seat != game.seat)
    corrected = play(game.wrong, sent.value.request.post_data_json, *others)
    assert standing_of(corrected.state) == standing_of(game.right.state)


@pytest.mark.parametrize(
    ("mode", "entered", "meant"),
    [
        ("printed", "buy", "buy"),
        ("printed", "chest", "nothing"),
        ("printed", "boost", "ban"),
        ("printed", "declare", "double"),
        ("dealt", "place", "place"),
        ("dealt", "remove", "buy"),
    ],
)
def test_the_page_corrects_a_wrong_entry_to_the_state_that_the_right_one_gives(devices, mode, entered, meant):
    check_correcting(devices.open(), devices, mistake(1, entered, meant, mode=mode))


@pytest.mark.long
@pytest.mark.parametrize("mode", ["printed", "dealt"])
def test_the_page_corrects_every_kind_of_wrong_entry(devices, mode):
    page = devices.open()
    for kind in KINDS:
        print(kind, seed := Random().randrange(2**32))
        game = mistake(seed, kind, mode=mode)
        if standing_of(game.wrong.state) != standing_of(game.right.state) or game.spell_changes:
            check_correcting(page, devices, game)


def test_a_correction_outlasts_play_changes_only_what_was_edited_and_offers_the_stars(devices, server):
    game = server.host(wizard_header(table_screen=True))
    carry(game, act(0, "correct", mana=[0, 4], cards={"b1": {"roads": "EW"}}))
    screen = devices.table_screen(game)
    press(screen, "Correct the game")
    tap(screen, "b1", "straight-star-star", "EW", "bare")
    expect(screen.locator(".correction")).to_contain_text("pay 2 more mana")
    press(screen, "Aki +2")
    screen.keyboard.press("Space")
    expect(screen.locator("#toast")).to_contain_text("Finish or cancel")
    screen.locator("#toast").click()
    send(game, act(0, "end"), act(1, "buy", spell="boost"), act(1, "cast", spell="boost"), act(1, "end"))
    send(game, act(1, "buy", spell="ban"))
    caught_up([screen], game.view()["version"])
    press(screen, "Propose")
    expect(screen.locator(".banners p")).to_have_text(
        "Bo proposes: The table corrects the game. Now on b1: straight (star, star), roads east, west. "
        "Aki's mana went from 1 to 3."
    )
    press(screen, "Aki agrees")
    expect(screen.locator(".banners")).to_be_empty()
    view = game.view()
    assert (view["mana"], view["players"][1]["spells"], view["players"][1]["boosted"]) == (
        [3, 0],
        ["ban"],
        True,
    )
    expect(screen.get_by_role("button", name="Correct the game")).to_be_visible()


def test_a_correction_is_taken_up_again_after_a_bid(devices, server):
    game = server.host(with_spells())
    bo = devices.phone(game, 1)
    press(bo, "Correct the game")
    tap(bo, "c3", "cross", "NESW", "bare")
    send(game, act(0, "end"), act(1, "end"))
    bo.locator("[data-amount='0']").click()
    bo.locator("[data-answer=bid]").click()
    expect(bo.locator(".log")).to_contain_text("bids 0")
    send(game, act(0, "bid", mana=0))
    press(bo, "Go on correcting")
    press(bo, "Propose")
    expect(bo.locator(".banners")).to_contain_text("Now on c3")


def test_a_redraw_is_confirmed_and_is_asked_about_again_after_a_last_call(devices, server):
    game = server.host(wizard_header())
    carry(game, act(0, "correct", cards=ROAD))
    send(game, act(0, "declare"), act(0, "end"))
    bo, version = devices.phone(game, 1), game.view()["version"]
    press(bo, "Redraw")
    expect(bo.locator(".picker")).to_contain_text("You discard all your cards")
    assert game.view()["version"] == version
    press(bo, "Discard and redraw")
    expect(bo.locator(".picker")).to_contain_text("Not redrawn yet")
    press(bo, "Redraw, and judge the round")
    expect(bo.locator(".status")).to_have_text("Aki won.")
    expect(bo.locator(".log")).to_contain_text("Bo redrew.")


def test_the_tables_ruling_leads_and_its_length_starts_at_the_roads(devices, server):
    game = server.host(wizard_header())
    carry(game, act(0, "correct", cards=ROAD))
    send(game, act(0, "declare"))
    carry(game, act(1, "correct", cards={"d2": None}))
    send(game, act(0, "end"), act(1, "end"))
    aki = devices.phone(game, 0)
    press(aki, "Overrule")
    expect(aki.locator(".stepper b")).to_have_text("5")
    press(aki, "Propose")
    expect(aki.locator(".banners")).to_contain_text("proposes")
    send(game, act(1, "consent", agree=True))
    expect(aki.locator(".status")).to_have_text("Aki won.")
    expect(aki.locator(".ruling > :first-child")).to_contain_text("Aki's declaration stands, with 5 cards.")
    aki.get_by_role("link", name="Show why").click()
    expect(aki.locator("h1")).to_contain_text(
        "The table overruled the referee: Aki's declaration stands, with 5 cards."
    )
