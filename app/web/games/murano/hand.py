"""The viewer's characters with what each would score now, and the drawn cards to choose from."""

from markupsafe import Markup

from app.domain.murano.card_progress import CardProgress, outlook_of
from app.domain.murano.cards import with_one_more_character
from app.domain.murano.characters import needs_table
from app.domain.murano.edition import Character, Edition, Special
from app.domain.murano.state import Phase
from app.domain.murano.view import View
from app.domain.room import Status
from app.services.runtime.room_view import RoomView
from app.web.games.murano import card_icons, card_text, names
from app.web.rendering.caching import cache_fragment, cache_per_edition
from app.web.rendering.markup import join_markup
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/cards.html"
_NO_CARDS = Markup()

_render_no_hand = macro(TEMPLATE, "no_hand")
_render_total = macro(TEMPLATE, "forecast", cached=True)


def regions(room_view: RoomView, view: View) -> list[Region]:
    if view.seat is None:
        playing, hidden = room_view.status is Status.PLAYING, room_view.viewer.behind_curtain
        return [Region("hand", _render_no_hand, (room_view.past, playing, hidden))]
    table, player = view.table, view.table.players[view.seat]
    # The cache key holds only what characters count, because most moves change none of it.
    key: tuple[object, ...] = (view.characters, player.beads, player.numbers, table.moorings)
    if view.characters:
        key += (table.lands,)
        if any(needs_table(table.edition.characters[card]) for card in view.characters):
            key += (player.gold, player.specials)
    return [
        Region("hand", _hand, (view, room_view.past), key),
        Region("forecast", _forecast, (view, room_view.past), (key, player.vp, table.turn.phase is Phase.OVER)),
    ]


def cards_on_offer(renderer: Renderer, view: View) -> Markup:
    table, edition = view.table, view.table.edition
    if not view.on_offer or view.seat is None:
        return _NO_CARDS
    if table.turn.phase is Phase.KEEP_SPECIAL:
        cards = [_special(renderer, edition, edition.specials[each]) for each in view.on_offer]
    else:
        # Each card is judged as the only addition to the hand, and as paid for.
        paid = table.with_mover(with_one_more_character(table.mover), table.turn.phase)
        drawn = [outlook_of(paid, view.seat, (*view.characters, each)).cards[-1] for each in view.on_offer]
        cards = [card(renderer, edition, view.seat, progress, on_offer=True) for progress in drawn]
    return renderer.macro(TEMPLATE, "offer", cards)


def _special(renderer: Renderer, edition: Edition, special: Special) -> Markup:
    text = card_text.special(renderer, special, edition)
    return renderer.macro(TEMPLATE, "special", special.id, renderer.name(special.name), text)


def _forecast(renderer: Renderer, view: View, past: bool) -> Markup:
    assert view.seat is not None
    total = outlook_of(view.table, view.seat, view.characters).total
    return _render_total(renderer, total, view.table.turn.phase is Phase.OVER, past)


def _hand(renderer: Renderer, view: View, past: bool) -> Markup:
    assert view.seat is not None
    edition, outlook = view.table.edition, outlook_of(view.table, view.seat, view.characters)
    cards = [card(renderer, edition, view.seat, progress) for progress in outlook.cards]
    return renderer.macro(TEMPLATE, "hand", join_markup(cards), past)


@cache_fragment(max_entries=4096)
def card(
    renderer: Renderer, edition: Edition, seat: int, progress: CardProgress, change: int = 0, on_offer: bool = False
) -> Markup:
    """`change` is what a plan adds to the card's worth on its best island."""
    islands = zip(edition.islands.values(), progress.worths, strict=True)
    worths = [renderer.gettext("{island}: {vp} VP.", island=island.name, vp=vp) for island, vp in islands if vp]
    gaps = [card_text.gap(renderer, gap) for gap in progress.gaps]
    if not gaps and progress.scoring is None:
        gaps = [renderer.gettext("No gondolier scores it yet.")]
    elif progress.scoring is not None:
        gaps.insert(0, renderer.gettext("A gondolier scores it on {island}.", island=progress.scoring.name))
    return renderer.macro(
        TEMPLATE,
        "character",
        progress,
        face(renderer, edition, progress.card, seat),
        (names.short_name(progress.island), names.short_name(progress.best)),
        [(gap.change, card_icons.together(renderer, gap.counts, seat)) for gap in progress.gaps],
        " ".join(worths + gaps),
        change,
        on_offer,
    )


@cache_per_edition
def face(renderer: Renderer, edition: Edition, character: Character, seat: int) -> Markup:
    text, rule = card_text.character(renderer, character, edition), card_icons.rule(renderer, character, seat)
    return renderer.macro(TEMPLATE, "face", character.id, renderer.name(character.name), text, rule)
