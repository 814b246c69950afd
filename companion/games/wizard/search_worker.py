"""This module sends the referee's long searches to another process, so that they slow no request."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from companion.games.wizard.rules.search_runner import long_searches_run_by
from companion.worker import Worker


@contextmanager
def long_searches_in_a_worker() -> Iterator[None]:
    with closing(Worker()) as worker, long_searches_run_by(worker.run):
        yield
