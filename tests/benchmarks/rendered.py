"""Reads 5,000 cards of the printed kit in rendered frames, and 300 under a hand or a sleeve."""

from functools import cache
from random import Random

from companion.games.wizard.art.expected import kit_faces
from companion.games.wizard.rules.edition import default_edition
from tests.benchmarks.correlation import PlainCorrelation, compare
from tests.support.frames import random_scene
from tests.support.scoring import kit_reader, score_scene

# Nothing in `vision` or `training` was chosen on seeds from 40,000 up.
SEEDS, COVERED_SEEDS = range(40_000, 40_173), range(50_000, 50_100)


@cache
def kit_readers():
    pictures = [(face.name, face.picture) for face in kit_faces(default_edition().deck)]
    return {"cloudtable": kit_reader(), "plain correlation": PlainCorrelation(pictures)}


def main():
    scenes = [*map(random_scene, SEEDS), *(random_scene(seed, hands=3) for seed in COVERED_SEEDS)]
    compare(
        f"simulated, {len(scenes)} frames",
        kit_readers(),
        scenes,
        lambda reader, scene: score_scene(reader, scene, Random(scene.conditions.seed)),
    )
