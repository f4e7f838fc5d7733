"""`murano replay`: checks a game record move by move."""

import json
from dataclasses import replace
from pathlib import Path

from app.commands import CommandError
from app.commands.edition import find_edition
from app.domain.catalogue import with_edition
from app.domain.match import Position
from app.domain.record import Record, replay
from app.input_limits import RECORD
from app.services.gameplay.records import read_record

# `str.isprintable` rejects the zero-width joiners, but Persian and emoji need them.
_JOINERS = "\u200c\u200d"


def load_record(path: Path, edition: str | None) -> Record:
    try:
        with path.open("rb") as file:
            record = read_record(file.read(RECORD.max_bytes + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    return record if edition is None else replace(record, setup=with_edition(record.setup, find_edition(edition)))


def replay_file(path: Path, positions: bool, edition: str | None = None) -> None:
    record = load_record(path, edition)
    for match in replay(record):
        if positions:
            print(json.dumps(match.position(*match.to_move, left_to_bot=record.left_to_bot)._asdict()))
    if not positions:
        _print_result(record, match.position(left_to_bot=record.left_to_bot), match.resigned)


def printable(name: str) -> str:
    # `str.isprintable` rejects every space but the plain one.
    return "".join(each for each in " ".join(name.split()) if each.isprintable() or each in _JOINERS)


def _print_result(record: Record, position: Position, resigned: frozenset[int]) -> None:
    names = [printable(name) for name in record.players]
    state = "The game is finished." if position.finished else "The game is not finished."
    print(f"All {len(record.moves)} moves are legal. {state}")
    for seat, name in enumerate(names):
        left_to_bot = position.finished and seat in record.left_to_bot
        gave_up = " (out of time)" if seat in record.out_of_time else " (resigned)"
        note = gave_up if seat in resigned else " (left to a bot)" if left_to_bot else ""
        print(f"{name}: {position.scores[seat]} points, {position.money[seat]} in money{note}")
    label, seats = ("Winner", position.winners) if position.finished else ("To move", position.to_move)
    print(f"{label}: {', '.join(names[seat] for seat in seats)}")
