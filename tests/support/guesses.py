"""Makes up actions that are often legal, and otherwise nearly so."""

from companion.games.wizard.rules.edition import default_edition
from companion.squares import square_at
from tests.support.games import ROADS, all_legal

_ROADS = [*ROADS.values(), "N", "NX"]
_SQUARES = [square_at(x, y) for x in range(5) for y in range(4)] + ["z9"]
_VALUES = {
    "roads": _ROADS,
    "back": _ROADS,
    "marks": [list(face.marks) for face in default_edition().deck] + [["moon"], ["star"] * 3],
    "sheet": ["seal", "thorn", "heart", "star"],
    "spell": [*default_edition().spells, "fly"],
    "power": range(2, 19),
    "mana": range(-1, 9),
    "auction": range(14),
    "tier": ["shallow", "middle", "deep", "abyss"],
    "value": range(23),
}


def _shape(do, *keys, **given):
    return {"do": do, **dict.fromkeys(keys), **given}


_SHAPES = {
    "wizard": [
        *map(_shape, ("declare", "end", "redraw")),
        _shape("place", "at", "roads", "marks"),
        _shape("buy", "spell"),
        _shape("bid", "mana"),
        _shape("cast", "at", "to", "roads", spell="move"),
        _shape("cast", "at", "to", "roads", "back", spell="swap"),
        _shape("cast", "at", "to", "sheet", spell="shift"),
        *(_shape("cast", "at", spell=spell) for spell in ("remove", "seal", "thorn", "heart", "fly")),
        *(_shape("cast", spell=spell) for spell in ("double", "boost", "ban")),
    ],
    "rlyeh": [
        *map(_shape, ("usurp", "refuse", "keep", "confirm")),
        _shape("bid", "power"),
        _shape("rebid", "power"),
        _shape("enter", "auction", "tier", "value"),
    ],
}


def guesses(match, chance, count, legal=None):
    """Yields actions, of which half are made from nothing, and half are legal ones with one value changed."""
    legal = legal or all_legal(match)
    squares = _SQUARES + list(match.view(None).get("cards", ())) * 3
    values = {**_VALUES, "seat": range(-1, len(match.votes) + 1), "at": squares, "to": squares}
    for _ in range(count // 2):
        action, shape = chance.choice(legal).to_json(), chance.choice(_SHAPES[match.header.game])
        yield {
            "seat": action["seat"],
            **{key: given or chance.choice(values[key]) for key, given in shape.items()},
        }
        key = chance.choice(
            [key for key in action if key != "do" and (key, action["do"]) != ("spell", "cast")]
        )
        yield {**action, key: chance.choice(values[key])}
