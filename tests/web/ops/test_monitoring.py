import io
import json
import logging
import re
from contextlib import contextmanager, redirect_stderr

import pytest
from prometheus_client.parser import text_string_to_metric_families

from app import logs
from app.bootstrap import build_context
from app.services.errors import StorageDown
from app.services.gameplay import moves
from app.services.ops import metrics_writer
from app.services.rooms import seat_links
from app.settings import Settings
from app.storage.ops import metrics
from tests.support.clients import PATIENCE, Person, ok, order, problem, start_game
from tests.support.embedded import serving

TOKEN = "a token for Prometheus"
PASSWORD = "correct horse battery"


def scrape(http):
    answer = http.get("/metrics", headers={"authorization": f"Bearer {TOKEN}"})
    samples = (sample for family in text_string_to_metric_families(answer.text) for sample in family.samples)
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}


@contextmanager
def the_log(**settings):
    root = logging.getLogger()
    handlers, root.handlers = root.handlers, []
    with redirect_stderr(output := io.StringIO()):
        logs.configure(Settings(log_level="info", **settings))
    # As `serve` has it.
    logging.getLogger("uvicorn.error").setLevel(logging.WARNING)
    try:
        yield output
    finally:
        root.handlers = handlers
        logging.getLogger("app").setLevel(logging.NOTSET)


def test_metrics_are_off_without_a_token(http):
    assert problem(http.get("/metrics", headers={"authorization": "Bearer None"})) == (404, "not_found")


def test_any_process_gives_the_metrics_of_all_but_only_for_the_token(postgres, monkeypatch):
    async def away(*_):
        raise StorageDown("cut off")

    monkeypatch.setattr(metrics_writer, "WRITE_SECONDS", 3600)
    settings = Settings(database_url=postgres.new_database(), metrics_token=TOKEN)
    # Each stores its counts as it stops.
    for _ in range(2):
        with serving(build_context(settings)) as http:
            room, first, _ = start_game(http)
            ok(first.move(room, "sail 0 1", seq=1))
            assert first.move(room, "sail 0 1", seq=1).status_code == 409
    with serving(build_context(settings)) as http:
        for header in (b"", b"Bearer wrong", b"Bearer \xff", f"Basic {TOKEN}".encode()):
            assert problem(http.get("/metrics", headers={"authorization": header})) == (401, "token_needed")
        found = scrape(http)
        assert found["murano_move_seconds_count",] == found["murano_move_seconds_bucket", "+Inf"] == 2
        assert found["murano_requests_total", "409"] == found["murano_processes",] == 2
        monkeypatch.setattr(metrics, "counts_between", away)
        assert scrape(http) == {("murano_database_up",): 0}


@pytest.mark.parametrize("log_format", ["json", "text"])
def test_a_failure_is_logged_with_its_request_and_room_and_without_secrets(tmp_path, monkeypatch, log_format):
    async def fail(*given):
        try:
            raise KeyError(f"{given!r} {PASSWORD} {cards}")
        except KeyError as error:
            raise ValueError(error) from error

    with the_log(log_format=log_format) as output, serving(build_context(Settings(data_dir=tmp_path))) as http:
        account = ok(Person(http).api("POST", "/accounts", name="Cy", password=PASSWORD), 201)
        room, first, _ = start_game(http)
        cards = [move.split()[1] for move in ok(first.move(room, "sail 2 3", "recruit"))["legal_moves"]]
        link = re.search(r"/rooms/\w+/seat/\w+", first.submit(f"{room}/link").text)[0]
        assert first.page(link).status_code < 400
        monkeypatch.setattr(moves, "play", fail)
        failed = first.move(room, f"keep {cards[0]}")
        with first.table(room) as table, pytest.raises(Exception, match="close"):  # noqa: PT012
            order(table, 2, f"keep {cards[0]}")
            while True:
                table.recv(PATIENCE)
        monkeypatch.setattr(seat_links, "owner_of", fail)
        assert first.page(link).status_code == failed.status_code == 500

    log = output.getvalue()
    secrets = [PASSWORD, account["token"], first.bearer["authorization"].split()[1], link.split("/")[-1], *cards]
    assert [secret for secret in secrets if secret in log] == []
    request, room_id = failed.headers["x-request-id"], room.split("/")[-1]
    if log_format == "text":
        assert re.search(f"ERROR .* request={request} room={room_id} route=.*/moves\nTraceback", log)
        return
    errors = [line for line in map(json.loads, log.splitlines()) if line["level"] == "ERROR"]
    assert [(error["room"], error["error"]) for error in errors] == [(room_id, "ValueError")] * 3
    assert errors[0]["request"] == request
    assert "in fail\n" in errors[0]["traceback"]
    assert errors[2]["route"].endswith("/seat/{token}")


@pytest.mark.parametrize(
    ("said", "logged"),
    [
        ("no postgresql://me:p@ss@db/murano", "no postgresql://[hidden]db/murano"),
        ("no https://chat.example/hooks/1/KEY?x=1 today", "no https://chat.example/[hidden] today"),
        (f"no /seat/{'a2' * 16}", "no /seat/[hidden]"),
        ("one\nERROR two", "one ERROR two"),
    ],
)
def test_what_looks_like_a_secret_is_hidden_even_in_our_own_words(said, logged):
    with the_log() as output:
        logging.getLogger("app.test").warning("%s", StorageDown(said))
    assert output.getvalue().endswith(f" WARNING {logged}\n")
