"""Serenissima under the presenter's contract."""

from collections.abc import Mapping, Sequence
from typing import Any

from app.domain.game import Setup
from app.domain.serenissima.edition import NEW_MARKETS
from app.domain.serenissima.editions import EDITIONS, VARIANTS, edition_for
from app.domain.serenissima.rules import Serenissima
from app.domain.serenissima.view import View
from app.services.views import RoomView
from app.web.presenter import Line, Variant
from app.web.regions import Region
from app.web.serenissima import chart, finale, harbour, names, panels, prompt, reference
from app.web.serenissima.advice import advice
from app.web.serenissima.json_view import view_as_json
from app.web.serenissima.narrator import SerenissimaNarrator
from app.web.voice import Voice


class SerenissimaPresenter:
    title = "Serenissima"
    table_template = "serenissima/table.html"
    rules_template = "serenissima/rules.html"
    orders_template: str | None = "serenissima/orders.html"

    def summary(self, voice: Voice) -> str:
        return voice.gettext("Trade and conquer with galleys across the Mediterranean, for 2 to 4 players.")

    def variants(self, voice: Voice) -> Mapping[str, Variant]:
        return {
            "standard": Variant(voice.gettext("Standard"), voice.gettext("Best for a first game.")),
            NEW_MARKETS: Variant(
                voice.gettext("New markets"), voice.gettext("Your own ports pay nothing, and a rival’s pay a bonus.")
            ),
        }

    def option_title(self, voice: Voice, option: str) -> str:
        return voice.gettext("Capitals")

    def choice_name(self, voice: Voice, option: str, choice: Any) -> str:
        return voice.listing([names.zone(voice, capital) for capital in choice])

    def narrator(self, setup: Setup) -> SerenissimaNarrator:
        return SerenissimaNarrator()

    def scenery(self, voice: Voice, setup: Setup) -> Mapping[str, object]:
        edition = edition_for(setup.edition, setup.variant, setup.seats)
        topics = {"topics": reference.help_topics(voice, edition), "phases": reference.phase_topics(voice, edition)}
        return chart.scenery(voice, edition) | topics

    def shared_regions(self, spectator: RoomView) -> list[Region]:
        view: View = spectator.game_view()
        return [
            *chart.regions(view.table, spectator.room.names),
            *panels.regions(spectator, view.table),
            finale.region(spectator, view.table),
        ]

    def private_regions(self, reader: RoomView) -> list[Region]:
        view: View = reader.game_view()
        return [prompt.region(reader, view), *harbour.regions(view, reader.my_turn)]

    def advice(self, voice: Voice, view: View, moves: Sequence[str]) -> list[Line]:
        return advice(voice, moves)

    def secrets(self, voice: Voice, view: View) -> list[Line]:
        return [] if view.my_bid is None else [Line(voice.gettext("Has bid {ducats} ducats.", ducats=view.my_bid))]

    def source_name(self, voice: Voice, edition: str, source: str) -> str:
        return {"capital": voice.gettext("Capital"), "ducats": voice.gettext("Ducats")}.get(source) or names.zone(
            voice, source
        )

    def rules(self, voice: Voice) -> Mapping[str, object]:
        return reference.rules_page(voice, [edition_for(EDITIONS[0], VARIANTS[0], n) for n in Serenissima.seat_counts])

    def as_json(self, view: View) -> Mapping[str, object]:
        return view_as_json(view)
