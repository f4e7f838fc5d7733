import pytest

from tests.support.clients import ok, problem


def test_a_guest_is_known_by_their_token_and_can_change_their_name(ada):
    assert ok(ada.api("GET", "/me")).items() >= {"id": ada.id, "name": "Ada"}.items()
    ok(ada.api("PATCH", "/me", name=" 李雷 "))
    assert ok(ada.api("GET", "/me"))["name"] == "李雷"


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Basic YTpi", b"Bearer \xff"])
def test_a_wrong_token_is_refused_even_where_none_is_needed(stranger, header):
    response = stranger.send("GET", "/api/v1/rooms", headers={"authorization": header})
    assert (problem(response), response.headers["www-authenticate"]) == ((401, "token_needed"), "Bearer")


def test_the_api_takes_no_cookie(ada):
    assert problem(ada.page("/api/v1/me")) == (401, "token_needed")


def test_the_schema_and_the_health_checks_answer(stranger):
    assert "/api/v1/rooms/{room_id}/moves" in ok(stranger.page("/openapi.json"))["paths"]
    assert [stranger.page(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]
