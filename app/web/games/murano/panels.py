"""Each player's score and holdings, and what is left in the piles."""

from markupsafe import Markup

from app.domain.murano.edition import Edition, Kind
from app.domain.murano.state import Phase, Piles, Player, Table
from app.domain.murano.turns import tiles_to_go
from app.services.runtime.room_view import RoomView
from app.web.games.murano import names
from app.web.rendering.caching import cache_fragment, cache_per_edition
from app.web.rendering.markup import join_markup
from app.web.rendering.regions import Region
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/panels.html"
# The page warns of the end when two piles are down to this many tiles together.
FEW_TILES_LEFT = 5


def player_regions(spectator: RoomView, table: Table) -> list[Region]:
    final, panels = spectator.position() if table.turn.phase is Phase.OVER else None, []
    for seat, player in enumerate(table.players):
        vp = player.vp if final is None else final.scores[seat]
        panels += [
            Region(f"purse-{seat}", _score, (seat, vp, player.gold)),
            Region(f"goods-{seat}", _holdings, (table.edition, seat, player), key=_holdings_key(player)),
        ]
    return panels


def piles_region(table: Table) -> Region:
    running = table.turn.phase is not Phase.OVER
    return Region("piles", _piles, (table.edition, table.piles, table.set_aside, table.finisher is not None, running))


def _holdings_key(player: Player) -> tuple[object, ...]:
    return (
        player.gondoliers,
        player.reserve,
        player.character_count,
        player.tiles,
        player.beads,
        player.specials,
    )


@cache_fragment()
def _score(renderer: Renderer, seat: int, vp: int, gold: int) -> Markup:
    return renderer.macro(TEMPLATE, "purse", seat, vp, gold)


def _holdings(renderer: Renderer, edition: Edition, seat: int, player: Player) -> Markup:
    tiles = [
        (tile, names.tile_name(renderer, edition.tiles[tile]), player.tiles.count(tile))
        for tile in sorted(set(player.tiles))
    ]
    beads = [
        (colour, names.colour_list(renderer, (colour,)), count)
        for colour in edition.beads
        if (count := player.beads.count(colour))
    ]
    specials = [(card, renderer.name(edition.specials[card].name)) for card in player.specials]
    return renderer.macro(TEMPLATE, "goods", seat, player, tiles, beads, specials)


def _piles(
    renderer: Renderer, edition: Edition, piles: Piles, set_aside: tuple[str, ...], last_round: bool, running: bool
) -> Markup:
    to_go = tiles_to_go(piles)
    rendered = [
        _pile(renderer, edition, kind, piles.of(kind), set_aside if kind is Kind.PALACE else ()) for kind in Kind
    ]
    return renderer.macro(
        TEMPLATE, "piles", join_markup(rendered), _end_countdown(renderer, to_go, last_round, running)
    )


@cache_per_edition
def _end_countdown(renderer: Renderer, to_go: int, last_round: bool, running: bool) -> Markup:
    return renderer.macro(TEMPLATE, "end_progress", to_go, to_go <= FEW_TILES_LEFT, last_round, running)


@cache_fragment()
def _pile(
    renderer: Renderer, edition: Edition, kind: Kind, pile: tuple[str, ...], set_aside: tuple[str, ...]
) -> Markup:
    mix = ",".join(f"{tile}:{pile.count(tile)}" for tile in dict.fromkeys(pile)) if set(pile) != {kind} else ""
    aside = [names.tile_name(renderer, edition.tiles[tile]) for tile in set_aside]
    note = renderer.gettext("Set aside: {tile}.", tile=renderer.join_list(aside)) if aside else ""
    return renderer.macro(TEMPLATE, "pile", kind, renderer.gettext(names.PILES[kind]), len(pile), mix, note)
