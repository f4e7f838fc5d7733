"""The viewer's characters with what each would score now, and the drawn cards to choose from."""

from markupsafe import Markup

from app.domain.murano.characters import worth_by_island
from app.domain.murano.edition import Character, Edition
from app.domain.murano.scoring import reveals_of
from app.domain.murano.state import Phase
from app.domain.murano.view import View
from app.domain.room import Status
from app.services.runtime.room_view import RoomView
from app.web.games.murano import card_text, names
from app.web.rendering.caching import cache_fragment
from app.web.rendering.regions import Region
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/cards.html"


def region(room_view: RoomView, view: View) -> Region:
    if view.seat is None:
        return Region("hand", _no_hand, (room_view.past, room_view.status is Status.PLAYING))
    table, player = view.table, view.table.players[view.seat]
    over = table.turn.phase is Phase.OVER
    # The cache key holds only what characters count, because most moves change none of it.
    counted = (table.lands, table.moorings) if view.characters else (player.gondoliers, player.reserve)
    key = (view.characters, player.vp, player.beads, player.numbers, counted, over)
    return Region("hand", _hand, (view, room_view.past), key)


def cards_on_offer(renderer: Renderer, view: View) -> Markup:
    table = view.table
    if table.turn.phase is Phase.KEEP_SPECIAL:
        specials = [table.edition.specials[card] for card in view.on_offer]
        faces = [
            renderer.macro(
                TEMPLATE, "face", each.id, renderer.name(each.name), card_text.special(renderer, each, table.edition)
            )
            for each in specials
        ]
    else:
        faces = [_face(renderer, view, table.edition.characters[card], None) for card in view.on_offer]
    return renderer.macro(TEMPLATE, "offer", list(zip(view.on_offer, faces, strict=True))) if faces else Markup()


def _no_hand(renderer: Renderer, past: bool, playing: bool) -> Markup:
    return renderer.macro(TEMPLATE, "no_hand", past, playing)


def _hand(renderer: Renderer, view: View, past: bool) -> Markup:
    assert view.seat is not None
    table = view.table
    reveals = reveals_of(table, view.seat, view.characters)
    scoring_on = {reveal.character: reveal.island for reveal in reveals}
    faces = [
        (_face(renderer, view, table.edition.characters[card], scoring_on.get(card)), card in scoring_on)
        for card in view.characters
    ]
    total = table.players[view.seat].vp + sum(reveal.vp for reveal in reveals)
    return renderer.macro(TEMPLATE, "hand", faces, total, table.turn.phase is Phase.OVER, past)


def _face(renderer: Renderer, view: View, card: Character, scoring_on: str | None) -> Markup:
    assert view.seat is not None
    return _render_face(renderer, view.table.edition, card, worth_by_island(card, view.table, view.seat), scoring_on)


@cache_fragment()
def _render_face(
    renderer: Renderer, edition: Edition, card: Character, vp_by_island: tuple[int, ...], scoring_on: str | None
) -> Markup:
    islands = [
        (names.short_name(island), vp, island.id == scoring_on)
        for island, vp in zip(edition.islands.values(), vp_by_island, strict=True)
    ]
    text = card_text.character(renderer, card, edition)
    return renderer.macro(TEMPLATE, "character", card.id, renderer.name(card.name), text, islands)
