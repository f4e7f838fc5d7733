"""Behind a real Caddy. Visitors come from 127.0.0.2 and up, and only Caddy's 127.0.0.1 is trusted."""

import re
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from app.services.runtime.rate_limits import Rate
from app.web.pages.gameplay.history import UPLOAD_PATH
from tests.support.caddy import caddy_before
from tests.support.clients import PATIENCE, assert_calm, order, reach, seq_in, start_game
from tests.support.forked_server import ForkedServer

pytestmark = [
    pytest.mark.skipif(shutil.which("caddy") is None, reason="Caddy was not found (Debian: apt install caddy)"),
    pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has many loopback addresses"),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("proxied"), rate_limits="on") as server:
        yield server
    assert_calm(server.output)


@pytest.fixture(scope="module")
def proxy(server, tmp_path_factory):
    with caddy_before(server.port, tmp_path_factory.mktemp("caddy")) as proxy:
        yield proxy


def request_ctx(proxy, address, url=None):
    transport = httpx.HTTPTransport(verify=proxy.trust, local_address=address)
    base_url = url or f"https://localhost:{proxy.port}"
    return httpx.Client(base_url=base_url, transport=transport, trust_env=False, timeout=PATIENCE)


def test_a_move_goes_over_the_proxys_socket_but_not_from_another_site(proxy):
    def table(player, origin):
        cookie = {"cookie": f"__Host-{player.cookie['cookie']}"}
        path = re.search(r'ws-connect="([^"]+)"', http.get(room, headers=cookie).text)[1].replace("&amp;", "&")
        plain = socket.create_connection(("127.0.0.1", proxy.port))
        url = f"wss://localhost:{proxy.port}{path}"
        return connect(url, sock=plain, ssl=proxy.trust, origin=origin, additional_headers=cookie)

    here = f"https://localhost:{proxy.port}"
    with request_ctx(proxy, "127.0.0.2") as http:
        room, first, second = start_game(http)
        assert first.look(room)["url"] == here + room
        with table(first, here) as mover, table(second, here) as rival:
            order(mover, 1, "sail 0 1")
            assert seq_in(reach(mover, 2)) == seq_in(reach(rival, 2)) == 2
        with pytest.raises(InvalidStatus, match="403"), table(first, "https://elsewhere.example"):
            pass


def test_cookies_are_secure_through_the_proxy_and_nobody_else_can_claim_https(proxy, server):
    with request_ctx(proxy, "127.0.0.2") as proxied, request_ctx(proxy, "127.0.0.2", server.url) as direct:
        assert {"Secure", "HttpOnly", "SameSite=lax"} <= set(proxied.get("/").headers["set-cookie"].split("; "))
        assert "Secure" not in direct.get("/", headers={"x-forwarded-proto": "https"}).headers["set-cookie"]


def test_limits_count_the_visitors_own_address_whatever_they_claim(proxy, server):
    def is_limited(http, claimed):
        answer = http.post(UPLOAD_PATH, files={"record": b"{}"}, headers={"x-forwarded-for": claimed})
        return answer.status_code == 429

    most = Rate.UPLOADS_PER_IP.value[0]
    with request_ctx(proxy, "127.0.0.3") as greedy, request_ctx(proxy, "127.0.0.4") as other:
        assert [is_limited(greedy, f"192.0.2.{number}") for number in range(most + 1)] == [False] * most + [True]
        assert not is_limited(other, "127.0.0.3")
    with request_ctx(proxy, "127.0.0.3", server.url) as past_the_proxy:
        assert is_limited(past_the_proxy, "192.0.2.200")


def test_the_proxy_keeps_private_links_out_of_its_log(tmp_path):
    link = "/rooms/room/seat/a-private-link"
    with (
        socket.create_server(("127.0.0.1", 0)) as broken,
        caddy_before(broken.getsockname()[1], tmp_path) as proxy,
        request_ctx(proxy, "127.0.0.2") as http,
        ThreadPoolExecutor() as thread,
    ):
        broken.settimeout(PATIENCE)
        answer = thread.submit(http.post, link, headers={"referer": link})
        with broken.accept()[0] as connection:
            connection.recv(1000)
        assert answer.result().status_code == 502
    assert "http.log.error" in proxy.log.read_text()
    assert "a-private-link" not in proxy.log.read_text()


def test_a_base_url_that_ends_in_a_slash_serves_every_page(server, tmp_path):
    with caddy_before(server.port, tmp_path, path="/") as proxy, request_ctx(proxy, "127.0.0.2") as http:
        assert "<form" in http.get("/signin").text


@pytest.mark.slow
def test_visitors_keep_their_addresses_when_the_server_listens_on_ipv6(tmp_path):
    def is_limited(http):
        return http.post(UPLOAD_PATH, files={"record": b"{}"}).status_code == 429

    most = Rate.UPLOADS_PER_IP.value[0]
    with (
        # The proxy arrives as it does with `--host ::`, but only loopback is open.
        ForkedServer(tmp_path, "--host", "::ffff:127.0.0.1", rate_limits="on") as server,
        caddy_before(server.port, tmp_path) as proxy,
        request_ctx(proxy, "127.0.0.3") as greedy,
        request_ctx(proxy, "127.0.0.4") as other,
    ):
        assert "; Secure" in other.get("/").headers["set-cookie"]
        assert [is_limited(greedy) for _ in range(most + 1)] == [False] * most + [True]
        assert not is_limited(other)
