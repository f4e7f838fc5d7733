"""A started game, brought to any point through the API, and opened in a browser at any seat."""

import random

import httpx
from playwright.sync_api import expect

from bench.harness import started_table

# How gladly the fast-forward picks each kind of move; any other has the weight 2.
_TASTES = {"sail": 0.005, "pass": 0.01, "end": 0.05, "dismiss": 0.2, "hire": 0.1, "buy": 20, "pave": 20}


def connected(page):
    expect(page.locator("body[data-connected]")).to_be_attached()
    return page


def excuse(complaints, *kinds):
    """Takes out what the browser or htmx logs about a refused request or a lost connection."""
    complaints[:] = [line for line in complaints if not any(kind in line for kind in kinds)]


class Game:
    def __init__(self, server, new_page, names, game="murano"):
        self._server, self._new_page, self._rng = server, new_page, random.Random(1)
        self.api = httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=60)
        self.id, self.tokens = started_table(self.api, names, game=game)
        self.url = f"{server.url}/rooms/{self.id}"

    def page(self, seat, **options):
        return self.seat(self._new_page(**options), seat)

    def seat(self, page, seat):
        if seat is not None:
            page.context.add_cookies([{"name": "murano_session", "value": self.tokens[seat], "url": self._server.url}])
        page.goto(self.url)
        return connected(page)

    def leave(self, page):
        """So that the page does not draw the moves that follow. Unlike about:blank, this keeps its process."""
        page.goto(f"{self._server.url}/healthz")

    def call(self, seat, path="", **body):
        method, headers = "POST" if path else "GET", {"authorization": f"Bearer {self.tokens[seat]}"}
        url = f"/api/v1/rooms/{self.id}{path}"
        return self.api.request(method, url, json=body or None, headers=headers).raise_for_status().json()

    def room(self):
        """As the seat to move sees it."""
        room = self.call(0)
        return self.call(room["to_move"][0]) if room["to_move"] else room

    def play(self, *moves):
        for move in moves:
            room = self.room()
            self.call(room["my_seat"], "/moves", seq=room["seq"], move=move)

    def play_until(self, reached):
        room = self.room()
        while not room["finished"] and not reached(room):
            kinds = {}
            for move in room["legal_moves"]:
                kinds.setdefault(move.split()[0], []).append(move)
            (moves,) = self._rng.choices(list(kinds.values()), [_TASTES.get(kind, 2) for kind in kinds])
            room = self.call(room["my_seat"], "/moves", seq=room["seq"], move=self._rng.choice(moves))
            room = room if room["legal_moves"] else self.room()
        return room
