"""Sends a POST request to a URL that a user supplied.

It uses httpx's bare transport, which follows no redirect, takes no proxy from the environment and logs no URL.
The response body is never read.
"""

from __future__ import annotations

import asyncio
import base64
import math
import ssl
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import NamedTuple

from app.deferred import httpx
from app.delivery import ssrf, tls
from app.delivery.errors import DeliveryError, DeliveryReason, PermanentDeliveryError, ReceiverGone

MAX_URL_LENGTH = 2000
RESPONSE_TIMEOUT_SECONDS = 15
_CONNECT_TIMEOUT_SECONDS = 4
_MAX_ADDRESSES_TRIED = 3
# Microsoft's push service throttles with 406.
_RETRYABLE_STATUSES = (406, 408, 425, 429)


class ShortMessage(NamedTuple):
    """A notification as short plain text, for web push and webhooks."""

    title: str
    body: str
    url: str
    link_text: str


class HttpPost(NamedTuple):
    url: str
    headers: Mapping[str, str]
    body: bytes


def host_of(url: str) -> str | None:
    """Returns the URL's host, or None if the URL is not a valid HTTP(S) target."""
    if len(url) > MAX_URL_LENGTH or not url.isprintable() or " " in url:
        return None
    try:
        parsed = httpx.URL(url)
        usable = parsed.scheme in ("http", "https") and (parsed.port is None or 0 < parsed.port < 65536)
        return parsed.host if usable and parsed.host and "%" not in parsed.host else None
    except (httpx.InvalidURL, ValueError):
        return None


class HttpSender:
    def __init__(self, allow_private: bool, resolver: ssrf.Resolver = ssrf.resolve) -> None:
        self.allow_private = allow_private
        self.resolver = resolver

    @cached_property
    def tls_context(self) -> ssl.SSLContext:
        return tls.client_context()

    async def send(self, post: HttpPost, now: datetime) -> None:
        url = httpx.URL(post.url)
        try:
            async with asyncio.timeout(RESPONSE_TIMEOUT_SECONDS):
                addresses = await ssrf.checked_addresses(url.raw_host.decode(), self.resolver, self.allow_private)
                response = await self._first_response(
                    [_request(url, each, post) for each in _addresses_to_try(addresses)]
                )
        except (TimeoutError, httpx.TimeoutException) as error:
            raise DeliveryError(DeliveryReason.NO_ANSWER, host=url.host) from error
        except (httpx.TransportError, OSError) as error:
            raise DeliveryError(
                DeliveryReason.UNSAFE if tls.is_tls_error(error) else DeliveryReason.UNREACHABLE, host=url.host
            ) from error
        if not response.is_success:
            raise _failure(url.host, response, now)

    def transport(self) -> httpx.AsyncBaseTransport:
        """Creates a transport for one request.

        A shared pool would key connections by IP address alone, and reuse them for host names that their certificates
        were not checked against.
        """
        return httpx.AsyncHTTPTransport(verify=self.tls_context)

    async def _first_response(self, requests: list[httpx.Request]) -> httpx.Response:
        try:
            async with self.transport() as transport:
                response = await transport.handle_async_request(requests[0])
                await response.aclose()
        except (httpx.ConnectError, httpx.ConnectTimeout):
            if len(requests) == 1:
                raise
            return await self._first_response(requests[1:])
        return response


def _addresses_to_try(addresses: list[str]) -> list[str]:
    """Orders the IP addresses to try. The other IP family comes second, in case the first has no route."""
    first, *others = addresses
    return [first, *sorted(others, key=lambda each: (":" in each) == (":" in first))][:_MAX_ADDRESSES_TRIED]


def _request(url: httpx.URL, address: str, post: HttpPost) -> httpx.Request:
    headers = {"host": url.netloc.decode(), "user-agent": "Murano", "connection": "close"}
    if url.userinfo:
        headers["authorization"] = "Basic " + base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
    return httpx.Request(
        "POST",
        url.copy_with(host=address, userinfo=b""),
        headers=headers | dict(post.headers),
        content=post.body,
        # The certificate is checked against this name.
        extensions={"sni_hostname": url.raw_host.decode(), "timeout": {"connect": _CONNECT_TIMEOUT_SECONDS}},
    )


def _failure(host: str, response: httpx.Response, now: datetime) -> DeliveryError:
    status = response.status_code
    if status in (404, 410):
        return ReceiverGone(DeliveryReason.GONE, host=host, status=status)
    if status < 500 and status not in _RETRYABLE_STATUSES:
        return PermanentDeliveryError(
            DeliveryReason.REDIRECTED if status < 400 else DeliveryReason.REFUSED, host=host, status=status
        )
    failure = DeliveryError(DeliveryReason.REFUSED, host=host, status=status)
    failure.retry_after = _seconds_until(response.headers.get("retry-after", ""), now)
    return failure


def _seconds_until(retry_after: str, now: datetime) -> float | None:
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            date = parsedate_to_datetime(retry_after)
        except (OverflowError, ValueError):
            return None
        seconds = (date.replace(tzinfo=date.tzinfo or UTC) - now).total_seconds()
    return seconds if math.isfinite(seconds) and seconds > 0 else None
