"""Offers stand-ins for a search, which a worker process can import."""

import os
import signal
from dataclasses import dataclass


@dataclass
class Probe:
    """A Probe is a job that answers with the process that it ran in."""

    survives_only_in: int | None = None

    def run(self):
        if self.survives_only_in not in (None, os.getpid()):
            os.kill(os.getpid(), signal.SIGKILL)
        return os.getpid()


class Endless:
    """An Endless job prints the process that it runs in, and never answers."""

    def run(self):
        print(os.getpid(), flush=True)
        while True:
            signal.pause()
