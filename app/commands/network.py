"""The socket that the server listens on, and the address under which friends reach it."""

import errno
import ipaddress
import os
import re
import socket
import sys
from contextlib import suppress

from app.commands import CommandError
from app.deferred import ifaddr

ALL_INTERFACES = ("0.0.0.0", "::")
_MAX_OPEN_FILES = 65_536
# Limits on unsent data, in bytes and in milliseconds. Not every system has these options.
_SLOW_CLIENT_OPTIONS = {"TCP_NOTSENT_LOWAT": 64_000, "TCP_USER_TIMEOUT": 60_000}
# Matches virtual adapters: by the name's prefix on Linux and macOS, and by a word in the name on Windows.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|lx[cd]br|vmnet|vbox|u?tun|tap|wg|zt)|virtual|vpn|tailscale|tunnel|zerotier",
    re.IGNORECASE,
)


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
        listener = socket.create_server((str(address[0]), port), family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        raise CommandError(_cannot_listen(host, port, getattr(error, "errno", None))) from None
    # Accepted connections inherit these options. Without them the kernel buffers megabytes indefinitely for a client
    # that never reads.
    for name, value in _SLOW_CLIENT_OPTIONS.items():
        with suppress(AttributeError, OSError):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def trusted_proxies() -> list[str]:
    """The peers whose forwarded headers count. On an IPv6 socket, an IPv4 peer appears as `::ffff:127.0.0.1`."""
    given = [each.strip() for each in os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1").split(",")]
    mapped = []
    for each in given:
        with suppress(ValueError):
            block = ipaddress.IPv4Network(each)
            mapped.append(f"::ffff:{block.network_address}/{96 + block.prefixlen}")
    return given + mapped


def allow_many_connections() -> None:
    """Raises the soft limit on file descriptors, which is only 256 or 1,024 on many systems."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MAX_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _MAX_OPEN_FILES)
        with suppress(OSError, ValueError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _cannot_listen(host: str, port: int, code: int | None) -> str:
    if code == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop what is using it, or choose another: --port {port % 65535 + 1}"
    if code == errno.EACCES:
        return f"You may not listen on port {port}. Choose one above 1023, such as --port 8000"
    return f"Cannot listen on “{host}”. Give --host an address of this machine, or leave it out."


def local_network_address() -> str:
    """Guesses this machine's LAN address, preferring a physical adapter to a container's or a VPN's."""
    candidates = [
        (
            bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)),
            not ip.ip.startswith("192.168."),
            not address.is_private,
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_reachable(address := ipaddress.IPv4Address(ip.ip))
    ]
    if not candidates:
        raise CommandError(
            "--share found no network. Connect to one, or set MURANO_BASE_URL to this machine's address."
        )
    return min(candidates)[-1]


def _is_reachable(address: ipaddress.IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def is_local_only(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def http_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
