"""5,000 cards of the printed kit in rendered frames, and 300 under a hand or a sleeve."""

from collections import Counter
from itertools import count
from random import Random

from tests.support.frames import random_scene
from tests.support.scoring import score, score_covered

CARDS, COVERED = 5000, 300
# The thresholds in `vision` were chosen on seeds below 40,000.
FIRST_SEED, FIRST_COVERED_SEED = 40_000, 50_000


def total(counts, work):
    return sum(number for (kind, _), number in counts.items() if kind == work)


def main():
    counts, misses = Counter(), {}
    for seed in count(FIRST_SEED):
        found = score(random_scene(seed), Random(seed))
        counts += found
        misses[seed] = found["nothing named", "unsure"] + found["nothing named", "wrong"]
        if total(counts, "named") >= CARDS:
            break
    for seed in range(FIRST_COVERED_SEED, FIRST_COVERED_SEED + COVERED // 3):
        counts += score_covered(random_scene(seed, hands=3))
    for (work, result), number in sorted(counts.items()):
        every = total(counts, work)
        print(f"simulated, {work}: {result} {number} of {every} ({number / every:.2%})")
    print(f"{len(misses)} frames; the hardest are seeds {sorted(misses, key=misses.get)[:-5:-1]}")
