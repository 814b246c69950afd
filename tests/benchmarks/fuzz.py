"""Fuzzes each target for FUZZ_SECONDS (60), from FUZZ_SEED (a fresh one). FUZZ_TARGETS names only some."""

import os
import secrets
import time
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.fuzz import TARGETS, fuzz


def seeds_for(seconds, first):
    ends_at = time.monotonic() + seconds
    return takewhile(lambda _: time.monotonic() < ends_at, count(first))


def main():
    first = int(os.environ.get("FUZZ_SEED") or secrets.randbelow(10**9))
    print(f"from seed {first}")
    for name in os.environ.get("FUZZ_TARGETS", "").split() or TARGETS:
        with TemporaryDirectory() as scratch:
            outcomes = fuzz(name, seeds_for(float(os.environ.get("FUZZ_SECONDS", 60)), first), Path(scratch))
        print(f"{name}: {outcomes.total()} inputs, of which {outcomes['accepted']} were accepted", flush=True)
