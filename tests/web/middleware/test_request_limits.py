import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import oversized
from tests.support.clients import PATIENCE, frames_until, notice, problem, start_game

BODIES = oversized.bodies()


@pytest.mark.parametrize("name", BODIES)
def test_a_body_past_a_limit_is_refused_by_that_limit(ada, name):
    kind, body, words = BODIES[name]
    requests = [("POST", "/api/v1/guests"), ("POST", "/rooms"), ("POST", "/records"), ("PATCH", "/api/v1/me")]
    for method, path in requests:
        answer = ada.send(method, path, iter([body[:9], body[9:]]), {"content-type": kind})
        assert answer.status_code == (413 if name == "size" else 422), path
        assert words in answer.text or (name, path) == ("parts", "/records"), path


def test_an_upload_of_empty_moves_is_refused_on_its_form(http):
    record, words = oversized.uploads()["empty moves"]
    answer = http.post("/records", files={"record": record})
    assert (answer.status_code, words in answer.text, 'type="file"' in answer.text) == (422, True, True)
    assert "limit is 20." in http.post("/records", files=[("record", b"{}")] * 21).text


def test_long_or_many_headers_are_refused(http):
    assert http.get("/api/v1/rooms", headers={"x-long": "a" * 30_000}).status_code == 200
    for answer in (http.get("/", headers={"x-long": "a" * 33_000}), http.get("/?" + "a" * 33_000)):
        assert (answer.status_code, "32 KB" in answer.text) == (413, True)
    assert problem(http.get("/api/v1/rooms", headers=[("x", "y")] * 201)) == (422, "too_many_values")


def test_a_header_without_an_end_is_cut_off(http):
    with socket.create_connection((http.base_url.host, http.base_url.port), PATIENCE) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nx-long: " + b"a" * 32_000)
        answer = b"".join(iter(lambda: connection.recv(1000), b""))
    assert answer.startswith(b"HTTP/1.1 413")
    assert answer.endswith(b"the limit is 32 KB.")


def test_a_frame_past_a_limit_is_refused_by_that_limit(http):
    room, first, _ = start_game(http)
    with first.table(room) as table:
        for frame, words in (("[" * 5000, "50 levels"), ("[" + "0," * 5000 + "0]", "too many values")):
            table.send(frame)
            assert words in notice(table)
        with suppress(ConnectionClosed):
            table.send(" " * 16_001)
        with pytest.raises(ConnectionClosed, match=r"1009.*16000"):
            frames_until(table, lambda _: False)
