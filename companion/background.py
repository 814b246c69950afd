"""Runs threads that last as long as a `with` block."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def background(name: str, run: Callable[[threading.Event], None]) -> Iterator[None]:
    """Calls `run` in a thread. When the block ends, this sets the event that `run` was given, and waits."""
    stopping = threading.Event()
    thread = threading.Thread(target=run, args=(stopping,), name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
