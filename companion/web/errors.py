"""Every failure as JSON with a status, a message in words, and that message's key and parameters."""

import logging

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge

from companion.games.errors import BadInput, Illegal
from companion.games.message import Message, Param
from companion.table.database import DamagedDatabase, DatabaseError
from companion.table.room import Conflict
from companion.table.watchers import TooManyWatchers
from companion.text import words

_log = logging.getLogger(__name__)


class Refused(Exception):
    def __init__(self, status: int, key: str, /, **params: Param) -> None:
        super().__init__(status, key)
        self.status, self.message = status, Message(key, **params)


def install(app: Flask) -> None:
    for kind in (Refused, BadInput, Illegal, Conflict, TooManyWatchers, DatabaseError, HTTPException):
        app.register_error_handler(kind, _answer)
    app.register_error_handler(Exception, _own_fault)


def _own_fault(error: Exception) -> Response:
    # Flask would log the path, which can hold a join code.
    _log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return _answer(InternalServerError())


def _answer(error: Exception) -> Response:
    if isinstance(error, Illegal):
        status, body = 409, {**error.to_json(), "message": words(error.explanation)}
    else:
        status, message = _status_and_message(error)
        body = {**message.to_json(), "message": words(message)}
    response = jsonify(body)
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _status_and_message(error: Exception) -> tuple[int, Message]:
    match error:
        case Refused():
            return error.status, error.message
        case BadInput():
            return 400, error.message
        case Conflict():
            return 409, Message(error.key)
        case TooManyWatchers():
            return 503, Message("http.too-many-streams")
        case RequestEntityTooLarge():
            return 413, Message("http.too-large", limit=(request.max_content_length or 0) // 1000)
        case HTTPException():
            return error.code or 500, Message("http.other", status=error.code or 500, reason=error.name)
        case DamagedDatabase():
            return 503, Message("http.damaged", reason=str(error))
    return 503, Message("http.not-saved", reason=str(error))
