"""Reviews through the API and the pages, with a real worker process."""

import json
import re
import time

import pytest

from app.cli import main
from tests.support.clients import start_game
from tests.support.sites import PATIENCE

pytestmark = pytest.mark.slow


def wait_for(http, path):
    deadline = time.monotonic() + 4 * PATIENCE
    while (answer := http.get(path)).status_code == 202 and time.monotonic() < deadline:
        assert 0 <= answer.json()["progress"] < 1
        time.sleep(0.2)
    return answer


def test_the_api_refuses_a_running_game_and_then_gives_what_the_command_prints(http, tmp_path, capsys):
    room, mover, other = start_game(http)
    api = f"/api/v1{room}"
    for seq, move in enumerate(("sail 7 8;pave", "lay donato-b2;end"), 1):
        mover.submit(f"{room}/moves", seq=seq, move=move)
    refused = [http.get(f"{api}/review"), *(http.get(f"{room}/review{each}") for each in ("", "/0", "/try/1"))]
    refused.append(mover.submit(f"{room}/review/play", move=0, seat=0, level="easy"))
    refused.append(mover.submit(f"{room}/review/try/1", move="sail 7 8;pave"))
    assert {each.status_code for each in refused} == {409}

    other.submit(f"{room}/resign")

    assert http.get(f"{api}/review").status_code == 202
    review = wait_for(http, f"{api}/review").json()
    (tmp_path / "game.json").write_bytes(http.get(f"{api}/record").content)
    main(["review", str(tmp_path / "game.json"), "--json"])
    assert review == json.loads(capsys.readouterr().out)
    assert [turn["move"] for turn in review["turns"]] == [1]
    assert re.search("Accuracy</dt><dd>–", mover.page(f"{room}/review").text)
    odd = [f"{room}/review/{each}" for each in ("6", "-1", "0?seat=2", "try/0", "try/6", "try/5")]
    assert [mover.page(path).status_code for path in odd] == [404, 404, 404, 404, 404, 200]
    assert mover.submit(f"{room}/review/try/1", move="gold").status_code == 422
