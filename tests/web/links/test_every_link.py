"""Every link that a role is shown works for that role.

A new page is covered as soon as something links to it, or its route takes only a room, a user or a game. For a page
that appears only in a new situation, add that situation to `set_scene`.
"""

import re
from itertools import product
from typing import NamedTuple

import pytest

from app.domain.catalogue import DEFAULT_GAME, GAMES
from app.services.admin import repairs
from app.services.admin import users as admin_users
from app.services.gameplay import chat, moves
from app.services.notifications import mail_addresses
from app.services.rooms import joining, room_setup, seat_links, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.tournaments import organising
from app.services.users import access_policy, members, password_resets, profiles, reports, saved_terms
from app.services.users.access_policy import AccessSettings
from app.web.games.registry import PRESENTERS
from app.web.pages.router import PAGE_MODULES
from tests.support.accounts import account
from tests.support.admin import member, order
from tests.support.crawler import Crawler, links_in_mail
from tests.support.hourglass import Hourglass
from tests.support.in_process import submit
from tests.support.notifications import deliver, equip, play_turn, with_address
from tests.support.receivers import Inbox
from tests.support.results import seated
from tests.support.reviews import reviewed
from tests.support.sites import Table
from tests.support.tournaments import started_cup

DAY = 86_400
ACCESS = {
    "open": AccessSettings(),
    "code": AccessSettings(invitation_code="lagoon"),
    "accounts": AccessSettings(accounts_required=True),
}
ROLES = ("stranger", "guest", "second device", "account", "admin")


class Scene(NamedTuple):
    browsers: dict
    # Each room's game, by the room's id.
    rooms: dict
    user_id: str
    # Links that reach people from outside the site: from mails and from other players.
    passed_on: list


async def set_scene(site, inbox):
    ctx, browsers = equip(site.ctx, inbox.url), {role: site.browser() for role in ROLES}
    time = Hourglass(ctx)
    await ctx.time.tick()
    ada, admin, cheat = await account(ctx, "Ada"), await account(ctx, "Root", admin=True), await member(ctx, "Cy")
    browsers |= {"account": await site.signed_in(ada), "admin": await site.signed_in(admin)}
    waiting = (await submit(browsers["guest"], "/rooms", name="Ben", game="serenissima")).rpartition("/")[2]
    ben = (await viewing.get_view(ctx, None, waiting)).room.seats[0].user
    for user in (ada, ben):
        await with_address(ctx, inbox, user)

    def start(game, *people, rated=False):
        return seated(ctx, people, game, rated=rated, turn_seconds=DAY)

    running, finished = await start("serenissima", ada, ben), await start("murano", ada, ben)
    abandoned, rated = await start("serenissima", ben, ada), await start("murano", ada, cheat, rated=True)
    admins_own = await start("murano", admin, ada)
    solo = (await submit(browsers["guest"], "/solo", level="easy")).rpartition("/")[2]
    shared = [(await submit(browsers["guest"], "/pass-and-play", game=game)).rpartition("/")[2] for game in GAMES]
    await submit(browsers["guest"], f"/rooms/{shared[-1]}/curtain", seat=1)
    await play_turn(ctx, finished, 0)
    await moves.resign(ctx, ben, finished.id)
    await reviewed(ctx, finished.id)
    await moves.resign(ctx, cheat, rated.id)
    await repairs.abandon(ctx, await order(ctx, admin, abandoned))
    closed = Table((await room_setup.create(ctx, ada, RoomChoices("murano", 2, public=True))).room.id, [ada])
    await joining.leave(ctx, ada, closed.id)
    await members.follow(ctx, ada, admin.id)
    await profiles.set_private(ctx, admin, True)
    await saved_terms.save(ctx, ada, "Friday", RoomChoices("serenissima", 3))
    await chat.send(ctx, ben, running.id, "Hurry up")
    await reports.report_message(ctx, ada, running.id, 1)
    await reports.report_game(ctx, ben, finished.id, 1, "Was that legal?")
    await reports.report_player(ctx, ada, cheat.id, "Cheats", rated.id)
    await admin_users.ban(ctx, admin, cheat.id, "Cheating")

    for edition in ("lagoon", "mediterranean"):
        await submit(browsers["admin"], "/admin/drafts", edition=edition)
    league = await started_cup(ctx, [ada, ben], 2, "league", 1, organiser=ada, game="serenissima", public=True)
    await league.play_out()
    await organising.open_next_season(ctx, ada, league.id)
    await started_cup(ctx, [ada, ben], organiser=admin, public=True)

    private = [f"/rooms/{each.id}/seat/{await seat_links.issue(ctx, ben, each.id)}" for each in (running, finished)]
    for link in private:
        await submit(browsers["second device"], link)
    await time.run(600)
    await password_resets.send_links(ctx, "Ada")
    await mail_addresses.change(ctx, admin, "root@example.org", "en")
    await deliver(ctx)
    mailed = [link for mail in inbox.take() for link in links_in_mail(mail)]
    for part in ("/return/", "/unsubscribe/", "/confirm/", "/reset/"):
        assert any(part in link for link in mailed), part
    record = await browsers["account"].get(f"/rooms/{finished.id}/record")
    upload = (await browsers["account"].post("/records", files={"record": record.content})).headers["location"]

    ids = (waiting, running.id, finished.id, abandoned.id, rated.id, closed.id, admins_own.id, solo, *shared)
    rooms = {each: (await viewing.get_view(ctx, None, each)).room.setup.game for each in ids}
    return Scene(browsers, rooms, ada.id, [*mailed, *private, upload, *(f"/rooms/{each}" for each in rooms)])


def page_paths(scene):
    """The path of each page route, for each value that the scene has for its parameters."""
    values = {"room_id": scene.rooms, "user_id": [scene.user_id], "game": GAMES}
    for route in (route for module in PAGE_MODULES for route in module.router.routes):
        names = re.findall(r"{(\w+)}", route.path)
        if "GET" in getattr(route, "methods", ()) and set(names) <= set(values):
            for chosen in product(*(values[name] for name in names)):
                yield route.path.format(**dict(zip(names, chosen, strict=True)))


def pages_of_the_wrong_game(scene, pages):
    """Pages about another game that have the default game's title, description or credits."""
    for url, html in pages.items():
        games = [game for room, game in scene.rooms.items() if f"/{room}" in url.partition("?")[0]]
        game = next(iter(games), url.rpartition("/")[2])
        if game in GAMES and game != DEFAULT_GAME and "<title>" in html[:2000]:
            title = re.search("<title>(.*?)</title>", html)[1]
            if PRESENTERS[game].title not in title or "glassmakers" in html or "Lookout" in html:
                yield url


@pytest.mark.parametrize(
    "access", ["code", pytest.param("open", marks=pytest.mark.slow), pytest.param("accounts", marks=pytest.mark.slow)]
)
async def test_every_link_works_for_whoever_is_shown_it(site, access, slow):
    with Inbox() as inbox:
        scene = await set_scene(site, inbox)
    await access_policy.save_settings(site.ctx, ACCESS[access])

    for role in ROLES if slow else ("stranger", "guest"):
        has_account = role in ("account", "admin")
        crawler = Crawler(scene.browsers[role], signed_in=has_account)
        for link in ("/", *scene.passed_on):
            await crawler.follow(link, "a mail or a message")
        for path in page_paths(scene):
            await crawler.explore(path)

        assert not crawler.faults, "\n".join([role, *sorted(crawler.faults)])
        assert not list(pages_of_the_wrong_game(scene, crawler.pages)), role
        is_admitted = has_account or access == "open" or (access == "code" and role != "stranger")
        assert any("/history" in url.partition("?")[0] for url in crawler.pages) == is_admitted, role
        assert any("/repairs/" in url for url in crawler.pages) == (role == "admin"), role
