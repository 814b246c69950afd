from random import Random

import pytest

from companion.games.base.bots import KINDS
from tests.support import twins
from tests.support.bots import choice, decision
from tests.support.games import (
    auction_header,
    begin,
    random_header,
    random_play,
)


@pytest.mark.parametrize("game", ["wizard", "rlyeh"])
@pytest.mark.parametrize("seed", range(3))
def test_wherever_a_game_has_got_to_a_bot_takes_a_legal_action_if_it_must(game, seed):
    chance = Random(seed)
    steps = list(random_play(random_header(chance, game, mode="dealt"), chance))
    for match, _ in chance.sample(steps, min(len(steps), 6)):
        for kind in KINDS:
            for seat in range(len(match.votes)):
                line, legal = choice(kind, match, seat), match.legal(seat)
                assert match.read_line(line) in legal if line else not legal


@pytest.mark.parametrize("kind", ["treasures", "sealed bids", "dealt hands"])
def test_a_bot_makes_the_same_choices_in_twin_games(kind):
    chance, choices = Random(1), []
    while len(choices) < 6:
        seat, records = twins.find_twins(kind, chance)
        if seat is not None:
            pairs = [it for it in zip(*map(twins.history, records), strict=True) if it[0].legal(seat)]
            choices += [[choice("strong", it, seat) for it in pair] for pair in pairs[-3:]]
    assert all(one == other is not None for one, other in choices)


def test_its_seed_and_not_the_games_id_varies_its_play():
    view = {**begin(auction_header()).view(0), "seat": 0}
    assert len({decision("random", view, str(seed)).run()["power"] for seed in range(9)}) > 1
    assert len({decision("random", {**view, "id": game}, "s").run()["power"] for game in "abcdefghi"}) == 1
