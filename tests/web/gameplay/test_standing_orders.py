import json

from tests.support.clients import frames_until, ok, problem, start_game


def test_a_bid_that_is_ordered_through_the_api_is_made_and_stays_sealed(http, stranger):
    room, first, second = start_game(http, game="serenissima", turn_seconds=86_400)
    usual = ok(first.api("GET", f"{room}/orders"))
    assert (usual["standing"]["price.1"], usual["choices"]["passage.1"]) == ("200", ["ask", "allow", "refuse"])
    assert problem(stranger.api("GET", f"{room}/orders"))[0] == 401
    assert problem(first.api("PUT", f"{room}/orders", standing={"bid": "\ud800"})) == (422, "unknown_order_choice")
    with second.live(room) as socket:
        given = ok(first.api("PUT", f"{room}/orders", standing={"bid": "700"}, passes=usual["coming"][:1]))
        seen = frames_until(socket, lambda frame: json.loads(frame).get("room", {}).get("to_move") == [1])[-1]
    assert (given["passes"], first.look(room)["view"]["my_bid"]) == (["1.buy"], 700)
    assert "bid 700" not in json.dumps(json.loads(seen)["room"]["log"])


def test_the_page_saves_orders_and_keeps_what_was_chosen_when_it_refuses(http):
    room, first, _ = start_game(http, names=("Ada", "<b>Ben"), game="serenissima")
    path = f"{room}/orders"
    assert f'href="{path}"' in first.page(room).text
    stale = first.submit(path, **{"prize": "half", "pass": ["1.bid", "2.sell"]})
    assert (stale.status_code, "has begun meanwhile" in stale.text, "<b>Ben" in stale.text) == (409, True, False)
    assert ('value="half" selected' in stale.text, 'value="2.sell" checked' in stale.text) == (True, True)
    table = first.submit(path, **{"prize": "half", "pass": ["1.attack", "2.sell"]}).headers["location"]
    assert ["orders are saved" in first.page(each).text for each in (table, room)] == [True, False]
    saved = ok(first.api("GET", path))
    assert (saved["standing"]["prize"], saved["passes"]) == ("half", ["1.attack", "2.sell"])


def test_a_room_is_refused_other_capitals_than_those_on_offer(ada):
    answer = ada.api("POST", "/rooms", game="serenissima", seats=2, options={"capitals": ["venice", "tunis"]})
    assert problem(answer) == (422, "unknown_choice")
    assert '["valencia", "istanbul"]' in answer.json()["detail"]
