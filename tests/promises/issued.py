"""Writes what this version gives out, with the database behind it.

That is cookies, private links, links in mails, unsent notifications, metric names, and the fields of the forms that
routes read by hand. It drives a real server and imports nothing from `app`. It takes two minutes, to await a reminder.
"""

import gzip
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from html.parser import HTMLParser
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import Person, client_for, ok, open_room
from tests.support.postgres import find_postgres, temporary_postgres
from tests.support.receivers import Hook, Inbox, PushKeys
from tests.support.server import Server, clean_environment

RELEASES = Path(__file__).with_name("releases")
PASSWORD = "three ships at dawn"
HTTPS = {"x-forwarded-proto": "https"}
# Each kind has a player of that name who wants no other kind, so that one kind cannot stand in for another.
_KINDS = ("turn", "reminder", "invitation", "start", "end", "news")
_METRICS_TOKEN = "a token for the metrics"
_REPAIRS = ("rewind?to=1", "reseat", "pause", "extend", "abandon")
# The reminder comes when a quarter of the turn is left.
_TURN_SECONDS = 120


class Browser(Person):
    """Keeps the cookies that it is given, whatever their names."""

    def __init__(self, http, cookies=(), headers=None):
        super().__init__(http)
        self.cookies, self._headers = dict(cookies), headers or {}

    def page(self, path):
        return self._request("GET", path)

    def submit(self, path, **form):
        return self._request("POST", path, form)

    def post(self, path, **form):
        response = self.submit(path, **form)
        assert response.status_code < 400, response.text
        return response

    def socket(self, path):
        return super().socket(path, cookie=self.cookie_header())

    def with_token(self):
        """Sends its session as the API's token too. The session may be in several cookies."""
        (token,) = {value for name, value in self.cookies.items() if "session" in name}
        self.bearer = {"authorization": f"Bearer {token}"}
        return self

    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def _request(self, method, path, form=None):
        headers = self._headers | {"cookie": self.cookie_header()}
        response = self._http.request(method, path, data=form, headers=headers)
        for header in response.headers.get_list("set-cookie"):
            name, _, value = header.partition(";")[0].partition("=")
            self.cookies[name] = value.strip('"')
        return response


class _Fields(HTMLParser):
    """The names of a page's fields, and the values of those that offer a choice."""

    def __init__(self, html):
        super().__init__()
        self.lines, self._select = set(), None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag in ("input", "select", "textarea", "button") and "name" in given:
            self._select = given["name"]
            self.lines.add(given["name"])
        if (tag == "option" or given.get("type") in ("radio", "checkbox")) and given.get("value"):
            self.lines.add(f"{self._select}={given['value']}")


def fields_on(browser, path):
    response = browser.page(path)
    assert response.status_code == 200, path
    return _Fields(response.text).lines


def metric_lines(http):
    response = http.get("/metrics", headers={"authorization": f"Bearer {_METRICS_TOKEN}"})
    assert response.status_code == 200
    return {
        " ".join([family.type, sample.name, *(f"{name}={value}" for name, value in sorted(sample.labels.items()))])
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


def server_for(folder, inbox, **database):
    mail = {"smtp_url": inbox.url, "mail_from": "murano@example.org", "allow_private_receivers": "on"}
    return Server(folder, metrics_token=_METRICS_TOKEN, notice_delay_seconds="600", **mail, **database)


def address_of(name):
    return f"{name.lower()}@example.org"


class _Story:
    """Each cookie and link has an owner of its own, so that tests can use them in any order."""

    def __init__(self, http, inbox, hook, command):
        self.http, self.inbox, self.hook, self.command = http, inbox, hook, command
        self.host = self.account("Host")
        self.push_keys = PushKeys()

    def account(self, name, headers=None):
        browser = Browser(self.http, headers=headers)
        browser.post("/signup", name=name, password=PASSWORD)
        return browser.with_token()

    def guest(self, name, headers=None):
        """Gives the browser and the room that it opened."""
        browser = Browser(self.http, headers=headers)
        room = browser.post("/rooms", name=name, seats=2).headers["location"]
        return browser.with_token(), room

    def ask_to_confirm(self, browser, name):
        browser.post("/notices/address", email=address_of(name), password=PASSWORD)

    def with_address(self, browser, name):
        self.ask_to_confirm(browser, name)
        browser.post(self.inbox.wait(address_of(name)).path("/confirm/"))
        return browser

    def game(self, player, **choices):
        return open_room(player, self.host, auto_start=True, **choices)

    def game_awaiting(self, player, **choices):
        """The first seat is drawn by lot. The host resigns the games in which the lot went otherwise."""
        while not player.look(room := self.game(player, **choices))["legal_moves"]:
            self.host.post(f"{room}/resign")
        return room

    def ended_game(self, player):
        self.host.post(f"{(room := self.game(player))}/resign")
        return room

    def cookies(self):
        german, both = Browser(self.http), self.guest("Stayer")[0]
        german.page("/language/de")
        self.account("Leaver")
        both.post("/signin", name="Leaver", password=PASSWORD, leave_games="true")
        return {
            "account": self.account("Ada").cookies,
            "guest": self.guest("Cyrus")[0].cookies,
            "account over https": self.account("Benno", HTTPS).cookies,
            "guest over https": self.guest("Dorit", HTTPS)[0].cookies,
            "account and guest": both.cookies,
            "language": german.cookies,
        }

    def links(self):
        seated, room = self.guest("Seated")
        links = {"seat": re.search(rf"{room}/seat/\w+", seated.post(f"{room}/link").text)[0]}

        self.ask_to_confirm(self.account("Confirmer"), "Confirmer")
        links["confirm"] = self.inbox.wait(address_of("Confirmer")).path("/confirm/")

        self.with_address(self.account("Forgetter"), "Forgetter")
        Browser(self.http).post("/reset", who="Forgetter")
        links["reset by mail"] = self.inbox.wait(address_of("Forgetter")).path("/reset/")
        self.account("Caller")
        links["reset by command"] = re.search(r"/reset/\w+", self.command("admin", "reset-link", "Caller"))[0]

        mail = self.mail_about_a_game("Quitter")
        links["unsubscribe"] = mail.path("/unsubscribe/")
        links["list-unsubscribe"] = re.search(r"<https?://[^/]+(/[^>]+)>", mail.header("List-Unsubscribe"))[1]
        links["return"] = self.mail_about_a_game("Returner").path("/return/")
        Browser(self.http).post(links["return"])
        links["mailed seat"] = self.inbox.wait(address_of("Returner")).path("/seat/")
        return links

    def mail_about_a_game(self, name):
        self.ended_game(self.with_address(self.guest(name)[0], name))
        return self.inbox.wait(address_of(name))

    def subscriber(self, kind):
        browser = self.with_address(self.account(kind), kind)
        keys = {"p256dh": self.push_keys.p256dh, "auth": self.push_keys.auth}
        browser.post("/notices/subscription", endpoint=f"{self.hook.url}/push/{kind}", **keys)
        browser.post("/notices/webhook", form="slack", url=f"{self.hook.url}/webhook/{kind}")
        for channel in ("mail", "push", "webhook"):
            browser.post(f"/notices/{channel}/kinds", kinds=kind)
        return browser

    def outbox(self, admin):
        """The mail server and the web server fail from here on, so whatever is due at once stays in the outbox."""
        players = {kind: self.subscriber(kind) for kind in _KINDS}
        players["turn"].post("/notices/push/test")
        (push,) = self.hook.take()
        self.with_address(self.account("Resetter"), "Resetter")
        renamed = ok(self.with_address(self.account("Renamed"), "Renamed").api("GET", "/me"))["id"]
        way_back = self.mail_about_a_game("Traveller").path("/return/")
        self.inbox.stop()
        self.hook.answers.extend([(503, {})] * 1000)

        self.ask_to_confirm(self.account("Newcomer"), "Newcomer")
        Browser(self.http).post("/reset", who="Resetter")
        Browser(self.http).post(way_back)
        admin.post(f"/admin/people/{renamed}/rename", name="Rinominata", reason="On request")
        # Only a past opponent can be invited.
        self.ended_game(players["invitation"])
        rooms = {
            "turn": self.game_awaiting(players["turn"]),
            "start": self.game(players["start"]),
            "end": self.ended_game(players["end"]),
            "invitation": open_room(self.host),
            "news": self.game(players["news"], turn_seconds=86_400),
            "reminder": self.game_awaiting(players["reminder"], turn_seconds=_TURN_SECONDS),
        }
        self.host.post(f"{rooms['invitation']}/invitations", name="invitation")
        self.host.post(f"{rooms['news']}/vote", motion="pause")
        return {
            "rooms": rooms,
            "mails": {address_of("Renamed"): "Rinominata"},
            "invited": players["invitation"].cookies,
            "hook": self.hook.url,
            "push keys": [self.push_keys.p256dh, self.push_keys.auth],
            "server key": server_key_of(push),
        }

    def admin(self):
        self.command("admin", "create", "Admin", "--password-stdin")
        admin = Browser(self.http)
        admin.post("/signin", name="Admin", password=PASSWORD)
        return admin.with_token()

    def forms(self, admin):
        """An admin may not repair a game that they play in."""
        player = self.account("Player")
        rooms = [self.game(player, game=game, turn_seconds=86_400) for game in ("murano", "serenissima")]
        # A rewind needs a move to take back.
        mover = next(each for each in (player, self.host) if each.look(rooms[0])["legal_moves"])
        ok(mover.move(rooms[0], mover.look(rooms[0])["legal_moves"][0]))
        repairs = [f"/admin/games/{rooms[0].rpartition('/')[2]}/repairs/{repair}" for repair in _REPAIRS]
        pages = ((admin, ["/admin/games", "/admin/audit", *repairs]), (player, [f"{rooms[1]}/orders"]))
        return [
            {"path": path, "cookies": reader.cookies, "fields": sorted(fields_on(reader, path))}
            for reader, paths in pages
            for path in paths
        ]

    def tell(self):
        admin = self.admin()
        issued = {"cookies": self.cookies(), "links": self.links(), "forms": self.forms(admin)}
        issued["outbox"] = self.outbox(admin)
        admin.post("/admin/site/admission", code="open sesame")
        stranger = Browser(self.http)
        stranger.post("/welcome", code="open sesame")
        issued["cookies"]["invitation code"] = stranger.cookies
        time.sleep(_TURN_SECONDS * 3 / 4 + 2)
        return issued | {"metrics": sorted(metric_lines(self.http))}


def server_key_of(push):
    """A browser takes pushes only from the key that it subscribed with."""
    return re.search(r"\bk=([\w-]+)", push.headers["authorization"])[1]


def _write(path, programs, **database):
    with tempfile.TemporaryDirectory() as scratch, Inbox() as inbox, Hook() as hook:

        def command(*arguments):
            environment = clean_environment(data_dir=scratch, **database)
            program = [sys.executable, "-m", "app", *arguments]
            return subprocess.check_output(program, env=environment, cwd=scratch, input=f"{PASSWORD}\n", text=True)

        with server_for(Path(scratch), inbox, **database) as server, client_for(server.url) as http:
            issued = _Story(http, inbox, hook, command).tell()
        if database:
            options = ["--inserts", "--no-owner", "--no-privileges", database["database_url"]]
            dump = subprocess.check_output([programs / "pg_dump", *options], text=True)
            # Lines with a backslash are for psql.
            lines = [line for line in dump.splitlines() if not line.startswith("\\")]
        else:
            with closing(sqlite3.connect(Path(scratch) / "murano.sqlite3")) as connection:
                lines = list(connection.iterdump())
    # A scheduled backup's row names its file, and a fixture should not name the folder that it was made in.
    sql = "\n".join(lines).replace(scratch, "/srv/murano")
    issued |= {"written_at": datetime.now(UTC).isoformat(), "sql": sql}
    with path.open("xb") as file:
        file.write(gzip.compress(json.dumps(issued, indent=1).encode(), mtime=0))


def pin(folder):
    programs = find_postgres()
    with temporary_postgres(programs, fsync=False) as postgres, ThreadPoolExecutor() as threads:
        on_sqlite = threads.submit(_write, folder / "issued-sqlite.json.gz", programs)
        _write(folder / "issued-postgres.json.gz", programs, database_url=postgres.new_database())
        on_sqlite.result()
