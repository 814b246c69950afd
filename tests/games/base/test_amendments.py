from random import Random

import pytest

from companion.games.base.errors import BadInput, Illegal
from companion.text import words
from tests.support.games import ROAD, act, auction_header, begin, cast, place, wizard_header


def after(match, *lines):
    for line in lines:
        action = match.read_line(line)
        assert match.read_line(action.to_json()) == action
        match = match.apply(action)
    return match


def agreed(do, **keys):
    return act(0, do, **keys), act(1, "consent", agree=True)


def refusal(match, line):
    with pytest.raises(Illegal) as caught:
        after(match, line)
    return caught.value.message.key


def said(match):
    return [words(event) for event in match.state.log]


@pytest.fixture
def game():
    return begin(wizard_header())


def test_a_player_takes_back_their_own_step_of_this_turn_unasked(game):
    match = after(game, place(0, "b1", "EW", "star"), act(0, "take-back"))
    assert (match.state.board.cards, match.summary()["mana"], match.standing()) == ({}, [0, 0], [])
    assert said(match) == ["Taken back: Aki laid a straight (star) on b1."]
    assert refusal(match, act(0, "take-back")) == "amend.nothing-to-take-back"


@pytest.mark.parametrize(("ended", "seat"), [(True, 0), (True, 1), (False, 1)])
def test_any_other_take_back_needs_everyone(ended, seat):
    game = begin({**wizard_header(), "players": ["Aki", "Bo", "Cy"]})
    played = after(game, place(0, "b1", "EW"), *[act(0, "end")] * ended)
    asked = after(played, act(seat, "take-back"), act(1 - seat, "consent", agree=True))
    assert (asked.state, asked.view(None)["motion"]["agreed"]) == (played.state, [0, 1])
    assert after(asked, act(2, "consent", agree=False)) == played
    undone = after(asked, act(2, "consent", agree=True))
    assert (undone.summary()["turn"], len(undone.state.board.cards)) == (0, int(ended))


def test_a_motion_stands_alone_and_lapses_when_play_goes_on(game):
    asked = after(game, act(0, "end"), act(0, "take-back"))
    assert refusal(asked, act(1, "correct", mana=[1, 0])) == "amend.motion-open"
    assert refusal(after(asked, act(1, "end")), act(1, "consent", agree=True)) == "amend.no-motion"


def test_no_take_back_crosses_a_secret_that_was_shown():
    header = begin(wizard_header()).header.model_copy(update={"mode": "dealt"})
    game = after(begin({**header.dealt(Random(1)), "mode": "dealt"}), *agreed("correct", mana=[9, 0]))
    buy = act(0, "buy", spell=game.view(None)["market"][0])
    for shown in ([act(0, "redraw")], [buy]):
        match = after(game, *shown)
        assert (refusal(match, act(0, "take-back")), match.view(0)["take_back"]) == (
            "amend.secret-shown",
            None,
        )
    assert after(game, act(0, "end"), *agreed("take-back")).summary()["turn"] == 0


def test_bids_are_final():
    with pytest.raises(BadInput):
        after(begin(auction_header(("text", "seventeen", "refuse"))), act(0, "take-back"))


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        (place(0, "e5", "EW"), "W5"),
        (place(0, "c1", "NESW", "mimic"), "W20"),
        (act(0, "buy", spell="remove"), "W7"),
        (cast(0, "move", at="b1", to="c3", roads="NS"), "W7"),
        (act(0, "declare"), "W12"),
    ],
)
def test_the_table_can_allow_what_the_referee_refused(game, action, rule):
    game = after(game, *agreed("correct", cards={"b1": {"roads": "EW", "sheets": ["thorn"]}}))
    asked = after(game, act(0, "allow", action=action))
    assert (asked.state, asked.view(1)["motion"]["events"][0]["params"]["rule"]) == (game.state, rule)
    allowed = after(asked, act(1, "consent", agree=True)).state
    assert (allowed.board, allowed.players) != (game.state.board, game.state.players)
    assert (allowed.waiving, allowed.player.mana) == (False, 0)


@pytest.mark.parametrize(
    ("line", "key"),
    [
        (act(0, "allow", action=place(0, "b1", "EW")), "amend.not-refused"),
        (act(1, "allow", action=place(0, "e5", "EW")), "amend.not-own"),
        (act(0, "allow", action=place(0, "d4", "EW")), "wizard.not-a-space"),
        (act(0, "correct"), "amend.no-change"),
        (act(0, "correct", spells=[["move"]]), "amend.spells"),
        (act(0, "correct", spells=[["mauve"], []]), "wizard.no-such-spell"),
        (act(0, "overrule", player=0, goal=True), "amend.too-late-to-overrule"),
    ],
)
def test_a_motion_that_could_not_be_carried_out_is_refused_at_once(game, line, key):
    assert refusal(game, line) == key


def test_a_correction_changes_cards_mana_and_spells_and_costs_no_action(game):
    match = after(game, *agreed("correct", cards={"c3": {"roads": "NE"}}, mana=[0, 2], spells=[["ban"], []]))
    assert said(match) == [
        "The table corrects the game.",
        "Now on c3: plain corner, roads north, east.",
        "Bo's mana went from 0 to 2.",
        "Aki now holds: Ban.",
    ]
    assert match.state.turn.untouched


def test_a_motion_shows_all_that_it_would_do(game):
    squares = [f"{column}{row}" for column in "bcef" for row in "1234"]
    shapes = ["NS", "NE", "NES"] * 5 + ["NESW"]
    cards = {square: {"roads": roads} for square, roads in zip(squares, shapes, strict=True)}
    assert len(after(game, act(0, "correct", cards=cards)).view(1)["motion"]["events"]) == 17


def test_a_ruling_is_overruled_either_way(game):
    won = after(game, *agreed("correct", cards=ROAD), act(0, "declare"), act(0, "end"), act(1, "end"))
    assert won.summary()["winners"] == [0]
    assert refusal(won, act(0, "overrule", player=1, goal=True)) == "amend.not-declared"
    lapsed = after(won, *agreed("overrule", player=0, goal=False))
    assert lapsed.summary() == {"over": False, "winners": [], "round": 2, "turn": 1, "mana": [1, 1]}
    assert lapsed.view(None)["verdicts"][0]["overruled"] == {"goal": False, "length": 5}
    assert after(lapsed, *agreed("overrule", player=0, goal=True)).summary() == won.summary()
    assert after(lapsed, *agreed("take-back")).summary() == won.summary()
    too_late = after(lapsed, place(1, "f7", "EW"))
    assert refusal(too_late, act(0, "overrule", player=0, goal=True)) == "amend.too-late-to-overrule"


def test_the_table_can_count_a_road_that_the_referee_does_not(game):
    match = after(
        game,
        *agreed("correct", cards=ROAD),
        act(0, "declare"),
        act(1, "allow", action=act(1, "declare")),
        act(0, "consent", agree=True),
        act(0, "end"),
        act(1, "end"),
        *agreed("overrule", player=1, goal=True, length=6),
    )
    assert match.summary()["winners"] == [1]


def test_a_game_that_the_players_ended_stays_ended(game):
    ended = after(game, act(0, "end"), act(0, "vote", choice="draw"), act(1, "vote", choice="draw"))
    assert refusal(ended, act(0, "take-back")) == "rules.over"


def test_a_rounds_dues_show_through_the_first_turn_of_the_next(game):
    match = after(game, *agreed("correct", spells=[[], ["boost"]]), place(0, "b1", "EW"), act(0, "end"))
    match = after(match, cast(1, "boost"), act(1, "end"), place(1, "f7", "EW"))
    assert match.view(None)["dues"] == [{"draws": 1, "income": 1}, {"draws": 0, "income": 2}]
    assert after(match, act(1, "end")).view(None)["dues"] == []


def test_take_backs_in_a_row_are_all_listed(game):
    match = after(game, *agreed("correct", mana=[9, 0]), place(0, "b1", "EW"), act(0, "buy", spell="ban"))
    match = after(match, cast(0, "ban"), *[act(0, "take-back")] * 3)
    assert said(match)[2:] == [
        "Taken back: Aki cast Ban.",
        "Taken back: Aki bought Ban.",
        "Taken back: Aki laid a plain straight on b1.",
    ]
