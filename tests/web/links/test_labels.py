import csv
import re

import pytest

from app.domain.table_status import Motion
from app.services.gameplay import chat, moves, votes
from app.services.users import access_policy, reports
from app.services.users.access_policy import AccessSettings
from app.web.rendering.regions import SentRegions
from app.web.rendering.room_renderer import RoomRenderer
from app.web.rendering.templates import renderer_for
from tests.support.accounts import account
from tests.support.admin import member
from tests.support.results import seated
from tests.support.sites import look, open_room, started_room

YOU = 'class="pill you"'


@pytest.fixture
async def root(ctx):
    return await account(ctx, "Root", admin=True)


@pytest.fixture
async def admin(site, root):
    return await site.signed_in(root)


async def test_the_record_is_downloaded_on_a_closed_site_once_the_game_is_over(site, ctx, admin):
    table = await started_room(ctx)
    await access_policy.save_settings(ctx, AccessSettings(accounts_required=True))
    link = f"/rooms/{table.id}/record"
    assert (await admin.get(link)).status_code == 409

    await moves.resign(ctx, table.users[0], table.id)

    assert f'href="{link}"' in (await admin.get(f"/rooms/{table.id}")).text
    record = await admin.get(link)
    assert record.headers["content-disposition"] == f'attachment; filename="murano-{table.id}.json"'
    assert record.json()["game"] == "murano"
    assert (await site.browser().get(link)).headers["location"].startswith("/signin")


async def test_the_overview_shows_words_under_the_name_of_their_author(ctx, admin):
    table = await started_room(ctx)
    ada, ben = table.users
    await chat.send(ctx, ben, table.id, "You fool")
    await reports.report_message(ctx, ada, table.id, 1)
    await reports.report_player(ctx, ada, ben.id, "He is rude")

    text = re.sub("<[^>]+>", "", (await admin.get("/admin")).text)

    assert "Ben: You fool" in text
    assert "Ada: He is rude" in text


async def test_a_room_without_a_name_is_found_and_exported_by_its_title(ctx, admin):
    hosted = await open_room(ctx)

    assert hosted.id in (await admin.get("/admin/games", params={"q": "Ada's table"})).text
    export = await admin.get("/admin/games.csv", params={"q": "Ada's table"})
    assert [row["name"] for row in csv.DictReader(export.text.splitlines())] == ["Ada’s table"]


async def test_whoever_may_abandon_a_game_reads_that_it_opens_the_secrets(ctx, root, admin):
    ben = await member(ctx, "Ben")
    table = await seated(ctx, [root, ben], "murano")
    await votes.vote(ctx, ben, table.id, Motion.ABANDON)
    others = await started_room(ctx)

    for path in (f"/admin/games/{others.id}/repairs/abandon", f"/rooms/{table.id}/seat", f"/rooms/{table.id}"):
        assert "see all of the game’s secrets" in (await admin.get(path)).text, path


async def test_an_open_table_stops_offering_to_resign_when_the_game_ends(ctx):
    table, renderer, sent = await started_room(ctx), RoomRenderer(renderer_for("en")), SentRegions()
    assert "#resigning" in renderer.render_changes(await look(ctx, table, 0), sent)

    await moves.resign(ctx, table.users[1], table.id)

    update = renderer.render_changes(await look(ctx, table, 0), sent)
    assert re.search('id="seat-menu"[^>]* hidden></div>', update)


async def test_only_a_seats_own_player_is_called_you(site, ctx, root, admin):
    table = await seated(ctx, [root, await member(ctx, "Ben")], "murano")
    await moves.resign(ctx, root, table.id)
    history = f"/rooms/{table.id}/history/0"

    assert YOU in (await admin.get(f"/rooms/{table.id}")).text
    rivals_view = (await admin.get(f"{history}?seat=1")).text
    assert rivals_view.index(YOU) < rivals_view.index('id="who-1"')
    for browser, path in (
        (admin, f"/admin/games/{table.id}?eyes=1"),
        (site.browser(), f"{history}?seat=0"),
    ):
        page = (await browser.get(path)).text
        assert "VP" in page
        assert YOU not in page, path
        assert not re.search("Your (final )?VP", page), path


async def test_characters_are_called_secret_only_while_they_are(site, ctx):
    table, browser = await started_room(ctx), site.browser()
    room = f"/rooms/{table.id}"
    assert "stay secret" in (await browser.get(room)).text

    await moves.resign(ctx, table.users[0], table.id)

    upload = await browser.post("/records", files={"record": (await browser.get(f"{room}/record")).content})
    for path in (room, f"{room}/history", upload.headers["location"]):
        assert "stay secret" not in (await browser.get(path)).raise_for_status().text, path


async def test_serenissimas_pages_have_its_own_credits_picture_and_colours(ctx, admin):
    table = await open_room(ctx, game="serenissima")

    for path in ("/rules/serenissima", "/leaderboard/serenissima", f"/rooms/{table.id}"):
        page = (await admin.get(path)).text
        assert "Dominique Ehrhard" in page.partition("<footer")[2], path
        assert "serenissima-invitation.png" in page, path
    for path in ("/admin/balance/serenissima", "/admin/games"):
        page = (await admin.get(path)).text
        assert 'data-game="serenissima"' in page, path
        assert "serenissima/seats.css" in page, path
    assert "serenissima/seats.css" not in (await admin.get("/admin/balance/murano")).text
