from random import Random

import pytest

from companion.bots.decision import Decision
from companion.bots.simulation import Simulation
from companion.games.base.bots import KINDS
from companion.games.registry import GAMES
from companion.games.wizard.rules.edition import default_edition
from companion.games.wizard.rules.view import card_view
from tests.support import twins
from tests.support.games import (
    SMALL_EDITION,
    act,
    auction_header,
    begin,
    bids,
    drawn,
    play,
    random_header,
    random_play,
    read_header,
    wizard_header,
)


def decision(kind, view, seed):
    return Decision(GAMES[view["game"]].bots.load, kind, view, seed)


def choice(kind, match, seat, seed="secret"):
    return decision(kind, {**match.view(seat), "seat": seat}, seed).run()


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


def test_greedy_bids_just_under_what_it_expects():
    match = play(begin(auction_header()), *bids((0, 4), (1, 5), (2, 4)))
    assert choice("greedy", match, 1)["power"] == 12  # it deals, and sees a 13
    assert choice("greedy", play(match, *bids((1, 4))), 2)["power"] == 10  # the shallow tier's mean is 11


def test_the_strong_bot_refuses_a_treasure_that_it_knows_is_worthless():
    header = auction_header(("text", "seventeen", "refuse"))
    header["treasures"] = [header["treasures"][n] for n in (1, 3, 0, 2, *range(4, 12))]
    match = play(begin(header), *bids((0, 4), (1, 4), (2, 5)), act(2, "keep"))
    assert choice("strong", play(match, *bids((2, 15), (0, 5), (1, 5))), 2) == act(2, "refuse")


def test_the_strong_dealer_bluffs_on_a_worthless_treasure_but_not_always_alike():
    header = auction_header(("text", "seventeen", "refuse", "rebid"))
    header["treasures"] = [header["treasures"][n] for n in (3, 0, 1, 2, *range(4, 12))]
    opened = {choice("strong", begin(header), 0, str(seed))["power"] for seed in range(5)}
    assert len(opened) > 1
    assert 7 <= max(opened) < 13


def position(picture, hand, spells=(), mana=0, market=("boost",) * 3, **marks):
    """Seat 1 ends the round. It starts bottom right, and seat 0 top left."""
    board = drawn(picture, **marks)
    edition = {
        **SMALL_EDITION,
        "board": list(board.map.rows),
        "starts": {"2": [board.map.starts[0], board.map.starts[-1]]},
    }
    header = read_header(wizard_header(mode="dealt", edition=edition)).dealt(Random(0))
    view = play(begin(header), act(0, "end")).view(1)
    view["cards"] = {at: card_view(card) for at, card in board.cards.items()}
    view["players"][1]["spells"] = list(spells)
    return {**view, "seat": 1, "hands": [[None], hand], "mana": [0, mana], "market": list(market)}


def test_greedy_lays_the_card_that_gets_closest_and_declares():
    view = position("S.... ..C.. ..└─S", ["tee-mimic"])
    assert decision("greedy", view, "s").run() == act(1, "declare")
    view = position("S.... ..C.. ...─S", ["straight", "corner-dragon", "corner"])
    assert decision("greedy", view, "s").run() == act(1, "place", at="c3", roads="NE", marks=[])


def test_the_strong_bot_breaks_a_declaration_before_the_round_ends():
    view = position("S─┐.... ..C.... ......S", [], mana=1, market=("boost", "ban", "remove"))
    view["players"][0]["declared"] = True
    assert decision("strong", view, "s").run() == act(1, "buy", spell="remove")
    view["players"][1]["spells"] = ["remove"]
    assert decision("strong", view, "s").run().items() >= act(1, "cast", spell="remove").items()


def test_the_strong_bot_casts_double_to_arrive_a_round_early():
    view = position("S.... ..C.. ....S", ["straight", "corner"], spells=["double"])
    view["cards"]["d3"] = {"face": "straight", "roads": "EW", "sheets": []}
    view["this_turn"]["placed"] = 1
    assert decision("strong", view, "s").run() == act(1, "cast", spell="double")


def test_the_strong_bot_bans_spells_to_keep_its_finished_road():
    view = position("S.... ..C.. ..└─S", [], spells=["ban"])
    view["players"][1]["declared"], view["round"], view["mana"] = True, 2, [9, 0]
    assert decision("strong", view, "s").run() == act(1, "cast", spell="ban")


def test_a_blocked_game_ends_in_an_agreed_draw():
    clouds = [{"marks": ["dragon"], "cross": 12}]
    edition = {**default_edition().to_json(), "clouds": clouds, "spells": {"seal": {"copies": 1, "price": 1}}}
    played = Simulation({"game": "wizard", "edition": edition}, ("greedy", "greedy"), 0).play(
        GAMES["wizard"], 0
    )
    assert played.summary["ended_by"] == "draw"
