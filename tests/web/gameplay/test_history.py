import json

from markupsafe import escape

from tests.support.clients import ok, start_game
from tests.support.murano import RECORDS

STEP = {"hx-request": "true"}


def upload(http, content, **headers):
    return http.post("/records", files={"record": ("game.json", content)}, headers=headers)


def test_a_downloaded_record_can_be_uploaded_and_stepped_through(http):
    room, first, _ = start_game(http)
    ok(first.move(room, "sail 0 1", "pass", "end"))
    ok(first.api("POST", f"{room}/resign"))
    base = upload(http, first.api("GET", f"{room}/record").content).headers["location"].removesuffix("/0")
    for path, move in ((f"{room}/history", 4), (base, 0), (f"{base}/3?seat=1", 3), (f"{base}/4", 4)):
        for headers in ({}, STEP):
            assert f'data-move="{move}"' in http.get(path, headers=headers).text, path
    assert http.get(f"{base}/2?shown=2", headers=STEP).text == ""


def test_an_uploaded_games_names_stay_text_to_its_end(http):
    hostile, record = '"><img src=x>{name}', json.loads(RECORDS[3].read_text())
    base = upload(http, json.dumps(record | {"players": [hostile] * 2})).headers["location"].removesuffix("/0")
    last = len(record["moves"])
    for move in (*range(0, last, 60), last):
        page = http.get(f"{base}/{move}?seat=0")
        assert (page.status_code, escape(hostile) in page.text, "<img src=x" in page.text) == (200, True, False)


def test_a_bad_upload_says_why_beside_the_form_in_the_readers_language(http):
    record = json.loads(RECORDS[3].read_text()) | {"moves": [{"seat": 0}]}
    answer = upload(http, json.dumps(record), **{"accept-language": "de"})
    assert (answer.status_code, 'type="file"' in answer.text) == (422, True)
    assert "bei Schritt 1, „move“ fehlerhaft: die Angabe fehlt." in answer.text
    assert "over 5 MB" in upload(http, b" " * 5_000_001).text
