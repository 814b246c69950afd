"""This module runs slow jobs in other processes, since in a thread they would slow every request."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from multiprocessing.connection import Connection
from typing import NamedTuple, Protocol, TypeVar

from companion.games.base.errors import BadInput
from companion.logs import configure_logging

_TRIES = 2

_log = logging.getLogger(__name__)
_to_server: ContextVar[Connection] = ContextVar("pipe to the server")

T_co = TypeVar("T_co", covariant=True)


class Job(Protocol[T_co]):
    """A Job is any value that can be pickled and run."""

    def run(self) -> T_co: ...


class WorkerFailed(Exception):
    """WorkerFailed says that the process died before it answered."""


class Progress(NamedTuple):
    """Progress says how many of its steps a job has done."""

    done: int
    steps: int


def report_progress(done: int, steps: int) -> None:
    """Tells the caller of `run_once` how far its job has come. Only that job may call this."""
    _to_server.get().send(Progress(done, steps))


def run_once(job: Job[T_co], on_progress: Callable[[Progress], object] = lambda _: None) -> T_co:
    """Runs a job in a new process, whose memory is all given back afterwards."""
    child = _Process()
    try:
        return child.ask(job, on_progress)
    except (EOFError, OSError) as error:
        raise WorkerFailed from error
    finally:
        child.kill()


class Worker:
    """A Worker runs one job at a time. Its process starts with the first, and is replaced if it dies."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: _Process | None = None

    def run(self, job: Job[T_co]) -> T_co:
        """Runs a job that must be done. If it fails in two processes, it is run in this one."""
        for _ in range(_TRIES):
            with suppress(WorkerFailed):
                return self.run_isolated(job)
        return job.run()  # a slow server is better than a game that cannot go on

    def run_isolated(self, job: Job[T_co]) -> T_co:
        """Runs a job that may crash its process, and raises WorkerFailed if it does."""
        with self._lock:
            try:
                self._child = self._child or _Process()
                return self._child.ask(job)
            except (EOFError, OSError) as error:
                _log.warning("A worker failed: %r", error)
                self._stop()
                raise WorkerFailed from error

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None


class _Process:
    def __init__(self) -> None:
        # A fork would copy the server's port, its lock file and any lock that another thread holds.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_run_jobs, args=(far_end,), name="worker", daemon=True)
        with far_end:
            self._process.start()

    def ask(self, job: Job[T_co], on_progress: Callable[[Progress], object] = lambda _: None) -> T_co:
        self._pipe.send(job)
        while isinstance(sent := self._pipe.recv(), Progress):
            on_progress(sent)
        result: T_co | BadInput = sent
        if isinstance(result, BadInput):
            raise result
        return result

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _run_jobs(pipe: Connection) -> None:
    configure_logging()
    _to_server.set(pipe)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too, but stopping is the server's job
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    try:
        with suppress(EOFError, ConnectionError):
            while True:
                pipe.send(_outcome(pipe.recv()))
    except Exception:  # noqa: BLE001 (multiprocessing would print its words, which may quote a hand)
        _log.exception("A job failed")


def _outcome(job: Job[T_co]) -> T_co | BadInput:
    try:
        return job.run()
    except BadInput as error:
        return error


def _exit_with_the_server() -> None:
    """Ends this process when the server ends, even in mid-job and even if the server was killed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
