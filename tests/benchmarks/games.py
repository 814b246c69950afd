"""Plays seeded whole games with simulated hands and faulty simulated sensors, and repairs none of them."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.support.whole_game.players import play_whole_game

GAMES = {"board": 200, "phone": 200, "camera": 20, "pad": 20, "boxed": 20}
FIRST_SEED = 6000  # lower seeds have been looked at
EVERY_NTH_WITH_PRESSES, EVERY_NTH_WITH_THE_REAL_FIRMWARE = 4, 20


def play(kind, seed):
    real = kind in ("board", "boxed") and seed % EVERY_NTH_WITH_THE_REAL_FIRMWARE == 0
    counts = play_whole_game(kind, seed, seed % EVERY_NTH_WITH_PRESSES == 3, real_firmware=real)
    if not counts["as meant"]:
        print(f"  {kind}, seed {seed}: not as meant", flush=True)
    return counts + Counter({"real firmware": int(real)})


def report(kind, counts):
    plain, helped = counts["plain turns"], counts["plain turns with an input"]
    print(
        f"simulated, {kind}: {counts['as meant']} of {counts['games']} games ended with the record as meant"
    )
    print(f"  with no presses, {helped} of {plain} plain turns needed an input: {helped / plain:.1%}")
    print("  all counts:", dict(sorted(counts.items())), flush=True)


def main():
    with ProcessPoolExecutor() as pool:
        for kind, games in GAMES.items():
            report(
                kind, sum(pool.map(play, [kind] * games, range(FIRST_SEED, FIRST_SEED + games)), Counter())
            )
