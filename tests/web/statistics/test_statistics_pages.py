import io
import random
import zipfile

import pytest

from tests.promises.club import play_until
from tests.support.accounts import signed_in
from tests.support.clients import Person, ok, open_room


@pytest.mark.slow
def test_a_finished_game_is_in_the_archive_the_profile_and_the_hall_of_fame(http, stranger):
    ada, ben = signed_in(http), signed_in(http)
    room = open_room(ada, ben, name="<i>Secret</i>").rpartition("/")[2]
    ok(ada.api("POST", f"/rooms/{room}/start"))
    end = play_until(f"/rooms/{room}", [ada, ben], lambda seen: seen["status"] == "finished", random.Random(1))
    player = f"/players/{ada.id}"

    (game,) = ok(ada.api("GET", f"{player}/games"))["items"]
    score = end["scores"][game["seat"]]
    assert (game["room_id"], [each["score"] for each in game["seats"]]) == (room, end["scores"])
    stats = ok(stranger.api("GET", f"{player}/statistics"))
    assert (stats["games"], stats["best_score"], sum(stats["mean_points"].values())) == (1, score, score)
    assert (stats["wins"], stats["head_to_head"]) == (game["seat"] in end["winners"], [])
    assert [each["games"] for each in stats["by_count"][0]["by_seat"]] == [seat == game["seat"] for seat in (0, 1)]
    assert ok(ada.api("GET", "/hall-of-fame/murano"))["items"][0]["kind"] == "score"

    assert "&lt;i&gt;Secret" in ada.page(f"{player}/games").text
    profile = ada.page(player).text
    assert ("Head to head" in profile, stats["characters"][0]["name"] in profile) == (True, True)
    for download in (ada.page(f"{player}/games.zip"), ada.api("GET", f"{player}/games.zip")):
        assert zipfile.ZipFile(io.BytesIO(download.content)).namelist() == [f"murano-{room}.json"]
    for path in (player, f"{player}/games", "/hall-of-fame"):
        page = stranger.page(path)
        assert (page.status_code, room in page.text, "Secret" in page.text) == (200, False, False)

    ada.submit("/account/privacy", private="true")
    refusals = [stranger.page(f"{player}/{path}") for path in ("games", "games.zip")]
    refusals += [stranger.api("GET", f"{player}/{path}") for path in ("games", "games.zip", "statistics")]
    assert {each.status_code for each in refusals} == {403}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("game=chess", "no value for “game”"),
        ("result=draw", "no value for “result”"),
        ("from=yesterday", "no day for “from”"),
        ("from=2025-02-02&to=2025-02-01", "first day is after"),
        ("edition=%00", "U+0000"),
    ],
)
def test_a_bad_filter_is_refused_with_its_cause_and_keeps_the_form(http, query, cause):
    ada = Person(http, "Ada")
    path = f"/players/{ada.id}/games?{query}&opponent=%3Cb%3E"
    page, answer = ada.page(path), ada.api("GET", path)
    assert (page.status_code, answer.status_code, cause in page.text, cause in answer.json()["detail"]) == (
        422,
        422,
        True,
        True,
    )
    assert 'value="&lt;b&gt;"' in page.text
