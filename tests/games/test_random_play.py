"""What must hold of any game, whatever is played."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.base.record import replay
from companion.games.registry import GAMES
from companion.games.wizard.rules.edition import default_edition
from tests.support.games import all_legal, random_header, random_play, refusal
from tests.support.guesses import guesses

both_games = pytest.mark.parametrize("game", ["wizard", "rlyeh"])
chances = st.integers(0, 2**32).map(Random)


@both_games
@given(chances)
def test_a_listed_action_is_accepted_and_any_other_refused(game, chance):
    for match, _ in random_play(random_header(chance, game), chance):
        legal = all_legal(match)
        for action in chance.sample(legal, min(len(legal), 8)):
            assert match.read_line(action.to_json()) == action
            match.apply(action)
        for guess in guesses(match, chance, 8, legal):
            if (action := match.read_line(guess)) in legal:
                match.apply(action)
            else:
                rule, _ = refusal(match, guess)
                assert rule[0] == game[0].upper()


@both_games
@given(chances)
def test_a_record_replays_to_the_same_state(game, chance):
    header = random_header(chance, game)
    steps = list(random_play(header, chance))
    last, action = steps[-1]
    record = json.loads(json.dumps([header, *(action.to_json() for _, action in steps)]))
    result = replay(list(enumerate(record, 1)), GAMES)
    assert result.refusal is None
    assert result.match == last.apply(action)


@given(chances)
def test_dealt_cards_are_neither_made_nor_lost(chance):
    for match, _ in random_play(random_header(chance, "wizard", mode="dealt"), chance):
        state, supply = match.state, match.state.supply
        laid = [card.face for card in state.board.cards.values()]
        everywhere = [
            *laid,
            *supply.deck,
            *supply.discards,
            *(face for hand in supply.hands for face in hand),
        ]
        assert sorted(everywhere) == sorted(state.header.box.deck.elements())


def test_random_play_reaches_every_action_and_ending():
    """Otherwise the properties above would say nothing about the rest."""
    seen = set()
    for seed in range(30):
        chance = Random(seed)
        for game in ("wizard", "rlyeh"):
            for match, action in random_play(random_header(chance, game), chance):
                seen.add(action.spell if action.do == "cast" else action.do)
                if (after := match.apply(action)).over:
                    seen.add((game, "won" if after.summary()["winners"] else "drawn"))
    actions = {"place", "buy", "declare", "end", "redraw", "bid", "rebid", "usurp", "refuse", "keep", "enter"}
    assert seen >= {
        *actions,
        *default_edition().spells,
        ("wizard", "won"),
        ("wizard", "drawn"),
        ("rlyeh", "won"),
    }
