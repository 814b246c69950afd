"""Waits for what another thread or process does."""

import time


def until(condition):
    """Returns the condition's first true value. The deadline only stops a hang: it measures nothing."""
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
