"""Plays 200 seeded whole games with simulated hands and faulty simulated sensors."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.support.whole_game.players import HABITS, play_whole_game

KINDS, GAMES_OF_EACH = ("board", "pad", "camera", "boxed"), 50
FIRST_SEED = 2000  # the reconciler was tuned on lower seeds
EVERY_NTH_WITH_THE_REAL_FIRMWARE = 10


def play(kind, seed):
    real = kind in ("board", "boxed") and seed % EVERY_NTH_WITH_THE_REAL_FIRMWARE == 0
    counts = play_whole_game(kind, seed, real_firmware=real)
    if not counts["no repair"]:
        print(
            f"  {kind}, seed {seed}: {counts['false action']} wrong, {counts['by hand']} by hand", flush=True
        )
    return counts + Counter({"real firmware": int(real)})


def report(name, counts):
    turns = counts["turns"]
    print(f"simulated, {name}: {counts['no repair']} of {counts['games']} games needed no repair")
    print(
        f"  of {turns} turns, ended wrongly: {counts['false action']}; entered by hand: {counts['by hand']}"
    )
    print(f"  needed a question or a correction: {counts['helped']} ({counts['helped'] / turns:.1%})")
    print(f"  with 'bought and cast?' counted too: {counts['asked']} ({counts['asked'] / turns:.1%})")
    print("  habits:", {habit: counts[habit] for habit in HABITS})
    print(
        "  the rest:", {key: count for key, count in sorted(counts.items()) if key not in HABITS}, flush=True
    )


def main():
    total, seeds = Counter(), range(FIRST_SEED, FIRST_SEED + GAMES_OF_EACH)
    with ProcessPoolExecutor() as pool:
        for kind in KINDS:
            counts = sum(pool.map(play, [kind] * GAMES_OF_EACH, seeds), Counter())
            report(kind, counts)
            total += counts
    report("all", total)
    if total["as meant"] < total["games"]:
        raise SystemExit("A game could not be brought to its end, even with repairs.")
