"""Real photos of another game: the card named rightly, named wrongly on purpose, and not named."""

import json
from collections import Counter
from random import Random

import cv2
import numpy as np

from companion.games.wizard.map import column_and_row
from tests.support import SHARED
from vision.cards import CardReader
from vision.faces import TURNS, Face
from vision.grid import SQUARE, Grid
from vision.pictures import decode, grey, resized


def plain_correlation(patch, picture):
    """The peer: it never answers "unsure", unless its best match is poor."""
    template = resized(grey(picture), SQUARE * 9 // 10, SQUARE * 9 // 10)[4:-4, 4:-4]
    scores = {
        turn: cv2.matchTemplate(
            grey(patch), np.rot90(template, -turn // 90).copy(), cv2.TM_CCOEFF_NORMED
        ).max()
        for turn in TURNS
    }
    best = max(scores, key=scores.get)
    return best if scores[best] > 0.6 else None


def letter(name):
    return name.split("-")[0]


def main():
    folder = SHARED / "photos" / "scrabble-pi"
    if not folder.is_dir():
        print(f"Not run: the photos are not in {folder}.")
        return
    pictures = {path.stem: decode(path.read_bytes()) for path in sorted((folder / "faces").iterdir())}
    reader = CardReader([Face(*item) for item in pictures.items()])
    methods = {
        "cloudtable": lambda patch, name: reader.read(patch, name).turn,
        "plain correlation": lambda patch, name: plain_correlation(patch, pictures[name]),
    }
    chance, counts = Random(0), {method: Counter() for method in (*methods, "nothing named")}
    for case in map(json.loads, (folder / "cases.jsonl").read_text().splitlines()):
        grid, photo = (
            Grid(case["columns"], case["rows"], case["corners"]),
            decode((folder / case["photo"]).read_bytes()),
        )
        for at, name in case["cards"].items():
            patch = grid.patch(photo, *column_and_row(at))
            others = chance.sample([other for other in pictures if letter(other) != letter(name)], 5)
            for method, turn_of in methods.items():
                turn = turn_of(patch, name)
                counts[method][
                    "unsure" if turn is None else "right" if turn in case["expect"][at] else "wrong"
                ] += 1
                counts[method].update(
                    "misnamed: " + ("unsure" if turn_of(patch, it) is None else "answered") for it in others
                )
            face = reader.read(patch).face
            counts["nothing named"][
                "unsure" if face is None else "right" if letter(face) == letter(name) else "wrong"
            ] += 1
    for method, found in counts.items():
        print(method, dict(sorted(found.items())))
