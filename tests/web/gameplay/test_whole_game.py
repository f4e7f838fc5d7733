import json

from app.bootstrap import build_context
from app.settings import Settings
from tests.support.clients import ok, order, reach, seq_in, start_game
from tests.support.embedded import serving
from tests.support.murano import RECORDS
from tests.support.sites import Unshuffled


def test_a_recorded_game_played_over_the_sockets_gives_its_scores_and_its_record_back(tmp_path):
    record = json.loads(RECORDS[3].read_bytes())
    result = {key: record.pop(key) for key in ("scores", "winners")}
    draws = iter(record["setup"] + [thing for move in record["moves"] for thing in move.get("drew", [])])
    chance = Unshuffled()
    chance.choice = lambda _: next(draws)
    with serving(build_context(Settings(data_dir=tmp_path, rate_limits=False), chance=chance)) as http:
        room, white, brown = start_game(http, record["players"])
        with white.table(room) as first, brown.table(room) as second:
            seq, batch = 1, []
            for move in record["moves"]:
                del move["check"]
                batch.append(move["move"])
                if "drew" in move or move["move"] == "end":
                    order((first, second)[move["seat"]], seq, ";".join(batch))
                    seq, batch = seq + 1, []
                    assert seq_in(reach(first, seq)) == seq_in(reach(second, seq)) == seq
        assert white.look(room).items() >= (result | {"status": "finished"}).items()
        assert ok(white.api("GET", f"{room}/record")) == record
        assert seq_in(white.page(room).text) == seq
