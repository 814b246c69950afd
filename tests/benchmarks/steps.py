"""Kills each command at every file operation, and damages each file in turn. A silent loss stops it."""

from collections import Counter
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.support.damage import Victim, cut_short, delete, empty, flip_a_bit
from tests.support.every_step import SCENES, kill_at_steps
from tests.support.mishaps import Mishaps

HARMS = [empty, delete, *[cut_short] * 18, *[flip_a_bit] * 480]


def kill_everywhere():
    for scene in SCENES:
        for power_cut in (False, True):
            with TemporaryDirectory() as scratch:
                mishaps = Mishaps(Path(scratch, "mishaps"))
                counts = kill_at_steps(scene(Path(scratch)), mishaps, list, power_cut)
            name = f"{scene.__name__.lower()}, {counts.total()} {'power cuts' if power_cut else 'kills'}"
            print(f"{name}: {dict(counts)}", flush=True)


def damage_everything():
    chance = Random(0)
    for killed in (False, True):
        with TemporaryDirectory() as scratch, redirect_stderr(StringIO()):
            victim = Victim(Path(scratch), killed)
            for name in victim.files:
                counts = Counter(victim.damage_file(name, harm, chance) for harm in HARMS)
                print(f"{name}, after a {'kill' if killed else 'clean stop'}: {dict(counts)}", flush=True)
            print(f"its backup: {dict(Counter(victim.damage_backup(harm, chance) for harm in HARMS))}")


def main():
    damage_everything()
    kill_everywhere()
