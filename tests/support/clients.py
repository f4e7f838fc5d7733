"""People at a running server, over real HTTP and real sockets."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
from websockets.sync.client import connect

from app.web.cookies import SESSION_COOKIE

PATIENCE = 30


class Person:
    """Calls the API with a token, and opens pages with the same token as a cookie. Nameless, they only look."""

    def __init__(self, http, name=None):
        self._http, self.bearer, self.cookie = http, {}, {}
        if name is not None:
            guest = ok(self.api("POST", "/guests", name=name), 201)
            self.id = guest["id"]
            self.bearer = {"authorization": f"Bearer {guest['token']}"}
            self.cookie = {"cookie": f"{SESSION_COOKIE}={guest['token']}"}

    def api(self, method, path, **body):
        content = json.dumps(body) if body else None
        return self.send(method, f"/api/v1{path}", content, {"content-type": "application/json"})

    def send(self, method, path, content=None, headers=None):
        return self._http.request(method, path, content=content, headers=self.bearer | self.cookie | (headers or {}))

    def page(self, path):
        return self._http.get(path, headers=self.cookie)

    def submit(self, path, headers=None, **form):
        return self._http.post(path, data=form, headers=self.cookie | (headers or {}))

    def look(self, room):
        return ok(self.api("GET", room))

    def move(self, room, *moves, seq=None):
        seq = self.look(room)["seq"] if seq is None else seq
        return self.api("POST", f"{room}/moves", seq=seq, move=moves[0] if len(moves) == 1 else moves)

    def socket(self, path, **headers):
        url = f"ws://{self._http.base_url.netloc.decode()}{path}"
        return connect(url, additional_headers=self.bearer | self.cookie | headers, proxy=None, open_timeout=PATIENCE)

    def live(self, room):
        return self.socket(f"/api/v1{room}/live")

    def table(self, room):
        """The socket that the room's page names."""
        return self.socket(re.search(r'ws-connect="([^"]+)"', self.page(room).text)[1].replace("&amp;", "&"))


def client_for(url):
    """It keeps no cookies, so that several people can share it, and no connections, which a restart would break."""
    limits = httpx.Limits(max_keepalive_connections=0)
    http = httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE, verify=False, limits=limits)
    http.cookies.jar.set_cookie = lambda cookie: None
    return http


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def problem(response):
    assert response.headers["content-type"] == "application/problem+json", response.text
    body = response.json()
    assert body["status"] == response.status_code
    assert body["detail"].isprintable()
    return response.status_code, body["code"]


def open_room(host, *guests, **choices):
    """Gives the room's path, which is the same for its page and in the API."""
    choices = {"game": "murano", "seats": max(2, 1 + len(guests))} | choices
    room = f"/rooms/{ok(host.api('POST', '/rooms', **choices), 201)['id']}"
    for guest in guests:
        ok(guest.api("POST", f"{room}/join"))
    return room


def start_game(http, names=("Ada", "Ben"), **choices):
    """Gives the room's path, then the players in the order of their seats."""
    people = {name: Person(http, name) for name in names}
    room = open_room(*people.values(), **choices)
    seats = ok(people[names[0]].api("POST", f"{room}/start"))["seats"]
    return room, *(people[seat["name"]] for seat in seats)


def at_once(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait(PATIENCE)
        return action()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


def frames_until(socket, condition):
    frames = [socket.recv(PATIENCE)]
    while not condition(frames[-1]):
        frames.append(socket.recv(PATIENCE))
    return frames


def seq_in(text):
    """Of a page, a pushed frame or the API's frame; 0 if it shows none."""
    if text.startswith("{"):
        return json.loads(text).get("room", {}).get("seq", 0)
    pulse = re.search(r'<input id="page-seq"[^>]* value="(\d+)"', text)
    return int(pulse[1]) if pulse else 0


def reach(socket, seq):
    return frames_until(socket, lambda frame: seq_in(frame) >= seq)[-1]


def notice(socket):
    return frames_until(socket, lambda frame: 'id="toast"' in frame)[-1]


def order(socket, seq, move):
    """As htmx sends it."""
    socket.send(json.dumps({"seq": str(seq), "move": move, "HEADERS": {"HX-Request": "true"}}))


def without_keys(page):
    """Each page's forms carry a random idempotency key."""
    return re.sub(r'(name="idempotency_key" value=")\w+', r"\1", page)


def assert_calm(output):
    assert "Traceback" not in output, output
    assert "ERROR" not in output, output
