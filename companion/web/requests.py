"""What a request carries: its body, and its idempotency key."""

from contextlib import ExitStack
from typing import Any

from flask import Response, after_this_request, request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge

from companion import files
from companion.games.base.errors import BadInput, located
from companion.games.base.message import Message
from companion.web.uploads import Uploads

MAX_BODY_BYTES = 64_000
MAX_IDEMPOTENCY_KEY = 255
MAX_PHOTO_BYTES = 30_000_000
PHOTO_ROUTES = ("/camera/photo", "/api/desk/position")

_uploads = Uploads()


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
    data = _upload() if request.path in PHOTO_ROUTES else request.get_data()
    if len(data) == request.max_content_length:
        raise RequestEntityTooLarge
    if len(data) < (request.content_length or 0):
        raise ClientDisconnected
    return data


def _upload() -> bytes:
    """A large one keeps its turn in memory until the request has been answered."""
    beginning = b""
    while len(beginning) <= MAX_BODY_BYTES:
        if not (more := request.stream.read(MAX_BODY_BYTES)):
            return beginning
        beginning += more
    turn = ExitStack()

    @after_this_request
    def end_turn(response: Response) -> Response:
        turn.close()
        return response

    return turn.enter_context(_uploads.received(beginning, request.stream))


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
