"""What a request carries: its body, and its idempotency key."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from companion import files
from companion.games.errors import BadInput, located
from companion.games.message import Message
from companion.web.errors import Refused

MAX_BODY_BYTES = 64_000
MAX_IDEMPOTENCY_KEY = 255
MAX_PHOTO_BYTES = 30_000_000
PHOTO_ROUTES = ("/camera/photo", "/api/desk/position")
MAX_UPLOADS = 4

_uploads = threading.Semaphore(MAX_UPLOADS)


def body_limit(path: str) -> int:
    return MAX_PHOTO_BYTES if path in PHOTO_ROUTES else MAX_BODY_BYTES


def refuse_if_too_large() -> None:
    """Before anything else, since cheroot reads a body to its end after every answer but a 413."""
    limit = body_limit(request.path)
    # A chunked body has no length to refuse it by, and would only be cut off at the limit.
    request.max_content_length = limit + 1
    if (request.content_length or 0) > limit:
        raise RequestEntityTooLarge


def raw_body() -> bytes:
    with _upload_place() if request.path in PHOTO_ROUTES else nullcontext():
        if len(data := request.get_data()) == request.max_content_length:
            raise RequestEntityTooLarge
    return data


@contextmanager
def _upload_place() -> Iterator[None]:
    """Anyone may send the desk a photo, and one for each thread would not fit in a Pi."""
    if not _uploads.acquire(blocking=False):
        raise Refused(503, "http.many-uploads")
    try:
        yield
    finally:
        _uploads.release()


def body(if_empty: Any = None) -> Any:
    data = raw_body()
    if not data and if_empty is not None:
        return if_empty
    with located(Message("input.request")):
        return files.read_json(data)


def idempotency_key() -> str | None:
    key = request.headers.get("Idempotency-Key")
    if key and len(key) > MAX_IDEMPOTENCY_KEY:
        raise BadInput("http.long-key", limit=MAX_IDEMPOTENCY_KEY)
    return key
