"""The commands: the one place where the parts are wired together."""

from companion.cli.footprint import without_openssl

with without_openssl():
    import hmac  # noqa: F401 (before any library asks for it, and loads OpenSSL by that)
