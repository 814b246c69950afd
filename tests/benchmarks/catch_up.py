"""Follows seeded whole games by a rendered photo every one to four turns, and repairs none of them."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.support.whole_game.photographers import STYLES, photograph_whole_game

GAMES_OF_EACH = 20
FIRST_SEED = 6000  # lower seeds have been looked at


def main():
    with ProcessPoolExecutor() as pool:
        for number, style in enumerate(STYLES):
            seeds = range(first := FIRST_SEED + number * GAMES_OF_EACH, first + GAMES_OF_EACH)
            counts = sum(pool.map(photograph_whole_game, seeds, [style] * GAMES_OF_EACH), Counter())
            print(f"simulated, tables that {style}:", dict(sorted(counts.items())), flush=True)
