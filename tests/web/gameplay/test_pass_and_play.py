"""What the pages of a shared device hold, and the front page and waiting room around them."""

import re
from datetime import UTC, datetime

import pytest

from app.bootstrap import build_context
from app.settings import Settings
from app.storage import schema
from tests.support.clients import open_room, seq_in, without_keys
from tests.support.in_process import Site, submit
from tests.web.gameplay.test_secrets import Stacked


@pytest.fixture
async def site(tmp_path):
    ctx = build_context(Settings(data_dir=tmp_path), lambda: datetime(2030, 1, 1, tzinfo=UTC), Stacked())
    await schema.migrate(ctx.database)
    yield Site(ctx)
    await ctx.close()


def page_user(page):
    return re.search(r'name="page-user" content="([^"]+)"', page)[1]


async def test_nothing_that_the_device_is_sent_depends_on_the_card_of_a_player_whose_turn_is_over(site):
    async def received(card):
        site.ctx.chance.cards = [card]
        browser, fragment = site.browser(), {"hx-request": "true"}
        room = await submit(browser, "/pass-and-play")
        await submit(browser, f"{room}/curtain", seat=0)
        for seq, move in enumerate(("sail 2 3", "recruit", f"keep {card}"), 1):
            await submit(browser, f"{room}/moves", seq=seq, move=move)
        own = (await browser.get(room)).text
        answers = [await browser.post(f"{room}/moves", data={"seq": 4, "move": "end"}, headers=fragment)]
        assert answers[0].headers["hx-refresh"]
        # First with the cookie of the finished turn, then with none, and then with the next player's.
        for seat in (None, None, 1):
            if seat:
                await submit(browser, f"{room}/curtain", seat=seat)
            answers += [await browser.post(f"{room}/{path}", headers=fragment) for path in ("plan", "hint")]
            answers += [await browser.get(room + path) for path in ("/history/3", "/history/3?seat=0", "/seat", "")]
        assert seq_in(answers[-1].text) == 5
        # Ids differ between any two rooms, and so does the checksum of a region that holds one.
        masked = r'\b[a-z2-7]{16}\b|data-(time|checksums)="[^"]*"'
        return [re.sub(masked, "", without_keys(text)) for text in (own, *(each.text for each in answers))]

    (own, *later), (other_own, *other_later) = await received("herald"), await received("baker")
    assert own != other_own
    assert later == other_later


async def test_a_page_left_open_cannot_resign_for_the_next_player(site):
    browser = site.browser()
    room = await submit(browser, "/pass-and-play", names=["Ada", "Ben"])
    await submit(browser, f"{room}/curtain", seat=0)
    left_open = page_user((await browser.get(f"{room}/seat")).text)
    await submit(browser, f"{room}/curtain", seat=1, page_user=left_open)

    answer = await browser.post(f"{room}/resign", data={"page_user": left_open})

    assert answer.status_code == 409
    assert "The device has been passed on" in answer.text
    assert (await browser.get("/games/waiting", headers={"page-user": left_open})).status_code == 200


async def test_a_bad_name_is_refused_with_the_typed_names_kept_and_leaves_no_game(site):
    browser = site.browser()
    answer = await browser.post("/pass-and-play", data={"players": 3, "names": ["Ada", "<b>" * 30, "Cy"]})
    assert answer.status_code == 422
    assert re.search(r'id="pass-and-play".*A name can have at most.*value="Ada".*value="Cy"', answer.text, re.DOTALL)
    assert "<b><b>" not in answer.text
    for form in ({"players": 1}, {"players": 10**9}, {"game": "chess"}):
        assert (await browser.post("/pass-and-play", data=form)).status_code in (404, 422)
    assert "Welcome back" not in (await browser.get("/")).text


def test_the_front_page_pitches_both_games_to_a_stranger_and_opens_on_a_players_own_games(ada):
    assert "<h1>Play Murano and Serenissima with your friends</h1>" in ada.page("/").text
    room = open_room(ada)
    page = ada.page("/").text
    assert 'class="hero"' not in page
    assert page.index(f'href="{room}"') < page.index('id="lobby"') < page.index('id="new-room"')


def test_the_waiting_room_shows_the_game_and_its_terms_and_offers_no_random_bot(ada):
    page = ada.page(open_room(ada, game="serenissima", turn_seconds=86400)).text
    assert "img/serenissima.svg" in page
    assert "<dt>Pace</dt><dd>1 day a turn</dd>" in page
    assert 'data-initials="A"' in page
    assert re.findall(r'name="level" value="(\w+)"', page) == ["easy", "normal", "hard", "expert"]
