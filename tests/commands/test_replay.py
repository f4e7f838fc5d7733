import json
from pathlib import Path

import pytest

from tests.support.murano import RECORDS

MOVES = [
    {"seat": 0, "move": "sail 0 1"},
    {"seat": 0, "move": "buy shop", "drew": ["shop-red"]},
    {"seat": 0, "move": "end"},
]
RECORD = {
    "format": 1,
    "game": "murano",
    "rules": 1,
    "edition": "lagoon",
    "variant": "standard",
    "players": ["Zoë", "李雷"],
    "setup": ["palace-2"],
    "moves": MOVES,
}
TEXT = json.dumps(RECORD, indent=1, ensure_ascii=False)
RESULT = """All 3 moves are legal. The game is not finished.
Zoë: 5 points, 3 in money
李雷: 5 points, 5 in money
To move: 李雷
"""


def changed(**changes):
    return json.dumps(RECORD | changes).encode()


def second_move(**changes):
    return changed(moves=[MOVES[0], MOVES[1] | changes])


@pytest.fixture
def replay(murano):
    def run(data, *options):
        Path("game.json").write_bytes(data)
        return murano("replay", "game.json", *options)

    return run


def test_a_finished_game_gives_its_scores_and_winner(murano):
    lines = murano("replay", RECORDS[3]).output.splitlines()
    assert lines[0].endswith("The game is finished.")
    assert [line.partition(",")[0] for line in lines[1:]] == ["White: 62 points", "Brown: 76 points", "Winner: Brown"]


@pytest.mark.parametrize(("version", "winner", "note"), [(1, 1, ""), (2, 0, " (left to a bot)")])
def test_a_leader_who_left_the_seat_to_a_bot_loses_from_format_2_on(replay, version, winner, note):
    record = json.loads(RECORDS[3].read_bytes()) | {"format": version, "left_to_bot": [1]}
    data = json.dumps(record).encode()
    *_, leader, last = replay(data).output.splitlines()
    assert (leader.partition(" in money")[2], last) == (note, f"Winner: {record['players'][winner]}")
    assert json.loads(replay(data, "--positions").output.splitlines()[-1])["winners"] == [winner]


def test_positions_come_before_the_first_move_and_after_each(replay):
    lines = replay(changed(moves=[*MOVES, {"seat": 0, "move": "resign"}]), "--positions").output.splitlines()
    positions = [json.loads(line) for line in lines]
    assert len(positions) == 5
    assert positions[2] == {
        "finished": False,
        "to_move": [0],
        "scores": [5, 5],
        "money": [3, 5],
        "winners": [],
        "legal_moves": ["end"],
    }
    assert positions[4] == positions[2] | {"finished": True, "to_move": [], "winners": [1], "legal_moves": []}


def test_a_name_keeps_its_joiners_but_cannot_steer_the_terminal(replay):
    output = replay(changed(players=["می\u200cخواهم", "\x1b[2J\u202eBen\n"])).output
    assert [line.partition(":")[0] for line in output.splitlines()[1:3]] == ["می\u200cخواهم", "[2JBen"]


def test_a_no_break_space_in_a_name_stays_a_space(replay):
    assert "\nAda Rossi: 5 points" in replay(changed(players=["Ada\u00a0Rossi", "Ben"])).output


SAME_RECORD = {
    **{name: TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "crlf": f"\n{TEXT}\n\n".replace("\n", "\r\n").encode(),
    "unknown keys": changed(note={"by": ["me"]}, moves=[move | {"comment": "!"} for move in MOVES]),
    "case and spacing": changed(
        moves=[move | {"move": f" {move['move'].upper()}\t".replace(" ", "\u00a0 ")} for move in MOVES]
    ),
    "a key of format 2 in format 1": changed(left_to_bot="nobody"),
    "a forfeit in a record that stops early": changed(format=2, left_to_bot=[0]),
    "empty draws": changed(moves=[MOVES[0] | {"drew": []}, MOVES[1], MOVES[2] | {"drew": None}]),
}


@pytest.mark.parametrize("form", SAME_RECORD)
def test_a_record_reads_the_same_however_it_was_saved(replay, form):
    assert replay(SAME_RECORD[form]) == (RESULT, None)


BAD_RECORDS = {
    "move 2 (“gold” by seat 0): Your last ship stopped": second_move(move="gold"),
    "move 2 (“buy shop” by seat 1): It is not your turn": second_move(seat=1),
    "move 2 (“buy shop” by seat -1): There is no such seat": second_move(seat=-1),
    "move 2 (“buy shop” by seat 0): It draws more": second_move(drew=[]),
    "move 2 (“buy shop” by seat 0): “palace-1” could not have been drawn": second_move(drew=["palace-1"]),
    "move 2 (“buy shop-red” by seat 0): “shop-red” is recorded, but": second_move(move="buy shop-red"),
    "is not a move": second_move(move="\x1b[2J\0"),
    "move 2 (“\ufffd”": second_move(move="\ud800"),
    "wrong at move 2, “seat”": second_move(seat="0"),
    "wrong at move 1: should be an object": changed(moves=["end"]),
    "wrong at “players”": changed(players=2),
    "set-up: It draws more": changed(setup=[]),
    "2 to 4 players": changed(players=["Solo"]),
    "no game “chess”": changed(game="chess"),
    "no edition “box”": changed(edition="box"),
    "no variant “fast”": changed(variant="fast"),
    "no option “fog”": changed(options={"fog": True}),
    "format 5": b'{"format": 5}',
    "seat 2 in “left_to_bot”: There is no such seat": changed(format=2, left_to_bot=[0, 2]),
    "wrong at “left_to_bot”": changed(format=2, left_to_bot=["0"]),
    "rules version 2": changed(rules=2),
    "rules version 3": changed(rules=3, moves=["of another shape"]),
    "is empty": b" \n",
    "one JSON object": b"[]",
    "not valid JSON: line 1, column 2": b"{'format': 1}",
    "not text": b"\x89PNG\r\n\x1a\n",
    "over 5 MB": changed(note=" " * 5_000_000),
    "nested more than 50": b"[" * 200_000,
    "50 levels deep": changed(note=json.loads("[" * 60 + "]" * 60)),
    "more than 100 digits": b'{"format": ' + b"9" * 5000 + b"}",
}


@pytest.mark.parametrize("cause", BAD_RECORDS)
def test_a_bad_record_is_refused_by_its_cause(replay, cause):
    assert cause in replay(BAD_RECORDS[cause]).failure


def test_a_missing_file_or_a_folder_is_named(murano):
    assert "Cannot read nowhere.json" in murano("replay", "nowhere.json").failure
    assert "Cannot read ." in murano("replay", ".").failure
