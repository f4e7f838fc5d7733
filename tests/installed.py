"""`python -m tests.installed ENVIRONMENT` tries the Murano that is installed there, far from this checkout."""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from app.domain.catalogue import GAMES
from app.web.i18n.languages import ENGLISH, LANGUAGES, read_catalogue
from tests.promises.club import eventually
from tests.support.clients import Person, assert_calm, client_for, ok, open_room, reach, start_game
from tests.support.server import Server, clean_environment

MOST_MOVES = 1500


def check_files(environment):
    (packages,) = environment.glob("lib/*/site-packages")
    for folder in ("app", "murano_game", "migrations", "static", "templates"):
        home = packages if folder in ("app", "murano_game") else packages / "app/bundled"
        listing = subprocess.check_output(["git", "ls-tree", "-r", "--name-only", "HEAD", folder], text=True)
        assert [name for name in listing.splitlines() if not (home / name).is_file()] == []


def check_page(http, person, path):
    english, german = (person.send("GET", path, headers={"accept-language": code}) for code in ("en", "de"))
    assert english.status_code == german.status_code == 200, path
    assert " the " in english.text
    assert re.search(" (die|der|und) ", german.text), path
    assets = set(re.findall(r'"(/static/[^"#]+)', english.text))
    assert {Path(asset).suffix for asset in assets} >= {".css", ".js"}
    assert [asset for asset in assets if http.get(asset).status_code != 200] == []


def check_languages(http):
    """A catalogue's long messages tell it from English, which a missing one would fall back to."""
    assert {"de", "en", "es", "fr", "it"} <= set(LANGUAGES)
    for code in set(LANGUAGES) - {ENGLISH}:
        page = http.get("/rules/murano", headers={"accept-language": code}).text
        own = [each.string for each in read_catalogue(code) if not each.pluralizable and each.string != each.id]
        assert f'<html lang="{code}"' in page
        assert any(len(text) > 40 and text in page for text in own), code


def check_expert(http, game, edition):
    """A bot without its weights would log an error, for `assert_calm` to find."""
    player = Person(http, "Ada")
    room = open_room(player, game=game, edition=edition)
    ok(player.api("POST", f"{room}/bots", level="expert"))
    own_seat = ok(player.api("POST", f"{room}/start"))["my_seat"]

    def has_answered():
        seen = player.look(room)
        if seen["legal_moves"]:
            player.move(room, random.Random(seen["seq"]).choice(seen["legal_moves"]), seq=seen["seq"])
        return sum(entry["seat"] == 1 - own_seat for entry in seen["log"]) >= 3

    eventually(has_answered)
    assert ok(player.api("POST", f"{room}/resign"))["edition"] == edition


def play(http, game):
    """Gives the record. Random players may never end a game, so in the end one resigns."""
    room, *players = start_game(http, game=game)
    check_page(http, players[0], room)
    check_page(http, players[0], f"/rules/{game}")
    chance, seen = random.Random(1), players[0].look(room)
    while not seen["finished"] and seen["seq"] < MOST_MOVES:
        player = players[seen["to_move"][0]]
        seen = seen if seen["legal_moves"] and seen["my_seat"] == seen["to_move"][0] else player.look(room)
        seen = ok(player.move(room, chance.choice(seen["legal_moves"]), seq=seen["seq"]))
    if not seen["finished"]:
        seen = ok(players[0].api("POST", f"{room}/resign"))
    with players[1].table(room) as table:
        reach(table, seen["seq"])
    print(f"  {game}: {seen['seq']} moves, scores {seen['scores']}")
    return players[0].api("GET", f"{room}/record").content


def main(environment):
    def murano(*arguments, data="."):
        given = clean_environment(data_dir=str(folder / data))
        return subprocess.check_output([*server.program, *arguments], env=given, cwd=folder)

    check_files(environment)
    with tempfile.TemporaryDirectory() as name:
        server = Server(folder := Path(name))
        server.program = [str(environment / "bin/murano")]
        with server, client_for(server.url) as http:
            check_page(http, Person(http), "/")
            check_languages(http)
            for game in GAMES:
                assert json.loads(murano("edition", "schema", game))["properties"]["game"]["enum"] == [game]
                for edition in GAMES[game].editions:
                    check_expert(http, game, edition)
                (folder / "record.json").write_bytes(play(http, game))
                murano("replay", "record.json")
            murano("backup", "site.backup")
        assert_calm(server.output)
        murano("restore", "site.backup", data="restored")
        murano("simulate", "--bots", "easy,random", "--games", "1")
    print(f"The installation in {environment} works.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
