"""Makes and keeps the table's self-signed certificate. The library for that is loaded only when needed."""

import ssl
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from companion import files

# iOS refuses a certificate that is valid for more than 825 days.
VALID_FOR = timedelta(days=820)
# It is dated this far back, and renewed this long before its end, since a Pi's clock can be days out.
CLOCK_MARGIN = timedelta(days=30)
MAX_NAMES = 8


class Certificate:
    """A Certificate is one private file that holds a key and the certificate for it.

    A phone has passed the browser's warning for this very certificate, so only `renew` replaces a whole one.
    """

    def __init__(self, path: Path, clock: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._path, self._clock = path, clock
        self._lock = threading.Lock()
        self._loaded: ssl.SSLContext | None = None

    def context(self, host: str) -> ssl.SSLContext:
        """Returns what a handshake needs. A file that is missing or damaged is made afresh, for `host`."""
        with self._lock:
            if self._loaded is None:
                with suppress(OSError):
                    self._loaded = self._load()
            return self._loaded or self._replace([host])

    def renew(self, host: str) -> None:
        """Replaces the certificate unless it names `host` and is well in date. Earlier names are kept."""
        from cryptography import x509

        with self._lock:
            names: list[str] = []
            with suppress(OSError, ValueError, x509.ExtensionNotFound):
                self._loaded = self._load()
                stored = x509.load_pem_x509_certificate(self._path.read_bytes())
                extension = stored.extensions.get_extension_for_class(x509.SubjectAlternativeName)
                names = [str(name.value) for name in extension.value]
                in_date = (
                    stored.not_valid_before_utc <= self._clock() < stored.not_valid_after_utc - CLOCK_MARGIN
                )
                if in_date and host in names:
                    return
            self._replace(list(dict.fromkeys([host, *names]))[:MAX_NAMES])

    def _replace(self, names: Sequence[str]) -> ssl.SSLContext:
        with files.replacing(self._path, private=True) as file:
            file.write(_self_signed(names, self._clock() - CLOCK_MARGIN))
        self._loaded = self._load()
        return self._loaded

    def _load(self) -> ssl.SSLContext:
        self._path.chmod(0o600)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._path, password="")  # or OpenSSL would ask at the terminal
        return context


def _self_signed(names: Sequence[str], valid_from: datetime) -> bytes:
    """Returns a new key and its certificate, as PEM. It is no authority, so it can vouch for no other."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

    def alternative(name: str) -> x509.GeneralName:
        with suppress(ValueError):
            return x509.IPAddress(ip_address(name))
        return x509.DNSName(name)

    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "cloudtable")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(valid_from)
        .not_valid_after(valid_from + VALID_FOR)
        .add_extension(x509.SubjectAlternativeName(map(alternative, names)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
