"""Chooses the port for HTTPS, and gives each handshake the table's certificate."""

import logging
import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from companion import files
from companion.games.base.errors import BadInput
from companion.storage.layout import CERTIFICATE_FILE, HTTPS_PORT_FILE
from companion.web.certificate import Certificate
from companion.web.errors import Refused
from companion.web.listener import listening_socket

# Never 443. On the hotspot every name leads here, so a guest's browser would meet the warning on any site.
USUAL_HTTPS_PORT = 8443
_OFFSET = 443  # from the HTTP port, so that servers on neighbouring ports do not meet
_PORTS = range(1024, 65536)

_log = logging.getLogger(__name__)


class Https:
    """Https is the port and the certificate that a data folder keeps for phones that are its camera."""

    def __init__(self, folder: Path, host: Callable[[], str]) -> None:
        """Takes a function that returns the host for phones to ask for."""
        self.port = 0
        self._certificate, self._host = Certificate(folder / CERTIFICATE_FILE), host
        self._port_file = folder / HTTPS_PORT_FILE
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        """This has no certificate. It is given one in each handshake, so most tables never make one."""
        self.context.sni_callback = self._give_certificate

    def listen(self, host: str, http_port: int, configured: int | None) -> socket.socket:
        """Returns a socket on the configured port, or else on the likeliest one that is free."""
        if configured is None:
            for port in self._likely_ports(http_port):
                with suppress(OSError):
                    return self._listen(host, port)
        try:
            return self._listen(host, configured or 0)
        except OSError as error:
            raise BadInput("serve.no-https", port=configured or 0, reason=str(error)) from None

    def prepare(self) -> None:
        """Readies the table for a new phone: it renews the certificate if need be, and notes the port."""
        try:
            self._certificate.renew(self._host())
            if self._noted_port() != self.port:
                with files.replacing(self._port_file, private=True) as file:
                    file.write(b"%d\n" % self.port)
        except OSError as error:
            raise Refused(503, "http.not-saved", reason=files.reason(error)) from None

    def _listen(self, host: str, port: int) -> socket.socket:
        listening = listening_socket(host, port)
        self.port = listening.getsockname()[1]
        return listening

    def _likely_ports(self, http_port: int) -> Iterator[int]:
        """Yields the port that a phone was last given, and then the usual one beside this HTTP port."""
        if noted := self._noted_port():
            yield noted
        if http_port in _PORTS and http_port + _OFFSET in _PORTS:
            yield http_port + _OFFSET
        elif http_port:
            yield USUAL_HTTPS_PORT

    def _noted_port(self) -> int | None:
        with suppress(OSError, ValueError):
            if 0 < (port := int(self._port_file.read_bytes())) < _PORTS.stop:
                return port
        return None

    def _give_certificate(
        self, connection: ssl.SSLSocket | ssl.SSLObject, _name: str | None, _context: object
    ) -> int | None:
        try:
            connection.context = self._certificate.context(self._host())
        except OSError as error:
            _log.warning("There is no certificate for HTTPS: %s", error)
            return ssl.ALERT_DESCRIPTION_INTERNAL_ERROR
        return None
