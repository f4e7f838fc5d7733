"""The results of a finished game: the score sheet and the score chart."""

from typing import NamedTuple

from markupsafe import Markup

from app.domain.serenissima.events import RoundEnded
from app.domain.serenissima.scoring import Prosperity, prosperity
from app.domain.serenissima.state import Table
from app.services.runtime.room_view import RoomView
from app.web.games.serenissima import names
from app.web.rendering.charts import score_chart
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/serenissima/results.html"

_render_placeholder = macro(TEMPLATE, "no_results")


class ScoreRow(NamedTuple):
    seat: int
    name: str
    points: Prosperity
    # Each port's id, name and points, the best first.
    ports: list[tuple[str, str, int]]
    ducats: int
    won: bool
    forfeited: bool
    resigned: bool
    out_of_time: bool


def region(spectator: RoomView, table: Table) -> Region:
    if table.to_move:
        return Region("results", _render_placeholder, ())
    return Region("results", _results, (spectator, table), key=(spectator.seq, spectator.room.names))


def _results(renderer: Renderer, spectator: RoomView, table: Table) -> Markup:
    position, result = spectator.position(), spectator.result
    assert position is not None
    assert result is not None
    rows = []
    for seat, name in enumerate(spectator.room.names):
        points = prosperity(table, seat)
        ports = [(port, names.zone(renderer, port), n) for port, n in sorted(points.ports, key=lambda each: -each[1])]
        outcome = (
            seat in result.winners,
            seat in result.forfeited,
            seat in spectator.resigned,
            seat in spectator.out_of_time,
        )
        rows.append(ScoreRow(seat, name, points, ports, table.ducats[seat], *outcome))
    rows = [rows[seat] for seat in result.ranking]
    rounds = [event.points for entry in spectator.log() for event in entry.events if isinstance(event, RoundEnded)]
    rounds.reverse()
    if len(rounds) < table.edition.rounds:
        rounds.append(position.scores)
    chart = score_chart(rounds * 2 if len(rounds) == 1 else rounds, final_scoring=False)
    return renderer.macro(TEMPLATE, "final_results", None if spectator.past else spectator.room.id, rows, chart)
