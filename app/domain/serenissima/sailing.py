"""Moving galleys zone by zone, permission to pass an opponent, and the routes that a galley can take."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.serenissima.events import AnsweredPassage, AskedPassage, Sailed
from app.domain.serenissima.move import Move, own_galley, require_ready
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.state import Galley, PassageAsked, Phase, State, Table, Voyage

PASSAGE_ANSWERS = ("allow", "refuse")


def zones_visited(table: Table, galley: Galley) -> tuple[str, ...] | None:
    """The zones that the galley has been in during this move, ending with its own. None once its move is over."""
    turn = table.turn
    if turn.voyage and turn.voyage.galley == galley.id:
        return turn.voyage.path
    for voyage in turn.paused:
        if voyage.galley == galley.id:
            return voyage.path
    return None if galley.id in turn.sailed or galley.id in table.unready else (galley.zone,)


def rivals_in(table: Table, zone: str, seat: int) -> tuple[int, ...]:
    return tuple(sorted({galley.owner for galley in table.galleys if galley.zone == zone and galley.owner != seat}))


def _barred(table: Table, path: tuple[str, ...]) -> tuple[str, ...]:
    """The zones that a galley which has come this way cannot enter."""
    return path if table.edition.rulings.galleys_never_return else path[-1:]


def legal_sailings(table: Table, seat: int) -> list[str]:
    zones = table.edition.zones
    moves: list[str] = []
    for galley in table.galleys:
        if galley.owner == seat and (path := zones_visited(table, galley)):
            barred = _barred(table, path)
            moves += [f"sail {galley.id} {zone}" for zone in zones[galley.zone].borders if zone not in barred]
    return moves


def _switch_voyage(table: Table, galley: Galley) -> Table:
    """Pauses another galley's voyage, and resumes this one's."""
    turn = table.turn
    voyages = {each.galley: each for each in (*turn.paused, turn.voyage) if each}
    resumed = voyages.pop(galley.id, None)
    return table.with_turn(turn._replace(voyage=resumed, paused=tuple(voyages.values())))


def _sail(table: Table, galley: Galley, to: str) -> tuple[Table, Sailed]:
    turn, path = table.turn, (*(zones_visited(table, galley) or ()), to)
    sailed = turn.sailed if galley.id in turn.sailed else (*turn.sailed, galley.id)
    voyage = Voyage(galley.id, path) if len(path) <= galley.sailors else None
    table = table.with_turn(turn._replace(question=None, sailed=sailed, voyage=voyage))
    return table.with_galley(galley._replace(zone=to)), Sailed(galley.owner, galley.id, galley.zone, to)


@dataclass(frozen=True)
class Sail(Move):
    """Moves a galley one zone. If the step needs permission, this asks, and the galley moves once all allow it."""

    form = "sail GALLEY ZONE"
    due = (Phase.MOVE,)

    galley: int
    to: str

    def check(self, table: Table, seat: int) -> None:
        galley = own_galley(table, seat, self.galley)
        if self.to not in table.edition.zones:
            raise IllegalMove(MoveReason.UNKNOWN_ZONE, text=self.to)
        require_ready(table, galley)
        path = zones_visited(table, galley)
        if path is None:
            raise IllegalMove(MoveReason.HAS_SAILED)
        if self.to in path and table.edition.rulings.galleys_never_return:
            raise IllegalMove(MoveReason.BEEN_THERE)
        if self.to not in table.edition.zones[galley.zone].borders:
            raise IllegalMove(MoveReason.NOT_ADJACENT)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, galley = state.table, state.table.galley(self.galley)
        if not table.edition.rulings.galleys_sail_one_by_one:
            table = _switch_voyage(table, galley)
        turn = table.turn
        if galley.id in turn.sailed and (rivals := rivals_in(table, galley.zone, seat)):
            turn = turn._replace(question=PassageAsked(rivals, galley.id, self.to), asked=turn.asked + 1)
            asked = AskedPassage(galley.id, galley.zone, self.to, rivals)
            return Step(State(table.with_turn(turn)), (asked,), final=True)
        table, sailed = _sail(table, galley, self.to)
        return Step(State(table), (sailed,))


class _Passage(Move):
    due = (PassageAsked,)
    allowed: ClassVar[bool]

    def check(self, table: Table, seat: int) -> None:
        pass

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, turn, question = state.table, state.table.turn, state.table.turn.question
        assert isinstance(question, PassageAsked)
        galley = table.galley(question.galley)
        answer = AnsweredPassage(galley.id, galley.zone, galley.owner, self.allowed)
        if not self.allowed:
            return Step(State(table.with_turn(turn._replace(question=None, voyage=None))), (answer,), final=True)
        if others := tuple(each for each in question.seats if each != seat):
            table = table.with_turn(turn._replace(question=question._replace(seats=others)))
            return Step(State(table), (answer,), final=True, sealed=True)
        table, sailed = _sail(table, galley, question.to)
        return Step(State(table), (answer, sailed), final=True)


@dataclass(frozen=True)
class Allow(_Passage):
    form = "allow"
    allowed = True


@dataclass(frozen=True)
class Refuse(_Passage):
    form = "refuse"
    allowed = False


class Route(NamedTuple):
    galley: int
    # The zones that the galley enters, ending with its destination.
    path: tuple[str, ...] = ()
    # For each step, the seats whose permission it needs.
    permissions: tuple[tuple[int, ...], ...] = ()

    @property
    def rivals(self) -> tuple[int, ...]:
        """The seats that could stop the galley on the way."""
        return tuple(sorted({seat for seats in self.permissions for seat in seats}))

    @property
    def questions(self) -> int:
        return sum(map(bool, self.permissions))

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves that can be sent together: up to and including the first that asks for permission."""
        steps = next((step for step, seats in enumerate(self.permissions, 1) if seats), len(self.path))
        return tuple(f"sail {self.galley} {zone}" for zone in self.path[:steps])


def reach(table: Table, galley: Galley) -> dict[str, Route]:
    """Finds a route to each zone in range: the shortest of those that ask for permission least often.

    Outside the moving phase, the routes are as if the galley moved now.
    """
    visited = zones_visited(table, galley)
    if visited is None:
        return {}
    zones, barred, best = table.edition.zones, _barred(table, visited), dict[str, Route]()
    frontier = {galley.zone: Route(galley.id)}
    for _ in range(galley.sailors + 1 - len(visited)):
        better: dict[str, Route] = {}
        for zone, route in frontier.items():
            rivals = () if visited == (zone,) else rivals_in(table, zone, galley.owner)
            questions = route.questions + bool(rivals)
            for to in zones[zone].borders:
                if to not in barred and (to not in best or questions < best[to].questions):
                    best[to] = better[to] = Route(galley.id, (*route.path, to), (*route.permissions, rivals))
        frontier = better
    return best
