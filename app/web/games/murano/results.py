"""The results of a finished game: the revealed characters, the score sheet and the score chart."""

from typing import NamedTuple

from markupsafe import Markup

from app.domain.errors import translatable
from app.domain.murano.card_progress import places_counted
from app.domain.murano.edition import Kind
from app.domain.murano.score_history import BEADS, CHARACTERS, SPARE_GONDOLIERS, SPECIAL_CARDS, START, score_history
from app.domain.murano.scoring import Reveal
from app.domain.murano.state import Table
from app.domain.murano.view import View
from app.services.runtime.room_view import RoomView
from app.web.games.murano import card_text
from app.web.i18n.translator import Translator
from app.web.rendering.charts import score_chart
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/results.html"

# The label and the icon of each source of VP in play.
_SOURCES = {
    Kind.FACTORY: (translatable("Glassworks"), "factory"),
    Kind.SHOP: (translatable("Shops"), "shop"),
    Kind.PALACE: (translatable("Palaces"), "palace"),
    SPECIAL_CARDS: (translatable("Special cards"), "count-special-card"),
    BEADS: (translatable("Beads"), "count-beads"),
}

_render_placeholder = macro(TEMPLATE, "no_results")


class RevealedCard(NamedTuple):
    reveal: Reveal
    title: str
    text: str
    island: str
    # The sites and moorings that the character counts.
    places: tuple[str, ...]


class ScoreColumn(NamedTuple):
    seat: int
    name: str
    # The VP gained before the final scoring: by source, and in all.
    sources: list[int]
    in_play: int
    characters: list[RevealedCard]
    # The id and name of each character that did not score.
    unused: list[tuple[str, str]]
    spare_vp: int
    total: int
    gold: int
    won: bool
    forfeited: bool
    resigned: bool
    out_of_time: bool

    @property
    def at_the_end(self) -> int:
        return self.total - self.in_play


def regions(spectator: RoomView, view: View) -> list[Region]:
    if spectator.to_move:
        return [Region(name, _render_placeholder, (name,)) for name in ("results", "log-scoring")]
    key = (spectator.seq, spectator.room.names)
    return [Region("results", _results, (spectator, view), key), Region("log-scoring", _log, (spectator, view), key)]


def sheet_labels(translator: Translator) -> dict[str, str]:
    return {source: translator.gettext(label) for source, (label, _) in _SOURCES.items()} | {
        START: translator.gettext("Starting points"),
        CHARACTERS: translator.gettext("Characters"),
        SPARE_GONDOLIERS: translator.gettext("Spare gondoliers"),
    }


def _log(renderer: Renderer, spectator: RoomView, view: View) -> Markup:
    revealed = [_revealed_card(renderer, view.table, reveal) for reveal in view.reveals]
    return renderer.macro(TEMPLATE, "log", revealed, spectator.room.names)


def _results(renderer: Renderer, spectator: RoomView, view: View) -> Markup:
    table, position, result = view.table, spectator.position(), spectator.result
    assert position is not None
    assert result is not None
    entries = reversed(list(spectator.log()))
    played = ((entry.seat, event) for entry in entries if entry.seat is not None for event in entry.events)
    history = score_history(table, view.all_characters, played)
    revealed = [_revealed_card(renderer, table, reveal) for reveal in view.reveals]
    scored = {reveal.character for reveal in view.reveals}
    columns = [
        ScoreColumn(
            seat=seat,
            name=spectator.room.names[seat],
            sources=[history.sources[seat][source] for source in _SOURCES],
            in_play=table.players[seat].vp,
            characters=[each for each in revealed if each.reveal.seat == seat and each.reveal.character],
            unused=[
                (card, renderer.name(table.edition.characters[card].name))
                for card in view.all_characters[seat]
                if card not in scored
            ],
            spare_vp=sum(each.vp for each in view.reveals if each.seat == seat and each.character is None),
            total=position.scores[seat],
            gold=table.players[seat].gold,
            won=seat in result.winners,
            forfeited=seat in result.forfeited,
            resigned=seat in spectator.resigned,
            out_of_time=seat in spectator.out_of_time,
        )
        for seat in result.ranking
    ]
    return renderer.macro(
        TEMPLATE,
        "final_results",
        None if spectator.past else spectator.room.id,
        revealed,
        [(renderer.gettext(label), icon) for label, icon in _SOURCES.values()],
        [table.edition.starts[seat].vp for seat in result.ranking],
        max(map(len, view.all_characters)),
        columns,
        score_chart([*history.totals, position.scores], final_scoring=False),
    )


def _revealed_card(translator: Translator, table: Table, reveal: Reveal) -> RevealedCard:
    edition, gettext = table.edition, translator.gettext
    island = edition.islands[reveal.island]
    if reveal.character is None:
        return RevealedCard(
            reveal, gettext("Gondolier"), gettext("No character scores with this one."), island.name, ()
        )
    card = edition.characters[reveal.character]
    text, places = card_text.character(translator, card, edition), places_counted(card, table, island, reveal.seat)
    return RevealedCard(reveal, translator.name(card.name), text, island.name, places)
