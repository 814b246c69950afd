"""A second process for the referee's long searches. In a thread, one would slow every other request."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection

from companion.games.wizard.maze import Route
from companion.games.wizard.searches import long_searches_run_by
from companion.games.wizard.sweep import Search

_TRIES = 2

_log = logging.getLogger(__name__)


@contextmanager
def long_searches_in_a_worker() -> Iterator[None]:
    with closing(Worker()) as worker, long_searches_run_by(worker.run):
        yield


class Worker:
    """Runs one search at a time. Its process starts with the first, and is replaced if it dies."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: _Child | None = None

    def run(self, search: Search) -> Route:
        with self._lock:
            for _ in range(_TRIES):
                try:
                    self._child = self._child or _Child()
                    return self._child.ask(search)
                except (EOFError, OSError) as error:
                    _log.warning("The referee's worker failed: %r", error)
                    self._dismiss()
        return search.run()  # a slow server is better than a game that cannot go on

    def close(self) -> None:
        with self._lock:
            self._dismiss()

    def _dismiss(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None


class _Child:
    def __init__(self) -> None:
        # A fork would copy the server's port, its lock file and any lock that another thread holds.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_answer_searches, args=(far_end,), name="referee", daemon=True)
        with far_end:
            self._process.start()

    def ask(self, search: Search) -> Route:
        self._pipe.send(search)
        route: Route = self._pipe.recv()
        return route

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _answer_searches(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too, but stopping is the server's job
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(pipe.recv().run())


def _exit_with_the_server() -> None:
    """Even in mid-search, and even if the server was killed with no chance to say so."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
