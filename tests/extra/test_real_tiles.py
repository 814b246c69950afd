"""Groups the tiles of a real photo. Collected only where ../shared exists."""

from tests.support.sorting import our_groups, real_tiles, score_groups


def test_real_twins_are_never_joined_and_few_kinds_are_split():
    tiles = [*real_tiles("01.jpg").values()]
    counts = score_groups(tiles, our_groups([it.picture for it in tiles]))
    assert (counts["cards"], counts["wrong joins"], counts["wrong rotations"]) == (72, 0, 0)
    assert counts["wrong splits"] <= 10
