"""Lists the moves of a wizard game that ends in an argument."""

from tests.support.games import act, cast, place

AKI, BO = 0, 1


def _turn(seat, *card):
    return [place(seat, *card), act(seat, "end")]


# On the default board. Both have a road but for its last card, and Bo's has a dragon on d6.
OPENING = [
    *_turn(AKI, "b1", "EW", "star"),
    *_turn(BO, "f7", "EW", "star"),
    *_turn(BO, "e7", "NEW", "thorn", "star"),
    *_turn(AKI, "c1", "EW"),
    *_turn(AKI, "d1", "SW", "star", "star"),
    *_turn(BO, "d7", "NE", "heart"),
    *_turn(BO, "d6", "NS", "dragon", "star", "star", "star"),
    *_turn(AKI, "d2", "NS"),
]
AKI_DECLARES = [place(AKI, "d3", "NESW"), act(AKI, "declare"), act(AKI, "end")]
BO_SWAPS_THE_DRAGON = [
    place(BO, "d5", "NES", "star"),
    act(BO, "buy", spell="swap"),
    cast(BO, "swap", at="d6", to="d2", roads="NS", back="NS"),
]
BO_WINS = [act(BO, "declare"), act(BO, "end")]
WHOLE_GAME = [*OPENING, *AKI_DECLARES, *BO_SWAPS_THE_DRAGON, *BO_WINS]
