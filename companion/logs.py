"""The server's log. It says where a fault lay, but not its words, which may quote a hand or a token."""

import logging
import sys
import threading
import traceback
from types import TracebackType

from companion.table.database import DatabaseError

# These speak only of the system.
_QUOTABLE = (OSError, DatabaseError)

_log = logging.getLogger(__name__)


class Discreet(logging.Formatter):
    def formatException(  # noqa: N802 (the library's name)
        self, ei: tuple[type[BaseException] | None, BaseException | None, TracebackType | None]
    ) -> str:
        _, error, trace = ei
        said = f": {error}" if isinstance(error, _QUOTABLE) else ""
        return "".join([*traceback.format_tb(trace), type(error).__name__, said])


def log_discreetly() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet())
    logging.basicConfig(handlers=[handler])
    sys.excepthook = lambda _kind, error, _trace: _log.critical("The server failed", exc_info=error)
    threading.excepthook = lambda failed: _log.critical("A thread failed", exc_info=failed.exc_value)
