"""Turns read from real photos, with the card named rightly and then wrongly on purpose."""

import json
import time
from collections import Counter
from random import Random

from companion.games.wizard.map import column_and_row
from tests.support import SHARED
from vision.grid import Grid
from vision.pictures import decode
from vision.turns import Face


def main():
    folder = SHARED / "photos" / "scrabble-pi"
    if not folder.is_dir():
        print(f"Not run: the photos are not in {folder}.")
        return
    faces = {path.stem: Face(decode(path.read_bytes())) for path in sorted((folder / "faces").iterdir())}
    chance, counts, seconds = Random(0), Counter(), 0
    for case in map(json.loads, (folder / "cases.jsonl").read_text().splitlines()):
        grid, photo = (
            Grid(case["columns"], case["rows"], case["corners"]),
            decode((folder / case["photo"]).read_bytes()),
        )
        for at, name in case["cards"].items():
            began = time.perf_counter()
            square = grid.square(photo, *column_and_row(at))
            turn = faces[name].turn_in(square)
            seconds += time.perf_counter() - began
            counts["unsure" if turn is None else "right" if turn in case["expect"][at] else "wrong"] += 1
            other = chance.choice([other for other in faces if other.split("-")[0] != name.split("-")[0]])
            counts["misnamed, yet answered"] += faces[other].turn_in(square) is not None
            counts["tiles"] += 1
    print(dict(counts), f"{1000 * seconds / counts['tiles']:.0f} ms a tile")
