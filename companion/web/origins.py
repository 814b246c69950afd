"""Keeps other sites from acting through a player's browser."""

import re
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address

from flask import request

from companion.games.base.message import quoted
from companion.web.errors import Refused

# Nobody can own a name under these on the internet.
_PRIVATE_DOMAINS = (".local", ".localhost", ".home.arpa", ".internal", ".lan", ".home", ".test")
_PORT = re.compile(r":\d*$")


def asked_name() -> str:
    """Returns the host name that the request was addressed to, without its port."""
    return _name_in(request.headers.get("Host", ""))


def is_ours(name: str, configured: Collection[str]) -> bool:
    """Tells whether no stranger can own this name, and so point it at us (DNS rebinding)."""
    with suppress(ValueError):
        return bool(ip_address(name))
    return "." not in name or name.endswith(_PRIVATE_DOMAINS) or name in configured


def refuse_other_sites(configured: Collection[str]) -> None:
    """Refuses a request to a name that is not ours, and a change that another site's page asks for."""
    if not is_ours(name := asked_name(), configured):
        raise Refused(421, "http.other-name", name=quoted(name))
    if request.method not in ("GET", "HEAD") and not _is_from_our_page(configured):
        raise Refused(403, "http.other-site")


def _is_from_our_page(configured: Collection[str]) -> bool:
    if (origin := request.headers.get("Origin")) is None:
        return True  # no browser sent it
    if origin == "null":
        # Some browsers say this of our own pages. Another site can send neither of these without CORS.
        return request.is_json or "Authorization" in request.headers
    site = origin.partition("://")[2].lower()
    return site == request.headers.get("Host", "").lower() or _name_in(site) in configured


def _name_in(host: str) -> str:
    return _PORT.sub("", host).strip("[]").removesuffix(".").lower()
