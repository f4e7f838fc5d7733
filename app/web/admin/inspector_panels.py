"""The inspector's regions: the game's own table, and beside it the log, the changes and the secrets."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from markupsafe import Markup

from app.domain.game import Event
from app.services.admin.inspector import ALL, Inspection, LogPosition
from app.services.admin.inspector_rows import InspectorRow, RowKind
from app.services.runtime.room_view import RoomView
from app.web.admin.formatting import url_with_query
from app.web.admin.view_diff import Difference, differences
from app.web.games.presenter import LogLine, Narrator
from app.web.games.registry import PRESENTERS
from app.web.rendering.room_renderer import RoomRenderer
from app.web.rendering.table_events import table_event_line
from app.web.rendering.templates import Renderer

TEMPLATE = "admin/inspector_panels.html"
# These regions are only for live play.
_NOT_SHOWN = ("prompt", "page-seq", "spectators", "table-status", "clock")


class RowText(NamedTuple):
    """The text of one move or event in a log row."""

    number: int | None
    notation: str | None
    sentences: str


class SeatDifference(NamedTuple):
    # The seat whose secret changed, or None for a public change.
    seat: int | None
    difference: Difference


class InspectorPanels:
    def __init__(self, renderer: Renderer, inspection: Inspection) -> None:
        self._renderer, self._inspection = renderer, inspection
        self._room_renderer = RoomRenderer(renderer)
        self.path = f"/admin/games/{inspection.room.id}"

    def view(self, position: LogPosition) -> RoomView:
        """Returns the view from which the table is rendered."""
        viewpoint = self._inspection.viewpoint
        return self._inspection.views(position)[None if viewpoint == ALL else viewpoint]

    def regions(self, position: LogPosition) -> dict[str, Markup]:
        inspection, render = self._inspection, self._renderer.macro
        table = {
            name: html
            for name, html in self._room_renderer.render_all(self.view(position)).items()
            if name not in _NOT_SHOWN
        }
        row, views = inspection.row(position), inspection.views(position)
        presenter = PRESENTERS[inspection.room.setup.game]
        secrets = [
            (seat, presenter.secrets(self._renderer, views[seat].game_view())) for seat in inspection.visible_seats
        ]
        return table | {
            "step": render(TEMPLATE, "step", inspection, row, self._row_texts(row), position.part),
            "changes": render(TEMPLATE, "changes", inspection, row, self._changes(position), self.path, position.part),
            "secrets": render(TEMPLATE, "secrets", inspection.room.names, secrets),
        }

    def log(self, seq: int) -> Markup:
        """Renders the page of the log that holds this row."""
        inspection = self._inspection
        base = url_with_query(self.path, {"eyes": inspection.viewpoint}) + (
            "?" if inspection.viewpoint is None else "&"
        )
        rows = [(row, self._row_texts(row)) for row in inspection.rows_around(seq)]
        return self._renderer.macro(TEMPLATE, "rows", inspection, rows, inspection.page_of(seq), base)

    def _row_texts(self, row: InspectorRow) -> list[RowText]:
        if not row.entries:
            return []
        narrator, first = self._narrator, row.moves - len(row.entries) + 1
        return [
            RowText(
                first + position if row.kind is RowKind.MOVES else None,
                entry.move,
                " ".join(line.text for event in entry.events if (line := _line(self._renderer, narrator, event))),
            )
            for position, entry in enumerate(row.entries)
        ]

    @cached_property
    def _narrator(self) -> Narrator:
        room = self._inspection.room
        return PRESENTERS[room.setup.game].narrator(room.setup).with_names(room.names)

    def _changes(self, position: LogPosition) -> list[SeatDifference]:
        if position.seq == 1:
            return []
        earlier = LogPosition(position.seq, position.part - 1) if position.part > 1 else LogPosition(position.seq - 1)
        before, after = self._inspection.views(earlier), self._inspection.views(position)
        as_json = PRESENTERS[self._inspection.room.setup.game].as_json
        seen = {
            seat: differences(as_json(before[seat].game_view()), as_json(view.game_view()))
            for seat, view in after.items()
        }
        return [
            SeatDifference(seat, each) for seat in seen for each in seen[seat] if seat is None or each not in seen[None]
        ]


@lru_cache(maxsize=8192)
def _line(renderer: Renderer, narrator: Narrator, event: Event) -> LogLine | None:
    return table_event_line(renderer, event) or narrator.line(renderer, event)
