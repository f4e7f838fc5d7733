"""Libraries that a server does not need in order to start. Each is imported when one of its names is first used.

Write `from app.deferred import httpx` in place of `import httpx`, and use none of its names at module level.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["aead", "aiosmtplib", "ec", "httpx", "ifaddr", "segno", "serialization"]


class _Module:
    """Unlike `importlib.util.LazyLoader` in Python 3.11, this is safe in threads."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


if TYPE_CHECKING:
    import aiosmtplib
    import httpx
    import ifaddr
    import segno
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.ciphers import aead
else:
    aead = _Module("cryptography.hazmat.primitives.ciphers.aead")
    aiosmtplib = _Module("aiosmtplib")
    ec = _Module("cryptography.hazmat.primitives.asymmetric.ec")
    httpx = _Module("httpx")
    ifaddr = _Module("ifaddr")
    segno = _Module("segno")
    serialization = _Module("cryptography.hazmat.primitives.serialization")
