import json
import time
from random import Random

from playwright.sync_api import expect

from companion import api
from tests.support.browser import caught_up, press, version
from tests.support.games import NAMES, TREASURES, act, auction_header, bids

BID = "[data-answer=bid]"


def choose_a_card(phone, chance):
    card = chance.choice(phone.locator("[data-power]:enabled").all())
    card.tap()
    return int(card.text_content())


def test_four_phones_play_to_the_end_and_bids_at_the_same_moment_all_count(devices):
    screen, chance = devices.table_screen(), Random(1)
    screen.get_by_label("Fram R'lyeh").check()
    for number, name in enumerate(NAMES[:4], 1):
        screen.get_by_label(f"Player {number}").fill(name)
    press(screen, "Start the game")
    code = screen.locator("p.code").text_content()
    phones = [devices.join(code, name) for name in NAMES[:4]]
    changes, sent = 4, []
    caught_up([screen, *phones], changes)

    while not screen.locator(".status.over").count():
        asked = [(seat, phone) for seat, phone in enumerate(phones) if phone.locator(".status.yours").count()]
        if asked[0][1].locator("[data-answer=keep]").count():
            asked[0][1].locator("[data-answer=keep]").tap()
        else:
            sent += [(seat, choose_a_card(phone, chance)) for seat, phone in asked]
            moment = time.time() * 1000 + 150
            for _, phone in asked:
                phone.locator(BID).evaluate(
                    "(bid, at) => { setTimeout(() => bid.click(), at - Date.now()) }", moment
                )
        changes += len(asked)
        caught_up([screen, *phones], changes)

    with screen.expect_download() as download:
        press(screen, "Save the record")
    record = [json.loads(line) for line in download.value.path().read_text(encoding="utf-8").splitlines()]
    assert len(sent) == 48
    assert sorted((line["seat"], line["power"]) for line in record if "power" in line) == sorted(sent)
    summary = api.replay(record)
    for page in (screen, *phones):
        expect(page.locator(".status")).to_contain_text(NAMES[summary["winners"][0]])
        expect(page.locator(".score b")).to_have_text([str(score) for score in summary["scores"]])


def test_every_trump_is_played_from_a_phone_while_the_table_screen_keeps_its_secrets(devices, server):
    game = server.host(auction_header(("text", "usurp", "rebid", "refuse", "seventeen")), seats=[0])
    screen = devices.table_screen(game)
    usurper, rebidder, refuser, gambler = (devices.join(game.code, name) for name in NAMES[1:])

    def bid(phone, power):
        phone.locator(f"[data-power='{power}']").tap()
        phone.locator(BID).tap()
        expect(phone.locator(BID, has_text=f" {power}")).to_have_count(0)

    press(usurper, "Usurp")
    expect(usurper.locator(".treasure .value").first).to_have_text("22")
    for phone, power in ((usurper, 4), (rebidder, 5), (refuser, 15), (gambler, 6)):
        bid(phone, power)
    expect(screen.locator(".bid")).to_have_text(["", "4", "✓", "✓", "✓"])
    expect(screen.locator(".treasure .value")).to_have_text(["?", "?", "9"])
    expect(screen.locator(".score")).to_have_count(0)
    game.play(act(0, "bid", power=7))
    bid(rebidder, 12)
    press(refuser, "Refuse")
    expect(
        screen.get_by_text("Bo usurped. ちひろ rebid. Dóra refused. ちひろ won treasure 1 with 12.")
    ).to_be_visible()
    bid(rebidder, 5)
    bid(gambler, 17)
    expect(gambler.get_by_text("Seventeen (used)")).to_be_visible()
    caught_up([screen], version(gambler))
    expect(screen.get_by_text("Seventeen (used)")).to_have_count(0)


def test_printed_treasures_are_entered_corrected_and_confirmed(devices, server):
    game = server.host(auction_header(mode="printed"), seats=[0, 1])
    phone = devices.join(game.code, NAMES[2])
    game.keys[2] = phone.evaluate(f"localStorage['seat:{game.id}:2']")
    game.play(*(bid for power in range(4, 16) for bid in bids((0, power), (1, power), (2, power))))
    game.play(
        *(
            act(0, "enter", auction=n, tier=tier, value=value)
            for n, (tier, value) in enumerate(TREASURES[:11], 1)
        )
    )
    for treasure, said in (
        ("deep-22", "The deep 22 appears too often"),
        ("middle-9", "These match the cards"),
    ):
        phone.locator("[data-entry='12']").tap()
        phone.locator(f"[data-treasure={treasure}]").tap()
        expect(phone.get_by_text(said)).to_be_visible()
    game.play(act(0, "confirm"), act(1, "confirm"))
    press(phone, "These match the cards")
    expect(phone.locator(".status")).to_have_text("Aki won.")
