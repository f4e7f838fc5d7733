"""Stores a game's result in the transaction that ends or rewinds the game, so that it counts exactly once."""

from collections.abc import Sequence

from app.domain.game_session import GameSession
from app.domain.game_stats import StatsEdition, player_mix_of, seat_stats
from app.domain.history import seqs_of_moves
from app.domain.room import Room
from app.domain.seat_results import seat_results
from app.domain.transition import Transition
from app.services.runtime.context import AppContext
from app.storage.gameplay import results
from app.storage.gameplay.game_stats import StatsGroup
from app.storage.gameplay.log import SideEffect
from app.storage.gameplay.results import ResultChange, StoredResult


def effects(_ctx: AppContext, transition: Transition) -> Sequence[SideEffect]:
    if transition.room.forked or not (transition.ended or transition.rewound):
        return ()
    room = transition.room
    return (SideEffect(results.write, ResultChange(room.id, room.setup.game, stored_result(room, transition.after))),)


def stored_result(room: Room, session: GameSession) -> StoredResult | None:
    match, setup, result = session.match, room.setup, session.result
    if result is None:
        return None
    places, forfeited = result.places, result.forfeited
    standing = match.game.standing(match.state)
    move_seqs = seqs_of_moves(session.history)
    return StoredResult(
        group=StatsGroup(setup.game, StatsEdition.of(setup).key, setup.variant, setup.seats, bool(forfeited)),
        stats=seat_stats(standing.scores, places, match.game.scorers(match.state), room.bot_seats),
        player_mix=player_mix_of(setup.seats, len(room.bot_seats)),
        moves=len(move_seqs),
        last_seq=max(move_seqs, default=1),
        seats=seat_results(room, session),
        rated_ids=tuple(seat.user.id for seat in room.seats) if room.rated and not room.bot_seats else (),
    )
