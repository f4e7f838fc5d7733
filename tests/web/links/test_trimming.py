from urllib.parse import quote

from app.services.gameplay import moves
from app.services.rooms import seat_links
from app.services.users import access_policy
from app.services.users.access_policy import AccessSettings
from tests.support.accounts import account
from tests.support.sites import open_room, started_room


async def test_a_link_opens_with_the_punctuation_of_its_sentence(site, ctx):
    table, browser = await open_room(ctx), site.browser()
    room = f"/rooms/{table.id}"
    private = f"{room}/seat/{await seat_links.issue(ctx, table.users[0], table.id)}"

    for end in (".", ",", ").", "!", "?", ">", "*", "_", "”", "…", "。", " ", "\u200b", "👍", "❤️"):
        for link in (room, private, "/rules/serenissima"):
            assert (await browser.get(link + quote(end))).headers["location"] == link, end
    assert (await browser.get(f"{room}.?utm_source=chat")).headers["location"] == f"{room}?utm_source=chat"
    assert (await browser.get("/).")).headers["location"] == "/"
    for path in ("/rooms/nothing", f"/api/v1{room}.", "/%2Fexample.org."):
        assert (await browser.get(path)).status_code == 404, path


async def test_a_query_loses_its_punctuation_only_if_it_finds_nothing(site, ctx):
    table = await started_room(ctx)
    await moves.resign(ctx, table.users[0], table.id)
    browser, link = await site.signed_in(await account(ctx, "Root", admin=True)), f"/rooms/{table.id}/history/0?seat=1"

    assert (await browser.get(f"{link}).")).headers["location"] == link
    assert 'value="Ada."' in (await browser.get("/admin/games?q=Ada.")).text


async def test_on_a_closed_site_the_entrance_leads_to_the_trimmed_link(site, ctx):
    table = await open_room(ctx)
    await access_policy.save_settings(ctx, AccessSettings(invitation_code="lagoon"))

    page = await site.browser().get(f"/rooms/{table.id}.", follow_redirects=True)

    assert (page.url.path, page.url.params["then"]) == ("/welcome", f"/rooms/{table.id}")
