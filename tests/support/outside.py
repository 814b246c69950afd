"""Loads the labelled photos that lie beside the checkout. They are not ours to ship."""

import json

import cv2
import numpy as np

from companion.games.wizard.rules.cards import ROTATIONS, SHAPE_OF, Face, ordered_marks
from companion.squares import column_and_row
from tests.support import SHARED
from tests.support.frames import PITCH, Lying, cover
from tests.support.scoring import Case, Truth, kit_case
from vision.decoding import decode
from vision.grid import Grid, Lens
from vision.markers import BORDER

PHOTOS = SHARED / "photos"


def labels(folder):
    return [json.loads(line) for line in (PHOTOS / folder / "cases.jsonl").read_text().splitlines()]


def faces(folder):
    return {path.stem: decode(path.read_bytes()) for path in sorted((PHOTOS / folder / "faces").iterdir())}


def real_cases(folder):
    """Returns the photos of a real game by their names, with their corners given."""
    names, cases = list(faces(folder)), {}
    for it in labels(folder):
        photo = decode((PHOTOS / folder / it["photo"]).read_bytes())
        grid = Grid(it["columns"], it["rows"], it["corners"], Lens(*photo.shape[1::-1]))
        truths = {
            column_and_row(at): _truth(name, it["expect"][at], names) for at, name in it["cards"].items()
        }
        cases[it["photo"]] = Case(photo, grid, truths, rough=True)
    return cases


def _truth(name, rotations, names):
    """Returns a tile's truth. E-r90 is E-r0 rotated anticlockwise, so a tile may be read as either."""

    def parts(name):
        letter, _, turned = name.rpartition("-r")
        return (letter, int(turned)) if turned.isdigit() else (name, 0)

    letter, turned = parts(name)
    same = [other for other in names if parts(other)[0] == letter]
    answers = {(other, (it - turned + parts(other)[1]) % 360) for other in same for it in rotations}
    return Truth(name, answers, [other for other in names if other not in same])


def under_a_hand(case, place, chance):
    """Paints a hand or a sleeve over one square of a real photo."""
    side = round((7 + 2 * BORDER) * PITCH)
    on_black, on_white = (np.full((side, side, 3), shade, np.uint8) for shade in (0, 255))
    seed = chance.integers(2**31)
    for canvas in (on_black, on_white):
        cover(canvas, "d4", np.random.default_rng(seed))
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    there = cv2.getPerspectiveTransform(
        np.float32((square + 3 + BORDER) * PITCH), np.float32(case.grid.in_picture(square + place))
    )
    paint, through = (
        cv2.warpPerspective(it, there, case.photo.shape[1::-1], borderValue=(shade,) * 3)
        for it, shade in ((on_black, 0), (cv2.subtract(on_white, on_black), 255))
    )
    light = np.percentile(case.photo[::8, ::8], 95) / 255
    photo = cv2.convertScaleAbs(paint, alpha=light)
    return case._replace(photo=cv2.add(photo, cv2.multiply(case.photo, through, scale=1 / 255)), rough=False)


def untidy_cases():
    cases = {}
    for it in labels("untidy"):
        cards = {
            at: Lying(Face.named(c["face"]), c["turn"], sheets=c["sheets"]) for at, c in it["expect"].items()
        }
        cases[it["kind"]] = kit_case(decode((PHOTOS / "untidy" / it["photo"]).read_bytes()), cards)
    return cases


def phone_cases():
    def lying(card):
        shape = SHAPE_OF[card["roads"]]
        rotation = 90 * ROTATIONS[shape].index(card["roads"])
        return Lying(Face(shape, ordered_marks(card["marks"])), rotation, sheets=card["sheets"])

    cases = {}
    for path in sorted(it for it in (PHOTOS / "phone").iterdir() if it.suffix != ".json"):
        cards = json.loads(path.with_suffix(".json").read_text())["cards"]
        cases[path.stem] = kit_case(decode(path.read_bytes()), {at: lying(it) for at, it in cards.items()})
    return cases
