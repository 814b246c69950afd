"""The table screen says each thing once, while it is true, and never a secret."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import TELEVISION, caught_up, press
from tests.support.games import ROAD, act, auction_header, bids, place, sunk_auctions, wizard_header
from tests.support.motions import carry
from tests.support.speech import VOICES, heard, voice, with_voices
from tests.support.twins import KINDS, find_twins

NARRATE = """async (view) => (await import("/static/games/wizard/narration.js")).narrate(view)
    .map(({ text, afterMs }) => (afterMs ? `later: ${text}` : text))"""


def open_screen(devices, voices=VOICES, on=True, **options):
    page = with_voices(devices.open(kind=TELEVISION, **options), voices)
    if on:
        page.add_init_script("localStorage.speech ??= 'on'")
    page.add_init_script(f"localStorage['host-key'] = '{devices.server.host_key}'")
    return page


def show(page, game, touch=True):
    page.goto(f"/table/{game.id}")
    caught_up([page], game.view()["version"])
    if touch:
        page.locator("h1").click()
    return page


def test_it_says_whose_turn_a_goal_the_last_call_and_the_winner(devices, server):
    game = server.host(wizard_header())
    carry(game, act(0, "correct", cards=ROAD))
    page = show(open_screen(devices), game)
    assert heard(page, game) == []
    game.play(act(0, "declare"))
    assert heard(page, game) == ["Goal! Aki has reached the castle."]
    game.play(place(0, "a2", "NS"), act(0, "end"))
    assert heard(page, game) == ["Bo's turn."]
    expect(page.locator("#announcer")).to_have_text("Aki laid a plain straight on a2.")
    game.post(1, "/presses", act(1, "end"))
    assert heard(page, game) == [
        "Last call! Anyone who can reach the castle should declare now. Then Bo ends the round."
    ]
    game.post(1, "/presses", act(1, "end"))
    assert heard(page, game) == ["Aki won."]


def test_nothing_stale_is_said_and_nothing_twice(devices, server):
    game = server.host(wizard_header(3))
    carry(game, act(0, "correct", cards=ROAD))
    page = show(open_screen(devices), game)
    for seat in (0, 1, 2, 1):
        game.play(act(seat, "end"))
        assert heard(page, game, ms=300) == []
    assert heard(page, game) == ["ちひろ's turn."]

    with page.expect_response("**/events"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    game.play(act(0, "vote", choice="draw"))
    assert heard(page, game) == []
    assert heard(show(page, game)) == []

    page.evaluate("speechSynthesis.holding = true")
    game.play(act(0, "declare"), act(2, "end"))
    assert heard(page, game) == ["Goal! Aki has reached the castle."]
    game.play(act(0, "end"))  # "Aki's turn" is still unsaid
    assert heard(page, game) == ["(cut)", "Aki won."]


def test_a_sentence_whose_end_is_never_reported_holds_up_no_other(devices):
    page = open_screen(devices)
    page.goto("/static/speech/speaker.js")  # any page of the site will do
    page.evaluate("""async () => {
        const { Speaker } = await import("/static/speech/speaker.js");
        speechSynthesis.holding = true;
        const remarks = [{ text: "Late", afterMs: 9000 }, { text: "<b>" }, { text: "Next" }];
        new Speaker(() => speechSynthesis.voices[0]).update(remarks, true);
    }""")
    assert heard(page, ms=5000) == [" b ", "(cut)", "Next"]
    assert heard(page, ms=4500) == ["(cut)", "Late"]


def test_the_word_that_there_is_no_voice_leaves_room_for_the_board_on_a_phone(devices, server):
    page = show(open_screen(devices, [], locale="ja"), server.host(wizard_header()), touch=False)
    page.set_viewport_size({"width": 375, "height": 667})
    expect(page.locator(".speech")).to_contain_text("日本語音声がありません")
    assert page.locator(".speech").bounding_box()["height"] < 80


def test_it_waits_for_a_touch_and_for_a_voice_of_the_devices_own(devices, server):
    game = server.host(wizard_header())
    page = show(open_screen(devices, [voice("Cloud", "en-US", local=False), VOICES[1]]), game, touch=False)
    game.play(act(0, "end"))
    assert heard(page, game) == []
    expect(page.locator(".speech")).to_contain_text("no offline English voice")
    expect(page.locator("#announcer")).to_contain_text("Bo's turn")
    late = [
        voice("com.apple.eloquence.Eddy", "en-US", default=True),
        voice("Ann", "en-GB"),
        voice("Bea", "en"),
    ]
    page.evaluate("(late) => speechSynthesis.voices.push(...late)", late)
    page.evaluate("speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    expect(page.locator(".speech")).to_contain_text("Click or tap anywhere")
    assert heard(page) == []
    page.get_by_text("More", exact=True).click()
    assert (heard(page), page.evaluate("speechSynthesis.current.voice.name")) == (["Bo's turn."], "Ann")
    page.get_by_label("Voice").select_option("Bea")
    assert (heard(page), page.evaluate("speechSynthesis.current.voice.name")) == (["Bo's turn."], "Bea")


def test_the_switch_is_on_for_sensors_until_it_is_used_and_is_then_remembered(devices, server):
    tapped, followed = server.host(wizard_header()), server.host(wizard_header(sensors=True))
    page = open_screen(devices, on=False, locale="ja")
    switch = page.get_by_role("switch")
    show(page, followed)
    expect(switch).to_be_checked()
    show(page, tapped, touch=False)
    expect(switch).not_to_be_checked()
    switch.check()
    assert heard(page) == ["第1ラウンド。Akiからです。"]
    switch.uncheck()
    tapped.play(act(0, "end"))
    assert heard(page, tapped) == []
    show(page, followed)
    expect(switch).not_to_be_checked()


def notice(key, square=None, choices=None, **params):
    params = {"square": square, **params}
    return {"key": f"notice.{key}", "square": square, "params": params, "choices": choices}


@pytest.mark.parametrize(
    ("language", "refusal"),
    [
        ("en", "A2 is refused. There is already a card on A2."),
        ("ja", "エーの2は認められません。エーの2にはすでにカードがあります。"),
    ],
)
def test_a_refusal_is_said_with_its_reason_and_its_squares_spelt(devices, server, language, refusal):
    why = {"key": "wizard.space-taken", "params": {"square": "a2"}}
    notices = [notice("refused", "a2", rule="W5", why=why), notice("take-off", "a2")]
    view = {**server.host(wizard_header()).view(), "notices": notices}
    assert devices.open("/", locale=language).evaluate(NARRATE, view) == [refusal]


def test_with_sensors_it_names_the_next_player_and_asks_only_what_play_waits_on(devices, server):
    game, page = server.host(wizard_header()), devices.open("/")

    def said(*notices):
        return page.evaluate(NARRATE, {**game.view(), "sensors": True, "notices": notices})

    choices = [{"choice": "1", "label": [], "cards": []}]
    assert said(notice("which", choices=choices)) == ["What was played? Please answer on a screen."]
    assert said(notice("check", choices=choices), notice("unseen", "b1"))[:-1] == []
    assert said(notice("take-off", "b1", choices))[:-1] == [
        "later: The board and the game differ. Please look at a screen."
    ]
    whole_board = {**notice("as-it-lies"), "board": dict.fromkeys(("b1", "c1", "d1", "e1", "f1"))}
    assert said(notice("refused", "b1"), whole_board) == [
        "later: The board and the game differ. Please look at a screen."
    ]
    game.play(place(0, "a2", "NS"))
    assert said() == ["Bo's turn."]
    game.play(act(0, "end"), place(1, "f7", "EW"))
    assert said() == ["Round 2. Bo leads."]
    carry(game, act(0, "correct", players=[{"seat": 0, "declared": True}]))
    assert said()[-1] == "Bo, press End turn when you are done."


def test_an_auction_is_called_and_its_winner_named_only_when_the_reveal_does(devices, server):
    game = server.host(auction_header())
    page = show(open_screen(devices), game)
    game.play(*bids((0, 4)))
    assert heard(page, game) == ["Aki bids 4. Everyone else, bid now."]
    game.play(*bids((2, 9)))
    assert heard(page, game) == []
    game.play(*bids((1, 15)))
    assert heard(page, game) == ["Bo won treasure 1 with 15.", "Bo deals, and bids first."]

    game = server.host(auction_header(("text", "seventeen", "usurp")))
    *early, last = sunk_auctions()
    game.play(*early)
    show(page, game)
    game.play(last)
    view = game.view()
    winner = view["auctions"][0]["winner"]
    assert heard(page, game) == [f"{view['names'][winner]} got 22 for {view['auctions'][0]['bids'][winner]}."]
    press(page, "Skip to the result")
    assert heard(page) == [page.locator(".status").inner_text()]


def all_that_is_said(page, server, header, *actions):
    game = server.host(header)
    show(page, game)
    return [game.play(action) or heard(page, game) for action in actions]


@pytest.mark.parametrize(
    "kind",
    [pytest.param(it, marks=() if it == "sealed bids" else pytest.mark.long) for it in KINDS],
)
def test_twin_games_sound_the_same(devices, server, kind):
    chance, page = Random(0), open_screen(devices)
    twins = iter(lambda: find_twins(kind, chance, public=True), None)
    records = next(it.records for it in twins if 5 < len(it.records[0]) < 10)
    first, second = (all_that_is_said(page, server, *record) for record in records)
    assert any(first)
    assert first == second


def test_a_table_screen_that_is_passed_round_as_the_shared_device_says_nothing(devices, server):
    game = server.host(auction_header(lobby=True), seats=[1, 2])
    game.arrange({"was": 0, "no_phone": True}, {"was": 1}, {"was": 2})
    page = open_screen(devices)
    page.goto(f"/join/{game.code}")
    press(page, "Make this the shared device for Aki")
    expect(page.locator(".cover")).to_be_visible()
    game.post(None, "/start", {})
    assert heard(page, game) == []
    press(page, "I am Aki")
    expect(page.locator(".amounts")).to_be_visible()
    assert heard(page) == []
    page.locator(".peek").press("Space")
    assert heard(page) == []
    expect(page.get_by_role("switch")).to_have_count(0)
