"""`python -m tests.fuzz --seconds N [--seed S] [READER…]` feeds our readers damaged input, and counts what crashes."""

import argparse
import asyncio
import gzip
import io
import json
import random
import tempfile
import time
import traceback
from collections import Counter
from functools import cache, partial
from itertools import count
from pathlib import Path

from app.domain.catalogue import GAMES, game_for, new_setup
from app.domain.chance import RecordingChance
from app.domain.editions.export import export_edition
from app.domain.editions.problems import BadEdition
from app.domain.editions.reading import check_edition, read_edition
from app.domain.errors import Refusal
from app.domain.game import Setup
from app.domain.match import RESIGN, Match, normalize_move
from app.domain.record import replay
from app.services.bots.simulation import Series, play_game
from app.services.gameplay.records import file_of, read_record
from app.services.ops import backups
from app.settings import Settings
from app.storage.ops.backup.file_format import BackupReader, BadBackup
from tests.support.backups import contents, fill_every_table, lines_of, packed
from tests.support.random_editions import random_edition, random_house_rules

WORDS = [
    "",
    "0",
    "-1",
    "1",
    "2",
    "17",
    "18",
    "28",
    "29",
    "00",
    "1.0",
    "٣",
    "²",
    "9" * 9,
    "9" * 5000,
    "none",
    "garrison",
]
WORDS += ["{0}", "{x", "%s", "\0", "\ud800", "\x1b[2J", "İ", "a\nb", "-", "x" * 5000, "0001-01-01T00:00:00+23:00"]
VALUES = [None, True, -1, 0, 1, 2**31, 2**63, 10**400, 1.5, float("nan"), float("inf"), [], {}, [[]], [None], {"": {}}]
VALUES += [*WORDS, {"capitals": [[], {}]}, {"capitals": ["venice", "venice"]}, {"capitals": 1}, "[" * 5000]


def damaged_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        put = rng.choice([b"", rng.randbytes(1), data[other : other + 40], bytes([rng.choice(b'"\\[]{},:-e0\n\0')])])
        data = data[:at] + put + data[at + rng.choice([0, 1, 1, 1, 20, len(data)]) :]
    return data


def damaged_move(move, others, rng):
    words = move.split()
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(words) + 1)
        word = rng.choice(WORDS if rng.random() < 0.3 else rng.choice(others).split())
        words[at : at + rng.choice([0, 1, 1, 1, 1])] = [word]
    return " ".join(words)


def damaged_json(value, rng):
    """A copy with one part, at any depth, replaced, dropped or doubled."""
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.05:
        return rng.choice(VALUES)
    copy = value.copy()
    key, how = rng.choice(list(value) if isinstance(value, dict) else range(len(value))), rng.random()
    if how < 0.1:
        del copy[key]
    elif how < 0.2 and isinstance(copy, list):
        copy.insert(key, rng.choice(value))
    else:
        copy[key] = damaged_json(value[key], rng)
    return copy


@cache
def _played(game_id):
    """A game's record, and the match before each move."""
    game = GAMES[game_id]
    setup = Setup(game.id, game.rules, game.editions[0], game.variants[0], 3, {})
    record = play_game(Series(setup, ("easy", "random", "easy"), 1, 1), 1).record
    return record, list(replay(record)), [each.move for each in record.moves]


def moves(game_id, rng):
    record, matches, texts = _played(game_id)
    at = rng.randrange(len(texts))
    match, seat = matches[at], record.moves[at].seat
    legal = match.legal_moves(seat)
    move = normalize_move(damaged_move(rng.choice(legal if rng.random() < 0.7 else texts), texts, rng))
    try:
        match.play(seat, move, RecordingChance(rng))
    except Refusal:
        assert move not in legal, "a listed move was refused"
        raise
    # An exchange may name its two sides in either order.
    assert sorted(move.split()) in [sorted(each.split()) for each in (*legal, RESIGN)], (
        "a move that is not listed was played"
    )


@cache
def _record_file(game_id):
    return file_of(_played(game_id)[0]).model_dump()


def records(rng):
    whole = _record_file(rng.choice(list(GAMES)))
    content = whole | {"moves": whole["moves"][: rng.choice([3, 30, 300])]}
    if rng.random() < 0.6:
        data = json.dumps(damaged_json(content, rng)).encode()
    else:
        data = damaged_bytes(json.dumps(content).encode(rng.choice(["utf-8", "utf-8", "utf-16"])), rng)
    *_, match = replay(read_record(data))
    match.position(*match.to_move)


@cache
def _exported(file):
    return export_edition(file).encode()


def _assert_printable(problems):
    assert all(str(each.located).isprintable() for each in problems)


def editions(rng):
    """Damage to the text, to a value or to the house rules. Whatever is accepted must be playable."""
    file, how, options = random_edition(rng.randrange(4), rng.choice(list(GAMES))), rng.random(), None
    try:
        if how < 0.4:
            file = read_edition(damaged_bytes(_exported(file), rng))
        elif how < 0.85:
            file = check_edition(damaged_json(file.data, rng))
        elif not isinstance(options := damaged_json(random_house_rules(file, rng.random()), rng), dict):
            options = None
    except BadEdition as bad:
        _assert_printable(bad.problems)
        raise
    setup = new_setup(file.game, rng.randint(2, 4), edition=file, options=options)
    game = game_for(setup)
    match = Match(game, game.start(setup, rng))
    for _ in range(100):
        for seat in match.to_move[:1]:
            match, _ = match.play(seat, rng.choice(match.legal_moves(seat)), rng)
    match.position()


@cache
def _backup():
    async def make(settings):
        await fill_every_table(settings)
        await backups.back_up(settings, target, lambda *_: None)

    with tempfile.TemporaryDirectory() as folder, io.BytesIO() as target:
        asyncio.run(make(Settings(data_dir=folder)))
        return target.getvalue()


def backup_file(rng):
    """Damage outside the compression, and inside it."""
    inside = rng.random() < 0.7
    data = gzip.compress(damaged_bytes(gzip.decompress(_backup()), rng), 1) if inside else damaged_bytes(_backup(), rng)
    for section in BackupReader(io.BytesIO(data)).sections():
        list(section.rows)


def restore(rng):
    """A well-formed file with a wrong value. Whatever gets into the database must come out again."""

    async def there_and_back(settings):
        await backups.restore(settings, io.BytesIO(packed(lines)), lambda *_: None)
        await contents(settings)

    lines = lines_of(_backup())
    if rng.random() < 0.2:
        lines = [*lines[: (at := rng.randrange(len(lines)))], damaged_json(lines[at], rng), *lines[at + 1 :]]
    else:
        row = rng.choice([line for line in lines if isinstance(line, list)])
        at = rng.randrange(len(row))
        row[at] = rng.choice([value for value in VALUES if row[at] is None or type(value) is type(row[at])])
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(there_and_back(Settings(data_dir=folder)))


READERS = {f"{game}-moves": partial(moves, game) for game in GAMES} | {
    "records": records,
    "editions": editions,
    "backup-file": backup_file,
    "restore": restore,
}


def outcome(reader, seed, case):
    """`read` or `refused`. A crash is raised."""
    try:
        READERS[reader](random.Random(f"{seed} {case}"))
    except (Refusal, BadBackup) as refusal:
        message = str(refusal)
    else:
        return "read"
    assert message.isprintable(), "a refusal is not one printable line"
    assert len(message) < 400, "a refusal is too long to read"
    return "refused"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", default=READERS, help=", ".join(READERS))
    parser.add_argument("--seconds", type=float, default=40, help="for each reader")
    parser.add_argument("--seed", type=int, default=1)
    given, crashed = parser.parse_args(), False
    for reader in given.readers:
        counts, end = Counter(), time.monotonic() + given.seconds
        for case in count():
            try:
                kind = outcome(reader, given.seed, case)
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                kind, crashed = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}", True
                if kind not in counts:
                    print(f"{reader}, case {case}: {kind}: {str(error)[:200]!r}")
            counts[kind] += 1
            if time.monotonic() > end:
                break
        print(f"{reader}: {counts.total():,} cases, {dict(counts)}", flush=True)
    raise SystemExit(crashed)


if __name__ == "__main__":
    main()
