"""The results of a finished game: the revealed characters, the score sheet and the score chart."""

from typing import NamedTuple

from markupsafe import Markup

from app.domain.murano.edition import Edition
from app.domain.murano.events import EndedTurn
from app.domain.murano.scoring import Reveal, vp_gained
from app.domain.murano.view import View
from app.services.runtime.room_view import RoomView
from app.web.games.murano import card_text, names
from app.web.i18n.translator import Translator
from app.web.rendering.charts import score_chart
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/results.html"

_render_placeholder = macro(TEMPLATE, "no_results")


class RevealedCard(NamedTuple):
    reveal: Reveal
    title: str
    text: str
    island: str


class ScoreRow(NamedTuple):
    seat: int
    name: str
    # The VP gained before the final scoring.
    in_play: int
    revealed: list[RevealedCard]
    # The id and name of each character that did not score.
    unused: list[tuple[str, str]]
    total: int
    gold: int
    won: bool
    forfeited: bool
    resigned: bool


def region(spectator: RoomView, view: View) -> Region:
    if spectator.to_move:
        return Region("results", _render_placeholder, ())
    return Region("results", _results, (spectator, view), key=(spectator.seq, spectator.room.names))


def _results(renderer: Renderer, spectator: RoomView, view: View) -> Markup:
    table, position, result = view.table, spectator.position(), spectator.result
    assert position is not None
    assert result is not None
    revealed = [_revealed_card(renderer, table.edition, reveal) for reveal in view.reveals]
    scored = {reveal.character for reveal in view.reveals}
    rows = [
        ScoreRow(
            seat=seat,
            name=spectator.room.names[seat],
            in_play=player.vp,
            revealed=[each for each in revealed if each.reveal.seat == seat],
            unused=[
                (card, renderer.name(table.edition.characters[card].name))
                for card in view.all_characters[seat]
                if card not in scored
            ],
            total=position.scores[seat],
            gold=player.gold,
            won=seat in result.winners,
            forfeited=seat in result.forfeited,
            resigned=seat in spectator.resigned,
        )
        for seat, player in enumerate(table.players)
    ]
    rows = [rows[seat] for seat in result.ranking]
    chart = score_chart([*_points_by_turn(spectator, view), position.scores])
    return renderer.macro(
        TEMPLATE, "final_results", None if spectator.past else spectator.room.id, revealed, rows, chart
    )


def _revealed_card(translator: Translator, edition: Edition, reveal: Reveal) -> RevealedCard:
    island = names.short_name(edition.islands[reveal.island])
    if reveal.character is None:
        return RevealedCard(
            reveal, translator.gettext("Gondolier"), translator.gettext("No character scores with this one."), island
        )
    card = edition.characters[reveal.character]
    return RevealedCard(reveal, translator.name(card.name), card_text.character(translator, card, edition), island)


def _points_by_turn(spectator: RoomView, view: View) -> list[tuple[int, ...]]:
    edition = view.table.edition
    points = [start.vp for start in edition.starts]
    turns = [tuple(points)]
    for entry in reversed(list(spectator.log())):
        if entry.seat is None:
            continue
        for event in entry.events:
            points[entry.seat] += vp_gained(edition, event)
            if isinstance(event, EndedTurn):
                turns.append(tuple(points))
    return turns
