import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from app.domain import log_entries
from app.domain.clock import DAY
from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.history import all_moves, newest_first
from app.domain.log_entries import LogRow, Motion, Repair, RepairKind
from app.domain.log_replay import replay_log
from app.domain.room import Room, Seat, User
from app.domain.seat_control import seat_control_of, with_updated_clocks
from tests.support.auction import Auction, setup

ROOM = Room("r", "", setup(), False, "0", datetime.now(UTC), tuple(Seat(User(str(n), str(n))) for n in range(3)))


def any_change(rng, ledgers):
    ledger, seat = ledgers[-1], rng.randrange(3)
    match rng.randrange(10):
        case 0:
            notes = (
                log_entries.TimedOut,
                log_entries.Replaced,
                log_entries.Returned,
                log_entries.Declined,
                log_entries.Resumed,
            )
            return ledger.note(rng.choice(notes)(seat))
        case 1:
            return ledger.note(log_entries.Voted(seat, rng.choice(list(Motion)), rng.random() < 0.1))
        case 2:
            mend = (
                RepairKind.REWIND if ledger.is_over else rng.choice([RepairKind.RESUME, RepairKind.RESUME, *RepairKind])
            )
            target = rng.choice(ledgers)
            return ledger.repair(Repair(mend, "Why", seat if mend is RepairKind.RESEAT else None, target.seq), target)
        case 3:
            return ledger.undo(seat)
    return ledger.play(seat, [rng.choice(ledger.match.legal_moves(seat) or ["bid 0"])], rng)


def facts(ledger):
    return ledger.match, ledger.seq, ledger.fresh_from, ledger.conduct, ledger.clock, all_moves(ledger.history)


@pytest.mark.parametrize("seed", range(20))
def test_whatever_befalls_a_game_its_log_gives_it_again_and_hides_no_repair(seed):
    rng, game = random.Random(seed), Auction()
    ledger, start = GameSession.start(game, setup(), rng, DAY)
    ledgers, rows = [ledger], [LogRow(start, ledger.clock)]
    for hour in range(300):
        with suppress(Conflict):
            ledger, change = any_change(rng, ledgers)
            attendance = seat_control_of(ROOM, ledger)
            ledgers.append(with_updated_clocks(ledger, attendance, 3600.0 * hour))
            rows.append(LogRow(change, ledgers[-1].clock))
            assert tuple(seat for seat in range(3) if ledgers[-1].clock.deadline(seat)) == attendance.awaited
    assert list(map(facts, replay_log(game, setup(), rows))) == list(map(facts, ledgers))
    shown = [event for entry in newest_first(ledgers[-1].history, None) for event in entry.events]
    repairs = [change for change, _ in rows if isinstance(change, Repair)]
    assert [event for event in reversed(shown) if isinstance(event, Repair)] == repairs != []
