import pytest

from companion.bots.seats import PACE_SECONDS, BotSeats, pause_after
from companion.games.wizard.bots.pacing import TO_TAKE_BACK_SECONDS
from companion.games.wizard.game import WIZARD
from tests.support.games import act, auction_header, place, wizard_header


@pytest.fixture
def bots(rooms):
    seats = BotSeats(rooms)

    def play_on(game):
        while seats.play(game.id):
            pass
        return game.view()

    return play_on


def pause(view):
    return pause_after(view, WIZARD.bots)


def with_bots(host, header, people):
    game = host(header, seats=range(people))
    lineup = [
        {"was": seat, "bot": None if seat < people else "greedy"} for seat in range(len(header["players"]))
    ]
    assert game.arrange(*lineup).json["started"]
    return game


def test_bots_play_until_a_person_is_awaited_and_no_view_holds_their_seed(host, rooms, bots):
    game = with_bots(host, auction_header(("seventeen", "text", "usurp")), people=1)
    assert bots(game)["awaited"] == [0]
    assert game.view()["bots"] == [None, "greedy", "greedy"]
    assert rooms.get(game.id).snapshot.seating.seats[1].seed not in game.get(0).text
    assert game.sit(1).status_code == 409


@pytest.mark.parametrize(
    ("header", "bot", "status"), [(wizard_header(), "greedy", 409), (auction_header(), "random", 400)]
)
def test_only_the_offered_bots_sit_and_only_where_the_companion_deals(host, header, bot, status):
    game = host(header, seats=[])
    others = ({"was": seat} for seat in range(1, len(header["players"])))
    assert game.arrange({"was": 0, "bot": bot}, *others).status_code == status


def test_bots_go_along_with_what_the_people_want(host, bots):
    game = with_bots(host, wizard_header(3, mode="dealt"), people=2)
    game.post(0, "/motions", act(0, "correct", mana=[5, 0, 0]))
    assert bots(game)["motion"]["agreed"] == [0, 2]
    game.play(act(0, "vote", choice="draw"))
    assert bots(game)["votes"] == ["draw", None, None]
    game.play(act(1, "vote", choice="draw"))
    assert bots(game)["ended_by"] == "draw"


def test_a_bot_takes_over_by_consent_and_the_guest_can_come_back(host, bots, clock):
    game = with_bots(host, auction_header(), people=2)
    move = game.post(None, "/bots", {"seat": 0, "bot": "greedy"}).json["seat_move"]
    assert (move["awaited"], bots(game)["awaited"]) == ([1], [0])
    game.answer_move(1)
    clock.wait(20)
    assert (game.get(0).status_code, bots(game)["awaited"]) == (401, [1])
    game.keys[0] = game.ask_to_move(0).json["token"]
    game.answer_move(1)
    clock.wait(20)
    assert game.view(0)["bots"] == [None, None, "greedy"]


def test_the_table_screen_neither_hurries_a_move_nor_plays_for_a_bot(host):
    game = with_bots(host, wizard_header(mode="dealt"), people=1)
    game.ask_to_move(0)
    assert game.answer_move(1, sender=None).json["moved"] == []
    assert game.post(None, "/actions", place(1, "f7", "EW")).status_code == 403


def test_a_bot_does_not_inherit_a_standing_answer(host):
    game = with_bots(host, auction_header(), people=2)
    game.post(0, "/keeping", {"seat": 0, "keep": True})
    number = game.post(0, "/bots", {"seat": 0, "bot": "strong"}).json["seat_move"]["number"]
    assert game.post(1, "/moves/answers", {"seat": 1, "number": number, "agree": True}).json["keeping"] == []


def test_bots_wait_after_a_take_back_but_not_to_consent_to_the_next(host, bots):
    game = with_bots(host, wizard_header(mode="dealt"), people=1)
    game.play(act(0, "end"))
    pauses = [
        pause(game.view()),
        pause(game.post(0, "/motions", act(0, "take-back")).json),
        pause(bots(game)),
    ]
    assert pauses == [PACE_SECONDS, PACE_SECONDS, TO_TAKE_BACK_SECONDS]
