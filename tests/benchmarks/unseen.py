"""Reads art that the comparator was not trained on, and untidy tables, on seeds not used in tuning."""

from random import Random

from tests.benchmarks.correlation import compare
from tests.benchmarks.photos import calibration, readers_of
from tests.benchmarks.rendered import kit_readers
from tests.support.scoring import score
from tests.support.tiles import dominoes, meadows, tiles_case
from tests.support.untidy import KINDS, untidy_case

SEEDS = range(60_000, 60_010)


def main():
    def scored(reader, case):
        return score(reader, case, Random(0))

    for paint, size in ((meadows, 1), (dominoes, 0.9)):
        tiles = paint(SEEDS[0])
        readers = readers_of({name: tile.scan for name, tile in tiles.items()})
        cases = [tiles_case(tiles, seed, size) for seed in SEEDS]
        compare(f"simulated, {paint.__name__}", readers, cases, scored)
        compare("  and its confidence", {"cloudtable": readers["cloudtable"]}, cases, calibration)
    for kind in KINDS:
        compare(f"simulated, {kind}", kit_readers(), [untidy_case(kind, seed) for seed in SEEDS], scored)
