"""Finds the forms by following every role's links, and sends each one twice, the second time to another process.

A POST route whose form is on none of those pages is sent twice all the same, with no fields.
"""

import re
import shutil
import sqlite3
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from urllib.parse import parse_qs, urlencode, urlsplit

import httpx
import pytest

from app.bootstrap import build_app, build_context
from app.domain.editions.drafts import as_form_data
from app.domain.editions.reading import shipped_editions
from app.services.admin import edition_drafts, editions
from app.services.gameplay import chat, moves
from app.services.rooms import companions, joining, room_setup, seat_links
from app.services.rooms.room_setup import RoomChoices
from app.services.tokens import new_token
from app.services.tournaments import entries
from app.services.users import accounts, guests, reports, saved_terms
from app.settings import Settings
from app.storage import schema
from app.storage.database import database_file
from app.web.cookies import SESSION_COOKIE
from app.web.idempotency_keys import KEY_FIELD
from tests.promises.forms import form_lines
from tests.support.accounts import PASSWORD, account
from tests.support.admin import member
from tests.support.forms import ParsedPage, Submission
from tests.support.random_editions import random_edition
from tests.support.sites import Unshuffled
from tests.support.tournaments import open_cup

TYPED = {
    "password": PASSWORD,
    "present": PASSWORD,
    "email": "ada@example.org",
    "code": "",
    "hours": "1",
    "who": "Ada",
    "rounds": "2",
}
# A refused request may still count as an attempt, and as a use of its session.
BOOKKEEPING = ("attempts", "sessions")


class Site:
    def __init__(self, folder):
        self.settings = Settings(
            data_dir=folder / "live", rate_limits=False, smtp_url="smtp://127.0.0.1:9", mail_from="site@example.org",
            base_url="http://site.test",
        )  # fmt: skip
        self._saved, self._app = folder / "saved", None

    @asynccontextmanager
    async def process(self):
        """It has caches of its own, and no background jobs, so only requests change the database."""
        ctx = build_context(self.settings, chance=Unshuffled(1))
        self._app = self._app or build_app(ctx)
        self._app.state.ctx = ctx
        try:
            yield ctx
        finally:
            await ctx.close()

    def browser(self, token):
        http = httpx.AsyncClient(transport=httpx.ASGITransport(self._app), base_url=self.settings.base_url)
        http.cookies.set(SESSION_COOKIE, token, "site.test")
        return http

    def save(self):
        shutil.copytree(self.settings.data_dir, self._saved)

    def restore(self):
        shutil.rmtree(self.settings.data_dir)
        shutil.copytree(self._saved, self.settings.data_dir)

    def stored(self, but=()):
        with closing(sqlite3.connect(database_file(self.settings))) as database:
            tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            return {name: database.execute(f'SELECT * FROM "{name}"').fetchall() for name in tables if name not in but}


async def set_scene(ctx):
    """Gives each role's session token with the pages where it starts, and a running game."""
    async with ctx.database.maintenance() as connection:
        await connection.run_sync(schema.upgrade)
    await account(ctx, "Ada")
    await account(ctx, "Root", admin=True)
    (ada, ada_token), (admin, admin_token) = [
        await accounts.sign_in(ctx, name, PASSWORD, "") for name in ("Ada", "Root")
    ]
    ben = await guests.create_guest(ctx, "Ben", ben_token := new_token(), "")
    await saved_terms.save(ctx, ada, "Friday", RoomChoices("murano", 2))
    await editions.add(ctx, admin, random_edition(1))
    ids = []
    for game, seats in (("murano", 2), ("serenissima", 2), ("murano", 2), ("murano", 3)):
        ids.append((await room_setup.create(ctx, ada, RoomChoices(game, seats, turn_seconds=86400))).room.id)
        await joining.join(ctx, ben, ids[-1])
        if seats == 2:
            await room_setup.start(ctx, ada, ids[-1])
    running, _, finished, _ = ids
    await moves.resign(ctx, ben, finished)
    await moves.play(ctx, ada, running, 1, ["sail 0 1"])
    await chat.send(ctx, ben, running, "Good luck")
    await reports.report_message(ctx, ada, running, 1)
    shared = (await companions.create_room(ctx, ada, RoomChoices("murano", 2), ["Cy"])).room.id
    await room_setup.start(ctx, ada, shared)
    rooms = [f"/rooms/{each}" for each in (shared, *ids)]
    link = f"/rooms/{running}/seat/{await seat_links.issue(ctx, ben, running)}"
    inspector = f"/admin/games/{running}"
    draft = await edition_drafts.create(ctx, as_form_data(shipped_editions()["lagoon"]))
    cups = [await open_cup(ctx, [ada, ben], 2, "league", 1, organiser=ada, turn_seconds=86400) for _ in range(3)]
    await (await cups[0].start()).play_out()
    await entries.stand_by(ctx, await member(ctx, "Zoe"), (await cups[1].start()).id)
    tournaments = [f"/tournaments/{each.id}" for each in cups]
    roles = {
        ada_token: ["/", *tournaments, *rooms, f"/challenge?player={admin.id}", f"/players/{admin.id}"],
        ben_token: ["/", rooms[1]],
        admin_token: ["/admin", "/admin/editions", f"/admin/drafts/{draft.id}", inspector, f"/admin/people/{ben.id}"],
        new_token(): ["/", *tournaments, rooms[-1], link],
    }
    return roles, running


def shape(path):
    return re.sub(r"(?<=/)([a-z2-7]{32}|[a-z2-7]{16}|\d+)(?=/|$)", "{}", path.partition("?")[0])


def link_shape(link):
    return shape(link), *parse_qs(urlsplit(link).query)


async def forms_shown(http, start):
    """Follows one link of each shape, besides the starting pages."""
    queue, seen, found = list(start), {link_shape(path) for path in start}, {}
    for path in queue:
        response = await http.get(path)
        if not response.headers.get("content-type", "").startswith("text/html"):
            continue
        page = ParsedPage(path, response.text)
        for form in page.submissions():
            found.setdefault((form.action, form.button), form)
        for link in page.links:
            if link_shape(link) not in seen and not link.startswith("/language"):
                seen.add(link_shape(link))
                queue.append(link)
    return found.values()


async def send_twice(site, token, form):
    """Checks both answers against the database, and returns whether the form changed it."""
    typed = TYPED | ({"name": "Ada"} if form.action == "/signin" else {})
    body = urlencode([(name, typed.get(name, "Marco") if value is None else value) for name, value in form.fields])
    headers = {"content-type": "application/x-www-form-urlencoded"}
    site.restore()
    before, answers, stored = site.stored(but=BOOKKEEPING), [], []
    for _ in range(2):
        # The browser drops the first answer at the second click, so both requests carry the old cookie.
        async with site.process(), site.browser(token) as http:
            answer = await http.post(form.action, content=body, headers=headers)
            answers.append((answer.status_code, answer.headers.get("location"), answer.headers.get_list("set-cookie")))
            stored.append(site.stored(but=BOOKKEEPING if answer.is_error else ()))
            if len(answers) == 2 and answer.has_redirect_location:
                landing = await http.get(answer.headers["location"], follow_redirects=True)
                assert landing.status_code == 200, form
    assert answer.status_code < 500, form
    assert answers[0] == answers[1], form
    assert stored[0] == stored[1], form
    if answer.is_error:
        assert stored[0] == before, form
    return any(stored[0][table] != rows for table, rows in before.items() if table != "submissions")


@pytest.mark.slow
async def test_every_form_sent_twice_acts_once_and_says_so_both_times(tmp_path):
    site, forms = Site(tmp_path), defaultdict(list)
    async with site.process() as ctx:
        roles, room_id = await set_scene(ctx)
        for token, start in roles.items():
            async with site.browser(token) as http:
                for form in await forms_shown(http, start):
                    assert KEY_FIELD in dict(form.fields), form
                    forms[shape(form.action), form.button].append((token, form))
        routes = {line.split()[1] for line in form_lines(site._app) if line.startswith("POST ")}
    site.save()
    for route in sorted(routes - {action for action, _ in forms}):
        action = route.replace("{}", room_id, 1).replace("{}", "1")
        forms[route, ""] = [(next(iter(roles)), Submission(action, [(KEY_FIELD, new_token())], ""))]

    acted = set()
    for (route, _), copies in forms.items():
        # A form may be shown in several rooms and to several roles. One copy that acts is enough.
        for token, form in copies:
            if await send_twice(site, token, form):
                acted.add(route)
                break

    # Otherwise a broken scene, in which every form is refused, would pass.
    assert len(acted) > len(routes) / 3
