"""Reads what a request carries: its body, and its idempotency key."""

from fnmatch import fnmatchcase
from typing import Any

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from companion import parsing
from companion.games.base.errors import BadInput, located
from companion.games.base.message import Message

MAX_BODY_BYTES = 64_000
MAX_IDEMPOTENCY_KEY = 255
MAX_PHOTO_BYTES = 30_000_000
MAX_FRAME_BYTES = 2_000_000
MAX_BACKUP_BYTES = 110_000_000
MAX_RECORD_BYTES = 1_000_000
RESTORE_ROUTE, RECORD_ROUTE = "/api/restore", "/api/desk/record"
FRAMES_ROUTE = "/api/camera/frames"
PHOTO_ROUTES = (
    "/camera/photo",
    "/api/desk/position",
    "/api/desk/alike",
    "/api/desk/pictures",
    "/api/games/*/photos",
    "/api/boxes/draft/*",
)
_FILE_LIMITS = {
    FRAMES_ROUTE: MAX_FRAME_BYTES,
    RESTORE_ROUTE: MAX_BACKUP_BYTES,
    RECORD_ROUTE: MAX_RECORD_BYTES,
    "/api/editions": parsing.MAX_BOX_BYTES,
}


def body_limit(path: str) -> int:
    """Returns the most bytes that a request to this path may carry."""
    if any(fnmatchcase(path, it) for it in PHOTO_ROUTES):
        return MAX_PHOTO_BYTES
    return _FILE_LIMITS.get(path, MAX_BODY_BYTES)


def refuse_if_too_large() -> None:
    """Refuses a body that is over its limit. It must come first, since the server has not read that body."""
    request.max_content_length = body_limit(request.path)
    if (request.content_length or 0) > request.max_content_length:
        raise RequestEntityTooLarge


def raw_body() -> bytes:
    """Returns the body's bytes. A body over MAX_BODY_BYTES can be asked for only once."""
    if (length := request.content_length or 0) > MAX_BODY_BYTES:
        return request.input_stream.read(length)  # get_data() would hold a photo twice
    return request.get_data()


def body(if_empty: Any = None) -> Any:
    """Returns the body as decoded JSON, or `if_empty` if that is given and there is no body."""
    data = raw_body()
    if not data and if_empty is not None:
        return if_empty
    with located(Message("input.request")):
        return parsing.read_json(data)


def idempotency_key() -> str | None:
    """Returns the request's Idempotency-Key header, if it has one."""
    key = request.headers.get("Idempotency-Key")
    if key and len(key) > MAX_IDEMPOTENCY_KEY:
        raise BadInput("http.long-key", limit=MAX_IDEMPOTENCY_KEY)
    return key
