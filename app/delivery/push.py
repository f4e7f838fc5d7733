"""Web push: encrypts a notification for one browser (RFC 8291) and signs it with the VAPID key (RFC 8292)."""

from __future__ import annotations

import base64
import json
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from app.deferred import ec, httpx, serialization
from app.delivery.http import HttpPost, ShortMessage

# Push services refuse a signature that is valid for more than a day.
_SIGNATURE_LIFETIME = timedelta(hours=12)
# In characters. At up to four bytes each, a message stays under the 4,096 bytes that every service accepts.
_MAX_BODY_LENGTH = 600


class Subscription(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str

    def has_valid_keys(self) -> bool:
        try:
            point = _b64decode(self.p256dh)
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
            return len(point) == 65 and len(_b64decode(self.auth)) == 16
        except ValueError:
            return False


class VapidSender(NamedTuple):
    private_key: str
    # The operator's contact for the push service: a mailto: or https: URL.
    contact: str


def new_private_key() -> str:
    return _b64encode(ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value.to_bytes(32))


def public_key(private_key: str) -> str:
    """Returns the public key in the format of the browser's `applicationServerKey`."""
    point = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return _b64encode(_key(private_key).public_key().public_bytes(*point))


def build_post(
    sender: VapidSender, to: Subscription, message: ShortMessage, tag: str, ttl: timedelta, now: datetime
) -> HttpPost:
    """Builds the push request.

    The browser replaces an earlier notification with the same `tag`. No Topic header is sent, because Apple's service
    may refuse it.
    """
    # Imported late: it loads two HTTP libraries, which a server that never pushes does not need in memory.
    from pywebpush import WebPusher

    content = {"title": message.title, "body": message.body[:_MAX_BODY_LENGTH], "url": message.url, "tag": tag}
    keys: dict[str, Any] = {"p256dh": to.p256dh, "auth": to.auth}
    body = WebPusher({"endpoint": to.endpoint, "keys": keys}).encode(json.dumps(content, ensure_ascii=False).encode())
    url = httpx.URL(to.endpoint)
    hour = now.replace(minute=0, second=0, microsecond=0)
    headers = {
        "authorization": _signature(sender, f"{url.scheme}://{url.netloc.decode()}", hour),
        "content-encoding": "aes128gcm",
        "content-type": "application/octet-stream",
        # Apple's service refuses 0.
        "ttl": str(max(1, int(ttl.total_seconds()))),
        # With a lower urgency, delivery may wait until a sleeping phone wakes.
        "urgency": "high",
    }
    return HttpPost(to.endpoint, headers, body["body"])


@lru_cache(maxsize=64)
def _signature(sender: VapidSender, service: str, hour: datetime) -> str:
    """Returns the VAPID header. It is cached because Apple asks for a new one at most once an hour."""
    from py_vapid import Vapid02

    claims = {"aud": service, "sub": sender.contact, "exp": int((hour + _SIGNATURE_LIFETIME).timestamp())}
    return str(Vapid02(_key(sender.private_key), {"no-strict": True}).sign(claims)["Authorization"])


@lru_cache(maxsize=1)
def _key(private_key: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(_b64decode(private_key)), ec.SECP256R1())


def _b64encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _b64decode(text: str) -> bytes:
    return base64.b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
