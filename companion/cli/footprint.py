"""Keeps the server small."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

_M_ARENA_MAX = -8


def keep_the_heap_small() -> None:
    """glibc would give threads heaps of their own, though only one of Python's runs at a time."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)


@contextmanager
def without_openssl() -> Iterator[None]:
    """For imports. It takes 5 MB, and we speak no TLS. Most builds of Python have a SHA-256 of their own."""
    optional = ("ssl", "_hashlib") if find_spec("_sha2") or find_spec("_sha256") else ("ssl",)
    hidden = [name for name in optional if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
