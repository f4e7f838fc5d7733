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


def any_change(rng, snapshots):
    session, seat = snapshots[-1], rng.randrange(3)
    match rng.randrange(10):
        case 0:
            notes = (
                log_entries.TimedOut,
                log_entries.Replaced,
                log_entries.Returned,
                log_entries.Declined,
                log_entries.Resumed,
            )
            return session.add_event(rng.choice(notes)(seat))
        case 1:
            return session.add_event(log_entries.Voted(seat, rng.choice(list(Motion)), rng.random() < 0.1))
        case 2:
            mend = (
                RepairKind.REWIND
                if session.is_over
                else rng.choice([RepairKind.RESUME, RepairKind.RESUME, *RepairKind])
            )
            target = rng.choice(snapshots)
            return session.repair(Repair(mend, "Why", seat if mend is RepairKind.RESEAT else None, target.seq), target)
        case 3:
            return session.undo(seat)
    return session.play(seat, [rng.choice(session.match.legal_moves(seat) or ["bid 0"])], rng)


def facts(session):
    return (
        session.match,
        session.seq,
        session.fresh_from,
        session.table_status,
        session.clock,
        all_moves(session.history),
    )


@pytest.mark.parametrize("seed", range(20))
def test_whatever_befalls_a_game_its_log_gives_it_again_and_hides_no_repair(seed):
    rng, game = random.Random(seed), Auction()
    session, start = GameSession.start(game, setup(), rng, DAY)
    snapshots, rows = [session], [LogRow(start, session.clock)]
    for hour in range(300):
        with suppress(Conflict):
            session, change = any_change(rng, snapshots)
            control = seat_control_of(ROOM, session)
            snapshots.append(with_updated_clocks(session, control, 3600.0 * hour, mover=None))
            rows.append(LogRow(change, snapshots[-1].clock))
            assert tuple(seat for seat in range(3) if snapshots[-1].clock.deadline(seat)) == control.awaited
    assert list(map(facts, replay_log(game, setup(), rows))) == list(map(facts, snapshots))
    shown = [event for entry in newest_first(snapshots[-1].history, None) for event in entry.events]
    repairs = [change for change, _ in rows if isinstance(change, Repair)]
    assert [event for event in reversed(shown) if isinstance(event, Repair)] == repairs != []
