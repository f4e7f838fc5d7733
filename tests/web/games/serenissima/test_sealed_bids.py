import re
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from app.bootstrap import build_context
from app.settings import Settings
from tests.support.clients import Person, frames_until, ok, order, problem, reach, seq_in, start_game, without_keys
from tests.support.embedded import serving
from tests.support.sites import Unshuffled


def received(http, bid):
    """All that the bidder, a rival who bids next, one who has yet to, and a spectator are sent, with ids masked."""
    room, *players = start_game(http, ("Ada", "Ben", "Cy"), game="serenissima")
    readers, seen = [*players, Person(http)], [[], [], [], []]
    paths = [room, "/", f"{room}/orders", *(f"{room}/history{step}" for step in ("", "/1", "/1?seat=0"))]
    paths += [f"/api/v1{path}" for path in (room, f"{room}/orders", f"{room}/record", "/me/rooms")]
    with ExitStack() as stack:
        lives = [stack.enter_context(reader.live(room)) for reader in readers]
        tables = [stack.enter_context(reader.table(room)) for reader in readers]
        for each in lives + tables:
            reach(each, 1)
        for seat, ducats in enumerate((bid, 100)):
            order(tables[seat], seat + 1, f"bid {ducats}")
            for live, table, texts in zip(lives, tables, seen, strict=True):
                for each in (live, table):
                    texts += frames_until(each, lambda frame, seat=seat: seq_in(frame) > seat + 1)
        for reader, texts in zip(readers, seen, strict=True):
            texts += [reader.send("GET", path).text for path in paths]
        seen[2].append(players[2].move(room, "bid 150").text)
        assert ok(players[2].move(room, "bid 0"))["view"]["bids"] == [bid, 100, 0]
    ids = "|".join([room.rpartition("/")[2], *(player.id for player in players)])
    return [[re.sub(ids, "ID", without_keys(text)) for text in texts] for texts in seen]


def test_two_games_that_differ_only_in_a_sealed_bid_look_the_same_to_rivals_and_spectators(tmp_path):
    with serving(
        build_context(Settings(data_dir=tmp_path), lambda: datetime(2030, 1, 1, tzinfo=UTC), Unshuffled())
    ) as http:
        low, high = received(http, 0), received(http, 1700)
    assert low[1:] == high[1:]
    assert low[0] != high[0]


@pytest.mark.parametrize("behind", ["end", "place 1"])
def test_a_move_sent_behind_the_last_bid_tells_nothing_of_the_sealed_one(http, behind):
    room, first, last = start_game(http, game="serenissima")
    seq = ok(first.move(room, "bid 700"))["seq"]

    answers = [last.move(room, f"bid {ducats}", behind) for ducats in (600, 700, 800)]

    assert len({answer.text for answer in answers}) == 1
    assert problem(answers[0]) == (422, "move_after_draw")
    assert last.look(room)["seq"] == seq
