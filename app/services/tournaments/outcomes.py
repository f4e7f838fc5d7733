"""Tells a tournament about its games in the transaction of the move, so that a crash loses no result."""

from collections.abc import Sequence

from app.domain.game_session import GameSession
from app.domain.tournaments.tournament import Outcome
from app.domain.transition import Transition
from app.services.runtime.context import AppContext
from app.storage.gameplay.log import SideEffect
from app.storage.tournaments import pairings
from app.storage.tournaments.pairings import PairingChange


def effects(_ctx: AppContext, transition: Transition) -> Sequence[SideEffect]:
    room, session = transition.room, transition.after
    if room.tournament_id is None:
        return ()
    no_show = _no_show(transition)
    if no_show is None and not (transition.ended or transition.rewound):
        return ()
    change = PairingChange(room.tournament_id, room.id, transition.at, _outcome(session), no_show, transition.rewound)
    return (SideEffect(pairings.write, change),)


def _no_show(transition: Transition) -> int | None:
    """The seat that has just gone to a bot, or run out of time for the game, if its player has never moved."""
    before, after = transition.before, transition.after
    if before is None or transition.rewound:
        return None
    lost = (after.table_status.away | after.out_of_time) - (before.table_status.away | before.out_of_time)
    return next((seat for seat in lost if not after.has_moved(seat)), None)


def _outcome(session: GameSession) -> Outcome | None:
    if (result := session.result) is None:
        return Outcome() if session.is_over else None
    scores = session.match.game.standing(session.match.state).scores
    return Outcome(result.places, scores, tuple(sorted(result.forfeited)))
