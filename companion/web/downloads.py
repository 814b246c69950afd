"""This module sends a file that is made for one request, without ever holding it in memory."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Response, send_file

from companion import files


def download(name: str, write: Callable[[Path], object]) -> Response:
    """Returns the file that `write` makes at the path that it is given. It is deleted once it is sent."""
    with ExitStack() as stack:
        with files.writing():
            path = Path(stack.enter_context(TemporaryDirectory(prefix="cloudtable-"))) / name
        write(path)
        response = send_file(path, as_attachment=True, conditional=False, etag=False)
        response.direct_passthrough = False  # or the response would never be closed
        response.headers["Cache-Control"] = "no-store"
        response.call_on_close(stack.pop_all().close)
    return response
