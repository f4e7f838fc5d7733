"""Serenissima's implementation of the `Presenter` protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.domain.editions.file import EditionSource
from app.domain.game import Setup
from app.domain.serenissima.edition import NEW_MARKETS
from app.domain.serenissima.editions import edition_of
from app.domain.serenissima.rules import Serenissima
from app.domain.serenissima.view import View
from app.services.runtime.room_view import RoomView
from app.web.games.presenter import LogLine, Variant
from app.web.games.serenissima import help_text, names, panels, piece_cards, prompt, results, rules_page, sea_map
from app.web.games.serenissima.hints import hint_steps
from app.web.games.serenissima.json_view import view_as_json
from app.web.games.serenissima.narrator import SerenissimaNarrator
from app.web.i18n.translator import Translator
from app.web.rendering.regions import Region
from app.web.rendering.templates import Renderer


class SerenissimaPresenter:
    title = "Serenissima"
    table_template = "games/serenissima/table.html"
    rules_template = "games/serenissima/rules.html"
    orders_template: str | None = "games/serenissima/standing_orders.html"
    picture = "img/serenissima.svg"
    preview_image = "img/serenissima-invitation.png"
    seats_stylesheet: str | None = "css/games/serenissima/seats.css"

    def summary(self, translator: Translator) -> str:
        return translator.gettext("Trade and conquer with galleys across the Mediterranean, for 2 to 4 players.")

    def credits(self, translator: Translator) -> str:
        return translator.gettext(
            "Serenissima is a game by Dominique Ehrhard and Duccio Vitale, published by Eurogames. "
            "This site is unofficial, with art of its own."
        )

    def variants(self, translator: Translator) -> Mapping[str, Variant]:
        return {
            "standard": Variant(translator.gettext("Standard"), translator.gettext("Best for a first game.")),
            NEW_MARKETS: Variant(
                translator.gettext("New markets"),
                translator.gettext("Your own ports pay nothing, and a rival’s pay a bonus."),
            ),
        }

    def option_title(self, translator: Translator, option: str) -> str:
        return translator.gettext("Capitals")

    def choice_name(self, translator: Translator, option: str, choice: Any) -> str:
        return translator.join_list([names.zone(translator, capital) for capital in choice])

    def narrator(self, setup: Setup) -> SerenissimaNarrator:
        return SerenissimaNarrator()

    def static_context(self, renderer: Renderer, setup: Setup) -> Mapping[str, object]:
        edition = edition_of(setup)
        topics = {
            "topics": help_text.help_topics(renderer, edition),
            "phases": help_text.phase_topics(renderer, edition),
            "numbers": edition.numbers,
        }
        return sea_map.static_context(renderer, edition) | topics

    def shared_regions(self, spectator: RoomView) -> list[Region]:
        view: View = spectator.game_view()
        return [
            *sea_map.regions(view.table, spectator.room.names),
            *panels.regions(spectator, view.table),
            results.region(spectator, view.table),
        ]

    def private_regions(self, room_view: RoomView) -> list[Region]:
        view: View = room_view.game_view()
        return [prompt.region(room_view, view), *piece_cards.regions(view, room_view.my_turn)]

    def describe_hint(self, translator: Translator, view: View, moves: Sequence[str]) -> list[LogLine]:
        return hint_steps(translator, moves)

    def secrets(self, translator: Translator, view: View) -> list[LogLine]:
        return (
            [] if view.my_bid is None else [LogLine(translator.gettext("Has bid {ducats} ducats.", ducats=view.my_bid))]
        )

    def source_name(self, translator: Translator, edition: EditionSource, source: str) -> str:
        return {"capital": translator.gettext("Capital"), "ducats": translator.gettext("Ducats")}.get(
            source
        ) or names.zone(translator, source)

    def sheet_labels(self, translator: Translator) -> Mapping[str, str]:
        gettext = translator.gettext
        return {"capital": gettext("Capital"), "ducats": gettext("Ducats"), "ports": gettext("Ports")}

    def rules(self, renderer: Renderer, setup: Setup) -> Mapping[str, object]:
        editions = [edition_of(replace(setup, seats=seats)) for seats in Serenissima.seat_counts]
        return rules_page.context(renderer, editions)

    def as_json(self, view: View) -> Mapping[str, object]:
        return view_as_json(view)
