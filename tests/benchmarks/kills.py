"""Kills a server 200 times in play, then simulates 200 power cuts. Anything lost or doubled stops it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.kills import kills
from tests.support.mishaps import Mishaps
from tests.support.scripts import script

KILLS = 200


def main():
    scripts = [script(seed) for seed in range(20)]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for seed, (name, mishaps) in enumerate({"kills": None, "power cuts": Mishaps(folder)}.items()):
            counts = kills(folder / name, scripts, KILLS, seed, mishaps)
            print(f"{name}: nothing lost and nothing applied twice, in {dict(counts)}", flush=True)
