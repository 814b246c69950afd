"""Compresses what the pages load. Never a view, whose size could then tell of a secret."""

import gzip
from functools import lru_cache

from flask import Response, request

_FOLDERS = ("/static/", "/text/", "/art/")


def compressed(response: Response) -> Response:
    if not request.path.startswith(_FOLDERS):
        return response
    del response.headers["Content-Disposition"], response.headers["Last-Modified"]  # the ETag is enough
    response.vary.add("Accept-Encoding")
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(_gzipped(response.get_data()))
        response.content_encoding = "gzip"
        if tag := response.get_etag()[0]:
            response.set_etag(tag, weak=True)  # the same file, in other bytes
    return response


@lru_cache(maxsize=256)
def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)
