"""Training takes hours and needs PyTorch, so only the making of its examples is checked here."""

from training.examples import examples


def test_a_game_gives_right_and_wrong_rivals_for_cards_and_for_sheets():
    pairs = examples(0, reprinted=True)
    assert set(pairs[["is_sheet", "fits"]].tolist()) == {(a, b) for a in (False, True) for b in (False, True)}
