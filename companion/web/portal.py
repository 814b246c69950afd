"""Serves the hotspot's captive portal.

On the hotspot every name leads here. A phone's connectivity check is sent to the welcome page, and from then
on gets the answer that the internet would give, so that the phone does not leave for another network.
"""

import threading
import time
from collections.abc import Callable, Collection
from functools import partial
from importlib.resources import files

from flask import Blueprint, Response, redirect, render_template_string, request
from flask.typing import ResponseReturnValue

from companion.games.base.message import Message
from companion.text import LANGUAGES, words
from companion.web.origins import asked_name, is_ours

FORGOTTEN_AFTER_SECONDS = 6 * 3600
MAX_GUESTS = 256

_APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
# By the path that each system asks for.
_CHECK_ANSWERS = {
    "/generate_204": "",  # Android and Chrome
    "/gen_204": "",
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
    "/success.txt": "success\n",  # Firefox
    "/canonical.html": '<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>',
}


class Guests:
    """Guests remembers the addresses of the devices that have chosen to stay on the hotspot."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._seen_at: dict[str | None, float] = {}

    def add(self, address: str | None) -> None:
        with self._lock:
            self._seen_at.pop(address, None)
            self._seen_at[address] = time.monotonic()
            if len(self._seen_at) > MAX_GUESTS:
                del self._seen_at[next(iter(self._seen_at))]

    def __contains__(self, address: str | None) -> bool:
        seen_at = self._seen_at.get(address)
        return seen_at is not None and time.monotonic() - seen_at < FORGOTTEN_AFTER_SECONDS


def portal_routes(address: Callable[[], str], names: Collection[str]) -> Blueprint:
    """Returns the welcome pages, and a hook that answers requests to any name that is not ours."""
    routes, guests = Blueprint("portal", __name__), Guests()

    @routes.before_app_request
    def answer_for_other_hosts() -> ResponseReturnValue | None:
        if is_ours(asked_name(), names):
            if request.path.startswith("/api/"):  # it is at the table already, perhaps from before a restart
                guests.add(request.remote_addr)
            return None
        if request.method not in ("GET", "HEAD"):
            return None
        if request.remote_addr not in guests:
            return redirect(f"{address()}/welcome")
        if (answer := _CHECK_ANSWERS.get(request.path)) is None:
            # Not the front page: this may be a sign-in window, at an address that we don't know it by.
            return redirect(f"{address()}/welcome/stay")
        return Response(answer, 200 if answer else 204)

    @routes.get("/welcome")
    def welcome() -> str:
        return _page(address(), staying=False)

    @routes.get("/welcome/stay")
    def stay() -> str:
        guests.add(request.remote_addr)
        return _page(address(), staying=True)

    return routes


def _page(address: str, staying: bool) -> str:
    """Renders the welcome page. It is not the join page, since a phone's sign-in window forgets a seat."""
    language = request.accept_languages.best_match(LANGUAGES, default=LANGUAGES[0])
    template = (files(__package__) / "portal.html").read_text(encoding="utf-8")
    return render_template_string(
        template, language=language, address=address, staying=staying, say=partial(_say, language)
    )


def _say(language: str, key: str, **params: str) -> str:
    return words(Message(key, **params), language)
