"""Murano's implementation of the `Presenter` protocol."""

from collections.abc import Mapping, Sequence

from app.domain.game import Setup
from app.domain.murano.edition import Edition
from app.domain.murano.editions import EDITIONS, VARIANTS, edition_for
from app.domain.murano.view import View
from app.services.runtime.room_view import RoomView
from app.web.games.murano import board, hand, help_text, panels, prompt, results, targets
from app.web.games.murano.hints import hint_steps
from app.web.games.murano.json_view import view_as_json
from app.web.games.murano.narrator import MuranoNarrator
from app.web.games.presenter import LogLine, Variant
from app.web.rendering.regions import Region
from app.web.rendering.templates import Renderer


def _edition(setup: Setup) -> Edition:
    return edition_for(setup.edition, setup.variant, setup.seats)


class MuranoPresenter:
    title = "Murano"
    table_template = "games/murano/table.html"
    rules_template = "games/murano/rules.html"
    orders_template: str | None = None

    def summary(self, renderer: Renderer) -> str:
        return renderer.gettext("Build up the islands of the glassmakers, for 2 to 4 players.")

    def variants(self, renderer: Renderer) -> Mapping[str, Variant]:
        return {
            "standard": Variant(renderer.gettext("Standard"), renderer.gettext("Best for a first game.")),
            "preview": Variant(
                renderer.gettext("Preview"),
                renderer.gettext("The rules as first previewed: fewer gondoliers, and no limit on beads."),
            ),
        }

    def option_title(self, renderer: Renderer, option: str) -> str:
        raise KeyError(option)

    def choice_name(self, renderer: Renderer, option: str, choice: object) -> str:
        raise KeyError(option)

    def narrator(self, setup: Setup) -> MuranoNarrator:
        return MuranoNarrator(_edition(setup))

    def scenery(self, renderer: Renderer, setup: Setup) -> Mapping[str, object]:
        edition = _edition(setup)
        return {"scenery": board.scenery(renderer, edition), "topics": help_text.help_topics(renderer, edition)}

    def shared_regions(self, spectator: RoomView) -> list[Region]:
        view: View = spectator.game_view()
        return [
            *board.regions(view.table, spectator.room.names),
            *panels.regions(spectator, view),
            results.region(spectator, view),
        ]

    def private_regions(self, viewer: RoomView) -> list[Region]:
        view: View = viewer.game_view()
        return [
            prompt.region(viewer, view),
            board.quays_region(view),
            targets.sailing_region(view.table if viewer.my_turn else None),
            targets.island_region(view if viewer.my_turn else None),
            hand.region(view),
        ]

    def advice(self, renderer: Renderer, view: View, moves: Sequence[str]) -> list[LogLine]:
        return hint_steps(renderer, view.table, moves)

    def secrets(self, renderer: Renderer, view: View) -> list[LogLine]:
        edition = view.table.edition.id
        held = [
            renderer.gettext("Holds {card}.", card=self.source_name(renderer, edition, card))
            for card in view.characters
        ]
        drawn = [
            renderer.gettext("May keep {card}.", card=self.source_name(renderer, edition, card))
            for card in view.on_offer
        ]
        return [LogLine(text) for text in held + drawn]

    def source_name(self, renderer: Renderer, edition: str, source: str) -> str:
        cards = edition_for(edition, VARIANTS[0], 4)
        return renderer.gettext((cards.characters.get(source) or cards.specials[source]).name)

    def rules(self, renderer: Renderer) -> Mapping[str, object]:
        standard, preview = (edition_for(EDITIONS[0], variant, 4) for variant in VARIANTS)
        return help_text.rules_page_context(renderer, standard, preview, edition_for(EDITIONS[0], VARIANTS[0], 2))

    def as_json(self, view: View) -> Mapping[str, object]:
        return view_as_json(view)
