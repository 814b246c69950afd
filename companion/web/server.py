"""Runs the application behind its guards, and finds the address at which phones reach it."""

import http.client
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from ipaddress import ip_address

import ifaddr
from flask import Flask

from companion.config import EVERYWHERE, HTTP_PORT, Config
from companion.hosting.watchers import MAX_WATCHERS, Watchers
from companion.web.origins import refuse_other_sites
from companion.web.portal import portal_routes
from companion.web.transport import Listener

# Every event stream holds a thread, and actions must still find one.
THREADS = MAX_WATCHERS + 16

_ANSWER_SECONDS = 5
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


class Server:
    def __init__(
        self, config: Config, watchers: Watchers, make_app: Callable[[Callable[[], str]], Flask]
    ) -> None:
        """`make_app` is given a function that returns the server's address."""
        self._config, self._watchers = config, watchers
        self.app = make_app(self.address)
        self._guard(self.app)
        self._listener = Listener(config.server.host, config.port, self.app, THREADS)

    def address(self) -> str:
        """Worked out each time, since a Pi may join its network after we start."""
        return url(reachable_host(self._config), self._listener.bind_addr[1])

    def answers(self) -> bool:
        """Whether a request gets through to the application and back, as a phone's would."""
        host, port = self._listener.bind_addr
        own = http.client.HTTPConnection("127.0.0.1" if host in EVERYWHERE else host, port, _ANSWER_SECONDS)
        try:
            with closing(own):
                own.request("HEAD", "/", headers={"Connection": "close"})
                return own.getresponse().status == http.HTTPStatus.OK
        except (OSError, http.client.HTTPException):
            return False

    @contextmanager
    def running(self) -> Iterator[None]:
        self._listener.prepare()
        if os.name == "posix" and self._listener.socket:
            # cheroot leaves this off for port 0, and a restart on the port it picked then fails for a minute.
            self._listener.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        thread = threading.Thread(target=self._listener.serve, name="server", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._watchers.close()
            self._listener.stop()
            thread.join()

    def _guard(self, app: Flask) -> None:
        names = {self._config.server.host.lower(), *self._config.server.names}
        if self._config.hotspot.enabled:
            app.register_blueprint(portal_routes(self.address, names))  # first, to take what the next refuses
        app.before_request(lambda: refuse_other_sites(names))


def url(host: str, port: int) -> str:
    return "http://" + (f"[{host}]" if ":" in host else host) + ("" if port == HTTP_PORT else f":{port}")


def reachable_host(config: Config) -> str:
    """Never a .local name of our own choosing, which Android may not find."""
    if config.server.host not in EVERYWHERE:
        return config.server.host
    return lan_address(config.hotspot.address if config.hotspot.enabled else None)


def lan_address(hotspot: str | None = None) -> str:
    """This machine's likeliest address on the table's Wi-Fi."""
    candidates = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(candidates, key=lambda it: (it[2] != hotspot, *it[:2]))[2] if candidates else "127.0.0.1"
