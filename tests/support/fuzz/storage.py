"""Flips one bit of a data folder or of a backup."""

from contextlib import contextmanager

from tests.support.damage import Victim, flip_a_bit


@contextmanager
def stored(scratch):
    victim = Victim(scratch, killed=True)

    def attempt(chance):
        name = chance.choice(["journal.sqlite3", "journal.sqlite3-wal", None])
        outcome = (
            victim.damage_file(name, flip_a_bit, chance) if name else victim.damage_backup(flip_a_bit, chance)
        )
        return "accepted" if outcome == "whole" else "refused"

    yield attempt
