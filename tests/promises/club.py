"""A club's part of a pinned site: editions, drafts, tournaments, reviews, members, clocks and a shared device.

`Club.tell` uses each through the API and the forms. It gives what was seen, for `test_stored.py` to find again.
"""

import random
import re
import time
import tomllib
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from tests.promises.issued import PASSWORD, Browser, fields_on
from tests.support.clients import ok, open_room

ADMIN = "Admin"
DAY = 86_400
# These depend on the server's address, on who is connected, or on the time.
_PASSING = {"url", "online", "deadlines", "time_left"}
# How gladly a kind of move is picked, so that random games get somewhere; any other has the weight 2.
_TASTES = {"sail": 0.01, "pass": 0.01, "end": 0.3, "dismiss": 0.2, "hire": 0.1}
_HOUSE_RULES = {
    "murano": {"leave_out": ["pilgrim"], "start_gold": [7, 9], "ships_sail_once": False, "tile_limit": 4},
    "serenissima": {"start_galleys": 3, "full_galleys_swap": False, "garrison_limit": 9},
}


def pick_move(legal_moves, rng):
    kinds = {}
    for move in legal_moves:
        kinds.setdefault(move.split()[0], []).append(move)
    (moves,) = rng.choices(list(kinds.values()), [_TASTES.get(kind, 2) for kind in kinds])
    return rng.choice(moves)


def play_until(room, people, reached, rng):
    """Gives the room as the seat to move sees it."""
    seen = people[0].look(room)
    by_seat = {person.look(room)["my_seat"]: person for person in people}
    while not seen["finished"]:
        mover = by_seat[seen["to_move"][0]]
        seen = seen if seen["legal_moves"] and seen["my_seat"] == seen["to_move"][0] else mover.look(room)
        if reached(seen):
            break
        seen = ok(mover.move(room, pick_move(seen["legal_moves"], rng), seq=seen["seq"]))
    return seen


def eventually(look, seconds=180):
    """Gives the first true result. Background jobs have a low priority, so a busy machine needs the time."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "the server did not get there"
        time.sleep(0.2)
    return found


def running_rooms(tournament):
    return [f"/rooms/{each['room']}" for each in tournament["tables"] if each["room"] and not each["finished"]]


def resign_one(room, people):
    """The player with the first name in the alphabet resigns."""
    ok(people[min(seat["name"] for seat in people[ADMIN].look(room)["seats"])].api("POST", f"{room}/resign"))


def draft_version(admin, draft):
    return re.search(r'name="version" value="([^"]+)"', admin.page(draft).text)[1]


def _lasting(value):
    if isinstance(value, dict):
        return {key: _lasting(each) for key, each in value.items() if key not in _PASSING}
    return [_lasting(each) for each in value] if isinstance(value, list) else value


def _renamed(text, edition_id, name):
    text = re.sub(r"(?m)^id = .*", f'id = "{edition_id}"', text, count=1)
    return re.sub(r"(?m)^name = .*", f'name = "{name}"', text, count=1)


class Club:
    def __init__(self, http):
        self.http, self.rng = http, random.Random(2)
        self.people = {ADMIN: self._entering("/signin", ADMIN)}
        self.people |= {name: self._entering("/signup", name) for name in ("Dora", "Emil", "Fay", "Gus", "Hal")}
        self.admin, self.dora, self.emil, self.fay, self.gus, self.hal = self.people.values()
        self.ids = {name: ok(person.api("GET", "/me"))["id"] for name, person in self.people.items()}
        # Paths by what they stand for, and edition files by id.
        self.rooms, self.tournaments, self.drafts, self.editions = {}, {}, {}, {}
        # Each is a reader and a path. A page also has the users' own words that it must show.
        self.calls, self.pages = [], []

    def _entering(self, path, name):
        browser = Browser(self.http)
        browser.post(path, name=name, password=PASSWORD)
        return browser.with_token()

    def _upload(self, person, path, field, content):
        response = self.http.post(path, files={field: ("file", content)}, headers={"cookie": person.cookie_header()})
        assert response.status_code == 303, response.text
        return response.headers["location"]

    def _game(self, label, moves=0, **choices):
        """Dora plays Emil."""
        room = self.rooms[label] = open_room(self.dora, self.emil, auto_start=True, **choices)
        self._play(room, moves)
        return room

    def _play(self, room, moves):
        play_until(room, [*self.people.values()], lambda seen: seen["seq"] > moves, self.rng)

    def _ended_game(self, label, **choices):
        resign_one(room := self._game(label, 24, **choices), self.people)
        return room

    def import_editions(self):
        for each in ok(self.admin.api("GET", "/editions"))["items"]:
            self.editions[each["id"]] = self.admin.page(f"/admin/editions/{each['id']}/file").text
        for game, source, edition in (("murano", "lagoon-2", "our-box"), ("serenissima", "mediterranean", "our-sea")):
            self._upload(self.admin, "/admin/editions", "file", _renamed(self.editions[source], edition, "First try"))
            self._game(f"running in a superseded {edition}", 12, game=game, edition=edition)
            self.editions[edition] = _renamed(self.editions[source], edition, f"Søndag {game}")
            self._upload(self.admin, "/admin/editions", "file", self.editions[edition])
            self._ended_game(f"ended in {edition}", game=game, edition=edition, options=_HOUSE_RULES[game])
            self._game(f"running with house rules for {game}", 12, game=game, options=_HOUSE_RULES[game])
        self._game("running in lagoon-2", 40, edition="lagoon-2")
        self.admin.post("/admin/editions/our-box/rated", rated="true")
        self.admin.post("/admin/editions/our-box/default")
        self.admin.post("/admin/editions/our-sea/retired", retired="true")
        self.dora.post("/house-rules/save", set_name="No pilgrim", house_rules="leave_out:pilgrim")
        self.calls.append(("Dora", "/editions"))
        self.pages += [("Dora", "/", "No pilgrim"), (ADMIN, "/admin/editions", "Søndag serenissima")]

    def draft_editions(self):
        for label, text in (
            ("in forms", _renamed(self.editions["lagoon"], "next-box", "Next box")),
            ("as text", _renamed(self.editions["mediterranean"], "next-sea", "Next sea")),
            ("with mistakes", 'id = "half"\nname = "Half done"\n'),
        ):
            self.drafts[label] = self._upload(self.admin, "/admin/drafts/import", "file", text)
        draft = self.drafts["in forms"]
        self.admin.post(f"{draft}/balance", version=draft_version(self.admin, draft), seats=2, games=1)
        eventually(lambda: "Pilgrim" in self.admin.page(f"{draft}/balance").text)
        self.pages += [(ADMIN, f"{draft}/balance", "Pilgrim"), (ADMIN, self.drafts["with mistakes"], "Half done")]

    def _tournament(self, label, names, **choices):
        choices = {"name": label, "game": "murano", "table_size": 2, "turn_seconds": DAY, "public": True} | choices
        path = self.tournaments[label] = (
            f"/tournaments/{ok(self.hal.api('POST', '/tournaments', **choices), 201)['id']}"
        )
        for name in names:
            ok(self.people[name].api("POST", f"{path}/join"))
        return path

    def _tables(self, path):
        return eventually(lambda: running_rooms(ok(self.hal.api("GET", path))))

    def _close(self, path, **delay):
        ok(self.hal.api("POST", f"{path}/closing-date", closes_at=(datetime.now(UTC) + timedelta(**delay)).isoformat()))

    def run_a_league(self):
        names = ("Dora", "Emil", "Fay", "Gus")
        path = self._tournament("first season", names, format="league", rounds=1, divisions=2, promoted=1, rated=True)
        ok(self.hal.api("POST", f"{path}/start"))
        resigned, self.rooms["scored as it stood"] = self._tables(path)
        resign_one(resigned, self.people)
        self._play(self.rooms["scored as it stood"], 20)
        self._close(path, seconds=5)
        eventually(lambda: ok(self.hal.api("GET", path))["status"] == "finished")
        path = self.tournaments["second season"] = f"/tournaments/{ok(self.hal.api('POST', f'{path}/seasons'))['id']}"
        ok(self.hal.api("POST", f"{path}/start"))
        self.rooms["running in a league"] = self._tables(path)[0]
        self._close(path, days=30)
        self.calls += [("Dora", f"{path}/seasons"), ("Dora", "/me/tournaments")]

    def run_a_swiss(self):
        """With a bye, and a substitute in its second round of three."""
        terms = {"edition": "our-box", "options": _HOUSE_RULES["murano"]}
        path = self._tournament("swiss", ("Dora", "Emil", "Fay"), format="swiss", rounds=3, **terms)
        ok(self.hal.api("POST", f"{path}/start"))
        resign_one(self._tables(path)[0], self.people)
        room = self.rooms["running in a swiss"] = self._tables(path)[0]
        ok(self.gus.api("POST", f"{path}/standby"))
        leaver = self.hal.look(room)["seats"][0]["name"]
        ok(self.hal.api("POST", f"{path}/replace", player=self.ids[leaver], substitute=self.ids["Gus"]))
        eventually(lambda: self.gus.look(room)["my_seat"] is not None)
        self._play(room, 10)

    def review(self):
        room = self._ended_game("reviewed", edition="lagoon-2", rated=True, public=True)
        eventually(lambda: self.dora.api("GET", f"{room}/review").status_code == 200)
        record = self.dora.api("GET", f"{room}/record").content
        upload = re.match(r"/records/\w+", self._upload(self.dora, "/records", "record", record))[0]
        assert self.dora.page(f"{upload}/review").status_code < 400
        fork = self.dora.post(f"{room}/review/play", level="expert", move=0, seat=0)
        self.rooms["played on against an expert"] = fork.headers["location"]
        # Reviews are worked out in order, so the upload's is done once a later one is.
        later = self.rooms["ended in our-sea"]
        eventually(lambda: self.dora.api("GET", f"{later}/review").status_code == 200)
        self.calls += [("Dora", f"{room}/review"), ("Dora", f"{later}/review")]
        self.pages += [("Dora", f"{each}/review", "Emil") for each in (room, upload)]

    def meet(self):
        assert self.dora.api("PUT", f"/me/following/{self.ids['Emil']}").status_code == 204
        assert self.dora.api("PUT", f"/me/blocks/{self.ids[ADMIN]}").status_code == 204
        ok(self.gus.api("PATCH", "/me", private=True))
        terms = {"game": "murano", "edition": "our-box", "time_control": {"seconds": 3600, "increment": 15}}
        saved = ok(self.dora.api("POST", "/me/terms", name="An hour each", terms=terms), 201)["id"]
        challenge = ok(self.dora.api("POST", "/challenges", players=[self.ids["Fay"]], terms=saved), 201)
        self.rooms["challenge"] = f"/rooms/{challenge['id']}"

        room = self.rooms["changed terms"] = open_room(self.dora, self.emil, self.fay, seats=4)
        self.dora.post(f"{room}/free", player=self.ids["Fay"], keep_out="true", reason="Only for beginners")
        self.dora.post(f"{room}/settings", seats=4, turn_seconds=DAY)
        self.calls += [("Dora", path) for path in ("/me/blocks", "/me/terms", "/players?group=following")]
        self.calls += [("Fay", "/me/invitations"), ("Gus", "/me")]
        self.pages.append(("Fay", "/games", "Only for beginners"))

    def talk_and_moderate(self):
        room = self.rooms["running in lagoon-2"]
        self.emil.post(f"{room}/chat", text="Buona fortuna")
        self.fay.post(f"{room}/chat", text="A kibitzer speaks")
        self.dora.post(f"{room}/chat/2/mute")
        self.dora.post(f"{room}/notes", text="Save for a palace")
        self.dora.post(f"{room}/link", idempotency_key=uuid4().hex)
        self.dora.post(f"{room}/report", text="Was that a legal move")
        self.dora.post("/notices/address", email="dora@example.org", password=PASSWORD)
        repair = {"seq": self.dora.look(room)["seq"], "to": 30, "reason": "A slip of the finger"}
        self.admin.post(f"/admin/games/{room.rpartition('/')[2]}/repairs/rewind", **repair)
        self.admin.post(f"/admin/people/{self.ids['Hal']}/rename", name="Henry", reason="On request")
        self.admin.post("/admin/site/banner", text="Club night is on Friday")
        self.pages += [("Dora", room, "Save for a palace"), ("Emil", "/games", "A slip of the finger")]
        self.pages += [("Hal", "/games", "Hal"), ("Gus", "/", "Club night is on Friday")]
        self.pages += [(ADMIN, "/admin/reports", "Was that a legal move"), (ADMIN, "/admin/audit", "On request")]

    def give_orders(self):
        room = self.rooms["with orders"] = open_room(self.dora, self.emil, game="serenissima", auto_start=True)
        orders = ok(self.emil.api("GET", f"{room}/orders"))
        standing = {order: choices[-1] for order, choices in orders["choices"].items()}
        ok(self.emil.api("PUT", f"{room}/orders", standing=standing, passes=orders["coming"][-1:]))
        self.calls.append(("Emil", f"{room}/orders"))

    def share_a_device(self):
        """Gives the cookies of a device whose curtain is lifted, and a move for the seat that lifted it."""
        device = Browser(self.http)
        room = device.post("/pass-and-play", players=3, names=["Ida", "Jon", "Kim"]).headers["location"]
        seen, session = self.dora.look(room), dict(device.cookies)
        device.post(f"{room}/curtain", seat=seen["to_move"][0])
        ships, self.rooms["on one device"] = seen["view"]["ships"], room
        quay = next(each for each in ships if each + 1 not in ships)
        return {"lowered": session, "lifted": device.cookies, "move": f"sail {quay} {quay + 1}"}

    def miss_deadlines(self):
        """Emil never moves, until a bot holds his seat. Then Dora resigns."""
        room = self._game("left to a bot", turn_seconds=10)

        def play_on():
            while (seen := self.dora.look(room))["legal_moves"] and not seen["away"]:
                self.dora.move(room, pick_move(seen["legal_moves"], self.rng), seq=seen["seq"])
            return seen["away"]

        eventually(play_on)
        ok(self.dora.api("POST", f"{room}/resign"))

    def tell(self):
        lost = self._game("lost on time", 6, time_control={"seconds": 60}, rated=True)
        self.import_editions()
        self._game("running on a game clock", 12, time_control={"seconds": 3600, "increment": 15})
        self.draft_editions()
        self.run_a_league()
        self.run_a_swiss()
        self.review()
        self.meet()
        self.give_orders()
        device = self.share_a_device()
        self.miss_deadlines()
        eventually(lambda: self.dora.look(lost)["out_of_time"])
        self.talk_and_moderate()
        return self._seen() | {"device": device}

    def _seen(self):
        player, rooms = f"/players/{self.ids['Dora']}", {each: self.dora.look(each) for each in self.rooms.values()}
        paths = [*rooms, *self.tournaments.values(), f"{player}/games", f"{player}/statistics?game=murano"]
        ended = [room for room, seen in rooms.items() if seen["finished"]]
        return {
            "cookies": {name: person.cookies for name, person in self.people.items()},
            "rooms": self.rooms,
            "tournaments": self.tournaments,
            "drafts": self.drafts,
            "editions": self.editions,
            "records": {room: ok(self.dora.api("GET", f"{room}/record")) for room in ended},
            "time left": rooms[self.rooms["running on a game clock"]]["time_left"],
            "calls": [
                (name, path, self._answer(name, path))
                for name, path in [*self.calls, *(("Dora", each) for each in [*paths, "/hall-of-fame/murano"])]
            ],
            "pages": self.pages,
            "downloads": {
                path: tomllib.loads(self.admin.page(path).text)
                for path in [
                    *(f"{each}/file" for each in self.drafts.values()),
                    "/admin/editions/our-box/file?version=1",
                ]
            },
            # Routes read the archive's filters and the house rules' numbers by hand.
            "fields": {
                path: sorted(each for each in fields_on(self.dora, path) if "=" not in each)
                for path in (f"{player}/games", "/house-rules?game=murano", "/house-rules?game=serenissima")
            },
        }

    def _answer(self, name, path):
        answer = _lasting(ok(self.people[name].api("GET", path)))
        # Only some keys of a room's log are promised.
        return answer | {"log": [{"seq": each["seq"]} for each in answer["log"]]} if "seq" in answer else answer
