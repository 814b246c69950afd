"""Sets up the log. It says where a fault lay, but not its words, which may quote a hand or a token."""

import logging
import sys
import threading
import traceback
from pathlib import Path
from types import TracebackType

from companion.games.base.message import printable
from companion.storage.database import DatabaseError

# These speak only of the system.
_QUOTABLE = (OSError, ImportError, DatabaseError)
# These threads see no game, so whatever they say may be quoted.
_DEVICE_THREADS = ("camera", "pad")

dead_threads: dict[str, str] = {}
"""This holds the cause of each thread's death, by the thread's name."""

_log = logging.getLogger(__name__)


class RedactingFormatter(logging.Formatter):
    """A RedactingFormatter prints a traceback without the exception's words, unless they are the system's."""

    def formatException(  # noqa: N802 (the library's name)
        self, ei: tuple[type[BaseException] | None, BaseException | None, TracebackType | None]
    ) -> str:
        _, error, trace = ei
        return "".join([*traceback.format_tb(trace), _summary(error)])


def configure_logging() -> None:
    """Sends the log, and every exception that nothing catches, to standard error in redacted form."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter())
    logging.basicConfig(handlers=[handler])
    sys.excepthook = lambda _kind, error, _trace: _log.critical("The server failed", exc_info=error)
    threading.excepthook = _note_death


def cause(error: BaseException, quotable: bool = False) -> str:
    """Says in one line what failed and where."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return printable(f"{_summary(error, quotable)}, at {Path(place.filename).name}:{place.lineno}")


def _summary(error: BaseException | None, quotable: bool = False) -> str:
    said = f": {error}" if quotable or isinstance(error, _QUOTABLE) else ""
    return type(error).__name__ + said


def _note_death(death: threading.ExceptHookArgs) -> None:
    if death.thread and (error := death.exc_value):
        name = death.thread.name
        why = cause(error, quotable=name in _DEVICE_THREADS)
        _log.critical("The %s thread has stopped: %s", name, why, exc_info=error)
        dead_threads[name] = why
