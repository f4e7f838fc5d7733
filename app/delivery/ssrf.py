"""SSRF protection: a URL from a user must not reach the operator's private network."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from app.delivery.errors import DeliveryError, DeliveryReason, PermanentDeliveryError

Resolver = Callable[[str], Awaitable[Sequence[str]]]

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# These ranges are not public, though some Python versions say so. The last is Azure's internal host service.
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20", "168.63.129.16/32")))
# DNS lookups cannot be cancelled, so they get their own pool, where slow ones cannot starve other work.
_DNS_THREADS = ThreadPoolExecutor(64, thread_name_prefix="look-up")


async def resolve(host: str) -> Sequence[str]:
    loop = asyncio.get_running_loop()
    found = await loop.run_in_executor(_DNS_THREADS, socket.getaddrinfo, host, None, 0, socket.SOCK_STREAM)
    return [str(address[0]) for *_, address in found]


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            address = IPv4Address(address.packed[-4:])
        elif address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _SPECIAL)


async def checked_addresses(host: str, resolver: Resolver, allow_private: bool) -> list[str]:
    """Resolves the host and checks its addresses. Connect to these, not to the name, to prevent DNS rebinding."""
    try:
        addresses = list(dict.fromkeys(await resolver(host)))
    except (OSError, UnicodeError):
        addresses = []
    if not addresses:
        raise DeliveryError(DeliveryReason.UNKNOWN_HOST, host=host)
    if not allow_private and not all(map(is_public, addresses)):
        raise PermanentDeliveryError(DeliveryReason.PRIVATE_HOST, host=host)
    return addresses
