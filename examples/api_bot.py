"""Plays Murano through the JSON API: `python examples/api_bot.py LINK`.

Given a room's link, it joins as a guest. Given only a server's address, it starts a game against a bot.
"""

import random
import sys
import time
from typing import Any

import httpx


def choose(room: dict[str, Any]) -> str:
    """Put your ideas here: `room["view"]` is all that this seat may know. This one acts at random."""
    moves: list[str] = room["legal_moves"]
    return random.choice([move for move in moves if not move.startswith(("sail", "pass"))] or moves)


def play(link: str) -> None:
    server, _, room_id = link.partition("#")[0].rstrip("/").partition("/rooms/")
    with httpx.Client(base_url=f"{server}/api/v1", timeout=30) as api:

        def call(method: str, path: str, **body: object) -> Any:
            answer = api.request(method, path, json=body or None)
            if answer.is_error and answer.json()["code"] != "stale":
                sys.exit(answer.json()["detail"])
            return answer.json() if answer.is_success else call("GET", path.removesuffix("/moves"))

        api.headers["authorization"] = f"Bearer {call('POST', '/guests', name='Example bot')['token']}"
        path = f"/rooms/{room_id or call('POST', '/rooms', game='murano', seats=2)['id']}"
        if not room_id:
            call("POST", f"{path}/bots", level="easy")
        room = call("POST", f"{path}/join" if room_id else f"{path}/start")
        print(f"Playing at {room['url']}", flush=True)
        while room["status"] in ("open", "playing"):
            if room["legal_moves"]:
                room = call("POST", f"{path}/moves", seq=room["seq"], move=choose(room))
            else:
                time.sleep(0.05)  # or follow the WebSocket at /rooms/ID/live
                room = call("GET", path)
        print(f"The game is {room['status']}. Scores: {room['scores']}")


if __name__ == "__main__":
    play(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000")
