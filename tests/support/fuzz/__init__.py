"""This package does seeded fuzzing. A target is a context manager for a function that tries one input."""

from collections import Counter
from random import Random

from tests.support.fuzz import readers, requests, serial, storage

TARGETS = {
    "serial-host": serial.host,
    "serial-firmware": serial.firmware_decoder,
    "serial-board": serial.whole_board,
    "position": readers.position,
    "record": readers.record,
    "edition": readers.edition,
    "configuration": readers.configuration,
    "request": requests.bodies,
    "storage": storage.stored,
}


def fuzz(name, seeds, scratch):
    """Counts the outcomes. Anything but a sound answer or a clear refusal is raised."""
    outcomes = Counter()
    with TARGETS[name](scratch) as attempt:
        for seed in seeds:
            try:
                outcomes[attempt(Random(seed))] += 1
            except Exception as error:
                error.add_note(f"Found by the target {name}, at seed {seed}.")
                raise
    return outcomes
