import pytest

from companion.games.wizard.rules.edition import default_edition
from tests.support.games import act, cast, drawn, place, play, refusal, wizard_at

PICTURE = "S─└...C.S"


def game(**extras):
    return wizard_at(drawn(PICTURE, **extras), spells=[*default_edition().spells] * 2)


def after(match, *actions):
    return play(match, *actions).state.board


def test_move_puts_a_card_anywhere_or_rotates_it_and_pays_nothing():
    match = play(game(b1="star"), cast(0, "move", at="b1", to="h1", roads="NS"))
    assert match.state.board == drawn("S.└...C│S", h1="star")
    assert match.summary()["mana"] == [0, 0]
    assert after(game(), cast(0, "move", at="c1", to="c1", roads="SW")) == drawn("S─┐...C.S")


def test_swap_exchanges_and_rotates_two_cards():
    swap = cast(0, "swap", at="b1", to="c1", roads="NS", back="NW")
    assert after(game(b1="heart"), swap) == drawn("S┘│...C.S", c1="heart")


def test_remove_discards_a_card():
    assert after(game(), cast(0, "remove", at="b1")) == drawn("S.└...C.S")


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 0, 2)])
def test_double_allows_two_placements_in_all(order):
    steps = [cast(0, "double"), place(0, "b1", "EW"), place(0, "c1", "EW")]
    match = play(wizard_at(drawn("S...C.S"), spells=["double"]), *(steps[index] for index in order))
    assert refusal(match, place(0, "d1", "EW")) == ("W2", "wizard.placed-already")


def test_boost_pays_two_and_a_second_adds_nothing():
    match = play(game(), cast(0, "boost"), act(0, "end"), act(1, "end"))
    assert match.summary()["mana"] == [2, 1]
    assert play(match, act(1, "end"), cast(0, "boost"), act(0, "end")).summary()["mana"] == [4, 2]


def test_ban_stops_casting_but_not_buying_until_the_round_ends():
    match = play(wizard_at(drawn(PICTURE), ["ban"], mana=2), cast(0, "ban"), act(0, "end"))
    match = play(match, act(1, "buy", spell="boost"))
    assert refusal(match, cast(1, "boost")) == ("W18", "wizard.banned")
    assert play(match, act(1, "end"), cast(1, "boost")).state.players[1].boosted


@pytest.mark.parametrize("under", ["", "/seal", "/thorn", "/heart", "/thorn /seal"])
@pytest.mark.parametrize("sheet", ["seal", "thorn", "heart"])
def test_which_sheets_stack(under, sheet):
    match, action = game(b1=under), cast(0, sheet, at="b1")
    if not under or (sheet == "seal" and "seal" not in under):
        assert after(match, action) == drawn(PICTURE, b1=f"{under} /{sheet}")
    else:
        assert refusal(match, action) == ("W16", "wizard.bad-stack")


def test_shift_takes_either_sheet_of_a_stack():
    match = game(b1="/thorn /seal")
    assert after(match, cast(0, "shift", at="b1", to="c1", sheet="thorn")) == drawn(
        PICTURE, b1="/seal", c1="/thorn"
    )
    assert after(match, cast(0, "shift", at="b1", to="c1", sheet="seal")) == drawn(
        PICTURE, b1="/thorn", c1="/seal"
    )


def test_a_mimic_pays_once_while_it_stays_on_the_board():
    match = play(game(b1="mimic", c1="/seal"), cast(0, "shift", at="c1", to="b1", sheet="seal"))
    assert match.summary()["mana"] == [7, 0]
    match = play(match, act(0, "end"), cast(1, "shift", at="b1", to="c1", sheet="seal"), act(1, "end"))
    match = play(
        match, cast(1, "move", at="b1", to="e1", roads="EW"), act(1, "end"), cast(0, "seal", at="e1")
    )
    assert match.summary()["mana"] == [8, 1]


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (cast(0, "move", at="c1", to="d1", roads="NE"), ("W15", "wizard.card-pinned")),
        (cast(0, "swap", at="b1", to="c1", roads="EW", back="NE"), ("W15", "wizard.card-pinned")),
        (cast(0, "remove", at="c1"), ("W15", "wizard.card-pinned")),
        (cast(0, "move", at="b1", to="c1", roads="EW"), ("W19", "wizard.space-taken")),
        (cast(0, "move", at="b1", to="g1", roads="EW"), ("W19", "wizard.not-a-space")),
        (cast(0, "move", at="b1", to="d1", roads="NE"), ("W19", "wizard.wrong-shape")),
        (cast(0, "swap", at="b1", to="b1", roads="EW", back="EW"), ("W19", "wizard.same-card")),
        (cast(0, "shift", at="c1", to="c1", sheet="heart"), ("W19", "wizard.same-card")),
        (cast(0, "shift", at="c1", to="b1", sheet="seal"), ("W19", "wizard.no-sheet")),
        (cast(0, "seal", at="a1"), ("W19", "wizard.no-card")),
        (cast(0, "fly", at="b1"), ("W19", "wizard.no-such-spell")),
    ],
)
def test_refused_casts(action, expected):
    assert refusal(game(c1="/heart"), action) == expected
