"""Murano's implementation of the `Presenter` protocol."""

from collections.abc import Mapping, Sequence

from app.domain.editions.file import EditionSource
from app.domain.game import Setup
from app.domain.murano import Murano
from app.domain.murano.editions import VARIANTS, edition_for, edition_of
from app.domain.murano.state import Phase
from app.domain.murano.view import View
from app.services.runtime.room_view import RoomView
from app.web.games.murano import (
    board,
    fares,
    hand,
    help_text,
    panels,
    plan,
    portraits,
    prompt,
    results,
    rules_page,
    scenery,
    targets,
)
from app.web.games.murano.hints import hint_steps
from app.web.games.murano.json_view import view_as_json
from app.web.games.murano.narrator import MuranoNarrator
from app.web.games.presenter import LogLine, Variant
from app.web.i18n.translator import Translator
from app.web.rendering.regions import Region, RegionGroup
from app.web.rendering.templates import Renderer


class MuranoPresenter:
    title = "Murano"
    table_template = "games/murano/table.html"
    rules_template = "games/murano/rules.html"
    orders_template: str | None = None
    picture = "img/hero.svg"
    preview_image = "img/invitation.png"
    seats_stylesheet: str | None = None

    def summary(self, translator: Translator) -> str:
        return translator.gettext("Build up the islands of the glassmakers, for 2 to 4 players.")

    def credits(self, translator: Translator) -> str:
        return translator.gettext(
            "Murano is a game by Inka and Markus Brand, published by Lookout Games. "
            "This site is unofficial, with a board, art and most cards of its own."
        )

    def variants(self, translator: Translator) -> Mapping[str, Variant]:
        return {
            "standard": Variant(translator.gettext("Standard"), translator.gettext("Best for a first game.")),
            "preview": Variant(
                translator.gettext("Preview"),
                translator.gettext("The rules as first previewed: fewer gondoliers, and no limit on beads."),
            ),
        }

    def option_title(self, translator: Translator, option: str) -> str:
        raise KeyError(option)

    def choice_name(self, translator: Translator, option: str, choice: object) -> str:
        raise KeyError(option)

    def narrator(self, setup: Setup) -> MuranoNarrator:
        return MuranoNarrator(edition_of(setup))

    def static_context(self, renderer: Renderer, setup: Setup) -> Mapping[str, object]:
        edition = edition_of(setup)
        return {
            **scenery.page_context(renderer, edition),
            **portraits.page_context(edition),
            "edition": edition,
            "pieces": plan.pieces(renderer, edition),
            "topics": help_text.help_topics(renderer, edition),
        }

    def shared_regions(self, spectator: RoomView) -> list[Region | RegionGroup]:
        view: View = spectator.game_view()
        table, names = view.table, spectator.room.names
        final_seq = spectator.seq if table.turn.phase is Phase.OVER else None
        return [
            board.ships_region(table),
            RegionGroup(board.island_regions, (table, names), (table.lands, table.moorings, names)),
            RegionGroup(panels.player_regions, (spectator, table), (table.players, final_seq)),
            panels.piles_region(table),
            RegionGroup(results.regions, (spectator, view), (final_seq, names)),
        ]

    def private_regions(self, room_view: RoomView) -> list[Region | RegionGroup]:
        view: View = room_view.game_view()
        table = view.table
        player = None if view.seat is None else table.players[view.seat]
        own = (player, view.characters, table.lands, table.moorings, room_view.status, room_view.viewer, room_view.past)
        return [
            prompt.region(room_view, view),
            *(targets.regions(view) if room_view.my_turn else targets.NONE),
            fares.region(room_view, view),
            RegionGroup(_holdings_regions, (room_view, view), own),
        ]

    def describe_hint(self, translator: Translator, view: View, moves: Sequence[str]) -> list[LogLine]:
        return hint_steps(translator, view.table, moves)

    def secrets(self, translator: Translator, view: View) -> list[LogLine]:
        edition = view.table.edition

        def name(card: str) -> str:
            return translator.name((edition.characters.get(card) or edition.specials[card]).name)

        held = [translator.gettext("Holds {card}.", card=name(card)) for card in view.characters]
        drawn = [translator.gettext("May keep {card}.", card=name(card)) for card in view.on_offer]
        return [LogLine(text) for text in held + drawn]

    def source_name(self, translator: Translator, edition: EditionSource, source: str) -> str:
        # A card may be in play with only some numbers of players.
        layouts = (edition_for(edition, VARIANTS[0], seats) for seats in Murano.seat_counts)
        cards = (each.characters.get(source) or each.specials.get(source) for each in layouts)
        return next((translator.name(card.name) for card in cards if card), source)

    def sheet_labels(self, translator: Translator) -> Mapping[str, str]:
        return results.sheet_labels(translator)

    def rules(self, renderer: Renderer, setup: Setup) -> Mapping[str, object]:
        return rules_page.context(renderer, setup)

    def as_json(self, view: View) -> Mapping[str, object]:
        return view_as_json(view)


def _holdings_regions(room_view: RoomView, view: View) -> list[Region]:
    """The regions that follow from what the viewer owns: their cards, and their own prices."""
    return [board.quays_region(view), fares.income_region(view), *hand.regions(room_view, view)]
