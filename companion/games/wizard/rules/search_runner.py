"""Decides where a route search runs, and caches its answer. Neither changes what the answer is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import TypeAlias

from companion.games.wizard.rules.route_graph import Route
from companion.games.wizard.rules.route_search import RouteSearch, SearchTooLong

Runner: TypeAlias = Callable[[RouteSearch], Route]

# More than the hardest 7 by 7 board known needs, so that an ordinary table never hands a search over.
SHORT_SEARCH_FRONTIERS = 20_000
_ANSWERS_KEPT = 256

# This is global: the rules ask for rulings from any thread, and know nothing of who runs them.
_long_runner: Runner | None = None


@contextmanager
def long_searches_run_by(runner: Runner) -> Iterator[None]:
    """Hands each long search to `runner`, such as a worker process, while the context lasts."""
    global _long_runner
    before, _long_runner = _long_runner, runner
    try:
        yield
    finally:
        _long_runner = before


@lru_cache(_ANSWERS_KEPT)
def run_search(search: RouteSearch) -> Route:
    """Returns the search's answer. It starts in this thread, and is handed over if it proves long."""
    if (runner := _long_runner) is None:
        return search.run()
    with suppress(SearchTooLong):
        return search.run(SHORT_SEARCH_FRONTIERS)
    return runner(search)
