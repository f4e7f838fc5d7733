from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from app.bootstrap import build_context
from app.services.runtime import rate_limits
from app.services.runtime.rate_limits import Rate, RateLimits
from app.settings import Settings
from tests.support.clients import Person, frames_until, open_room, problem
from tests.support.embedded import serving


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
    ],
    ids=str,
)
def test_a_post_from_another_site_is_refused(http, ada, headers):
    room = open_room(ada)
    answer = ada.submit(f"{room}/leave", headers)
    assert (answer.status_code, "another site" in answer.text, ada.look(room)["my_seat"]) == (403, True, 0)
    assert ada.submit(f"{room}/leave", {"origin": str(http.base_url).rstrip("/")}).status_code == 303


@pytest.mark.parametrize("path", ["/", "/readyz", "/nothing"])
def test_an_uptime_monitor_may_ask_for_the_head_alone(http, path):
    head, whole = http.head(path), http.get(path)
    assert (head.status_code, head.headers["content-type"]) == (whole.status_code, whole.headers["content-type"])


def test_past_a_limit_the_refusal_says_when_to_come_back(tmp_path, monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_SOCKETS_PER_IP", 1)
    ctx = build_context(Settings(data_dir=tmp_path))
    ctx.limits = RateLimits(True, clock=lambda: 0)

    def use_up(rate):
        with suppress(rate_limits.TooMany):
            for _ in range(rate.value[0]):
                ctx.limits.spend(rate, "127.0.0.1")

    with serving(ctx) as http:
        ada = Person(http, "Ada")
        room = open_room(ada)
        with ada.live(room) as live:
            with pytest.raises(InvalidStatus, match="429"), ada.live(room):
                pass
            for _ in range(Rate.FRAMES_PER_SOCKET.value[0] + 1):
                live.send("")
            with pytest.raises(ConnectionClosed, match=r"1008.*too many requests"):
                frames_until(live, lambda _: False)
        use_up(Rate.GUESTS_PER_IP)
        assert problem(ada.api("POST", "/guests", name="Ben")) == (429, "too_fast")
        use_up(Rate.HISTORY_STEPS_PER_IP)
        assert [ada.page(path).status_code for path in (f"{room}/history/0", "/records/any/0")] == [429, 429]
        use_up(Rate.REQUESTS_PER_IP)
        answer = ada.page(room)
        assert (answer.status_code, answer.headers["retry-after"]) == (429, "10")
        assert ada.page("/healthz").status_code == 200
