import re
from contextlib import ExitStack
from datetime import UTC, datetime

from app.bootstrap import build_context
from app.settings import Settings
from tests.support.clients import Person, frames_until, order, reach, seq_in, start_game, without_keys
from tests.support.embedded import serving
from tests.support.sites import Unshuffled

TURNS = [
    (0, "sail 2 3"), (0, "recruit"), (0, "keep {1}"), (0, "undo"), (0, "keep {0}"), (0, "end"),
    (1, "sail 11 12;buy special;end"),
    (0, "sail 5 6;moor donato white;end"),
    (1, "sail 7 8;pave"), (1, "lay donato-a2;build special donato-a1"), (1, "keep mint;end"),
]  # fmt: skip


class Stacked(Unshuffled):
    cards = ()

    def choice(self, seq):
        return next((card for card in self.cards if card in seq), seq[0])


def history_of(reader, room, pages):
    """Every step; and pages at the latest move and where cards are on offer, through each seat's eyes too."""
    latest, step = reader.page(f"{room}/history"), {"hx-request": "true"}
    last = int(re.search(r'id="scrub"[^>]* max="(\d+)"', latest.text)[1])
    answers = [reader.send("GET", f"{room}/history/{last - 1}?seat={seat}", headers=step) for seat in (0, 1, -1)]
    assert sum(answer.status_code == 200 for answer in answers) == bool(reader.cookie)
    if pages:
        answers += [reader.send("GET", f"{room}/history/{n + 1}?shown={n}", headers=step) for n in range(last)]
        answers += [reader.page(f"{room}/history/{path}") for path in ("2", "2?seat=0", f"{last - 2}?seat=1")]
    return [answer.text for answer in (latest, *answers)]


def received(http, chance, characters, specials):
    """All that each seat and a spectator are sent, with what differs between any two rooms masked."""
    chance.cards = characters + specials
    room, *players = start_game(http)
    readers, seen = [*players, Person(http)], [[], [], []]
    with ExitStack() as stack:
        lives = [stack.enter_context(reader.live(room)) for reader in readers]
        tables = [stack.enter_context(reader.table(room)) for reader in readers]
        for each in lives + tables:
            reach(each, 1)
        for seq, (seat, move) in enumerate(TURNS, 1):
            order(tables[seat], seq, move.format(*characters))
            # Frames after every move; pages while cards are on offer, and at the end.
            paths = [room, f"/api/v1{room}"] if "recruit" in move or "build" in move else []
            paths += [room, f"{room}/seat", "/", f"/api/v1{room}/record", "/api/v1/me/rooms"] * (seq == len(TURNS))
            for reader, live, table, texts in zip(readers, lives, tables, seen, strict=True):
                for each in (live, table):
                    texts += frames_until(each, lambda frame, seq=seq: seq_in(frame) > seq)
                texts += [reader.send("GET", path).text for path in paths]
                if "recruit" in move or seq == len(TURNS):
                    texts += history_of(reader, room, pages=seq == len(TURNS))
            if move == "recruit":
                seen[1] += [players[1].move(room, f"keep {card}").text for card in ("herald", "baker")]
    ids = "|".join([room.rpartition("/")[2], *(player.id for player in players)])
    return [[re.sub(ids, "ID", without_keys(text)) for text in texts] for texts in seen]


def test_two_games_that_differ_only_in_a_secret_look_the_same_to_rivals_and_spectators(tmp_path):
    characters, specials, chance = ["herald", "doge", "hermit"], ["mint", "harbor", "basilica"], Stacked()
    with serving(build_context(Settings(data_dir=tmp_path), lambda: datetime(2030, 1, 1, tzinfo=UTC), chance)) as http:
        first, second, spectator = received(http, chance, characters, specials)
        other_characters = received(http, chance, ["baker", "poet", "dyer"], specials)
        other_specials = received(http, chance, characters, ["theatre", "embassy", "mint"])
    assert other_characters[1:] == [second, spectator]
    assert other_characters[0] != first
    assert other_specials[::2] == [first, spectator]
    assert other_specials[1] != second
