"""The resolver is a fake and so is the transport: nothing here is looked up or connected to."""

from datetime import UTC, datetime

import httpx
import pytest

from app.delivery.errors import PermanentDeliveryError
from app.delivery.http import HttpPost, HttpSender, host_of
from tests.support.refusals import refused

PUBLIC, PUBLIC_6 = "93.184.215.14", "2606:2800:21f:cb07::1"


class Unplugged(HttpSender):
    def __init__(self, *answers, allow_private=False, unreachable=()):
        self._answers, self._unreachable, self.requests = list(answers), unreachable, []
        super().__init__(allow_private, self._resolve)

    async def _resolve(self, _host):
        if not self._answers:
            raise OSError("no such host")
        return self._answers.pop(0)

    def transport(self):
        return httpx.MockTransport(self._answer)

    def _answer(self, request):
        self.requests.append(request)
        if request.url.host in self._unreachable:
            raise httpx.ConnectError("unreachable")
        return httpx.Response(204)

    async def post(self):
        await self.send(HttpPost("https://hooks.example.org:8443/a?b=c", {}, b""), datetime.now(UTC))


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.9", "192.168.1.9", "169.254.7.7", "100.64.0.9", "192.0.0.8"),
        *("198.18.0.9", "224.0.0.9", "240.0.0.9", "255.255.255.255", "::", "::1", "fe80::9%eth0", "fc00::9", "fec0::9"),
        *("ff0e::9", "::ffff:10.1.2.3", "::10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::", "2001::9", "2001:db8::9"),
    ],
)
async def test_a_name_with_any_address_that_is_not_public_is_refused(address):
    poster = Unplugged([PUBLIC, address])
    with refused("private_host", PermanentDeliveryError):
        await poster.post()
    assert poster.requests == []


@pytest.mark.parametrize("address", [PUBLIC, PUBLIC_6, "64:ff9b::5db8:d70e"])
async def test_the_connection_goes_to_the_address_that_was_checked(address):
    poster = Unplugged([address], ["10.1.2.3"])
    await poster.post()
    (request,) = poster.requests
    assert (request.url.host, request.url.port, request.url.raw_path) == (address, 8443, b"/a?b=c")
    assert (request.headers["host"], request.extensions["sni_hostname"]) == (
        "hooks.example.org:8443",
        "hooks.example.org",
    )
    # The name has come to mean something else.
    with refused("private_host"):
        await poster.post()


async def test_the_other_family_is_tried_when_one_cannot_be_reached():
    poster = Unplugged([PUBLIC_6, PUBLIC_6 + "1", PUBLIC], unreachable=[PUBLIC_6])
    await poster.post()
    assert [request.url.host for request in poster.requests] == [PUBLIC_6, PUBLIC]


async def test_the_operator_can_allow_private_receivers():
    poster = Unplugged(["10.1.2.3"], allow_private=True)
    await poster.post()
    assert poster.requests[0].url.host == "10.1.2.3"


async def test_an_unknown_name_may_be_known_later():
    with refused("unknown_host") as caught:
        await Unplugged().post()
    assert not isinstance(caught.value, PermanentDeliveryError)


@pytest.mark.parametrize(
    "url",
    [
        *("", "example.org/a", "file:///a", "ftp://example.org", "https://", "https://example.org:0", "https://[::"),
        *("https://example.org:99999", "https://example.org/a\r\nb", "https://a b", "https://xn--a/", "https://\ud800"),
        "https://example.org/" + "a" * 2000,
    ],
)
def test_what_cannot_be_posted_to_is_no_address(url):
    assert host_of(url) is None
