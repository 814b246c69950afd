"""Runs the application under cheroot, and finds the address at which phones reach it."""

import ipaddress
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import ifaddr
from cheroot import wsgi
from flask import Blueprint

from companion.editions import Shelf
from companion.sensing.loop import SensingLoop
from companion.table.rooms import Rooms
from companion.table.watchers import MAX_WATCHERS
from companion.web.app import create_app

# Every event stream holds a thread, and actions must still find one.
THREADS = MAX_WATCHERS + 16
MAX_HEADER_BYTES = 16_000

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


class Server:
    def __init__(
        self,
        rooms: Rooms,
        shelf: Shelf,
        sensors: SensingLoop,
        host: str,
        port: int,
        demo: Blueprint | None = None,
    ) -> None:
        self._rooms, self._host = rooms, host
        app = create_app(rooms, shelf, sensors, self.address, demo)
        self._cheroot = wsgi.Server(
            (host, port), app, numthreads=THREADS, request_queue_size=128, shutdown_timeout=2
        )
        self._cheroot.max_request_header_size = MAX_HEADER_BYTES

    def address(self) -> str:
        """Worked out each time, since a Pi may join its network after we start. Never a .local name."""
        host = lan_address() if self._host in ("0.0.0.0", "::", "") else self._host
        port = self._cheroot.bind_addr[1]
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    @contextmanager
    def running(self) -> Iterator[None]:
        self._cheroot.prepare()
        if os.name == "posix" and self._cheroot.socket:
            # cheroot leaves this off for port 0, and a restart on the port it picked then fails for a minute.
            self._cheroot.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        thread = threading.Thread(target=self._cheroot.serve, name="server", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._rooms.watchers.close()
            self._cheroot.stop()
            thread.join()


def lan_address() -> str:
    """This machine's likeliest address on the table's Wi-Fi."""
    candidates = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(candidates, key=lambda candidate: candidate[:2])[2] if candidates else "127.0.0.1"
