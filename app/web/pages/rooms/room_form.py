"""The form for a room's settings, on the front page and in the waiting room."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from markupsafe import Markup
from pydantic import BaseModel, model_validator

from app.domain.catalogue import DEFAULT_GAME, edition_file_of, game_named, house_rules_of, new_setup
from app.domain.clock import DAY, HOUR, MAX_TURN_SECONDS, MIN_TURN_SECONDS, MINUTE, ClockReason
from app.domain.editions.file import EditionFile, EditionSource
from app.domain.errors import Invalid
from app.domain.game_clock import TimeControl
from app.domain.pace import Pace, pace_of
from app.domain.room import Room
from app.services.editions import house_rule_sets, site_editions
from app.services.rooms import room_setup
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.context import AppContext
from app.web.forms import UnchangedFields
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import describe_pace
from app.web.i18n.translator import Translator
from app.web.pages.rooms.house_rule_fields import NUMBER_PREFIX, HouseRuleFields
from app.web.rendering.caching import cache_large_fragment
from app.web.rendering.templates import Renderer
from app.web.request_context import RequestContext

_TEMPLATE = "rooms/house_rules.html"
_PACES = (MINUTE, 3 * MINUTE, 10 * MINUTE, 12 * HOUR, DAY, 3 * DAY, 7 * DAY)
_TIME_CONTROLS = (
    TimeControl(5 * MINUTE, 10),
    TimeControl(10 * MINUTE, 15),
    TimeControl(20 * MINUTE, 20),
    TimeControl(30 * MINUTE, 30),
    TimeControl(45 * MINUTE),
)
_TIME_CONTROL = re.compile(r"([0-9]{1,6})\+([0-9]{1,6})")


class RoomForm(BaseModel):
    # A tournament names and starts its rooms itself.
    for_tournament: ClassVar[bool] = False
    # The player's name.
    name: str = ""
    game: str = DEFAULT_GAME
    room_name: str = ""
    seats: int = 4
    variant: str | None = None
    public: bool = False
    rated: bool = False
    # 0 for no deadline.
    turn_seconds: int = 0
    # Seconds and increment, as in `600+15`. Empty for no game clock.
    time_control: str = ""
    auto_start: bool = False
    # Each is an option and its choice, as JSON.
    options: list[str] = []
    edition: str | None = None
    # The boxes that are ticked, and the numbers as typed: see `HouseRuleFields`.
    house_rules: list[str] = []
    rule_numbers: dict[str, str] = {}

    @model_validator(mode="before")
    @classmethod
    def _gather_numbers(cls, fields: Any) -> Any:
        """Each game has its own numbers, so their fields are known only by their prefix."""
        numbers = {
            name.removeprefix(NUMBER_PREFIX): typed for name, typed in fields.items() if name.startswith(NUMBER_PREFIX)
        }
        return {**fields, "rule_numbers": numbers} if numbers else fields

    @staticmethod
    def of(room: Room) -> "RoomForm":
        setup = room.setup
        rules = HouseRuleFields.of(house_rules_of(setup))
        return RoomForm(
            game=setup.game,
            room_name=room.name,
            seats=setup.seats,
            variant=setup.variant,
            public=room.public,
            rated=room.rated,
            turn_seconds=room.turn_seconds or 0,
            time_control=_time_control_value(room.time_control) if room.time_control else "",
            auto_start=room.auto_start,
            options=[_value(option, choice) for option, choice in setup.options.items()],
            edition=setup.edition,
            house_rules=list(rules.ticks),
            rule_numbers=dict(rules.numbers),
        )

    def with_stored(self, room: Room, unchanged: UnchangedFields) -> Self:
        """Takes the room's own settings for the fields that the host has left alone."""
        stored = RoomForm.of(room)
        numbers = {
            option: stored.rule_numbers.get(option, "") if NUMBER_PREFIX + option in unchanged.names else typed
            for option, typed in self.rule_numbers.items()
        }
        ticks = unchanged.ticks("house_rules", self.house_rules, stored.house_rules)
        return self.model_copy(update=unchanged.of(dict(stored)) | {"rule_numbers": numbers, "house_rules": ticks})

    async def choices(self, request_ctx: RequestContext, room: Room | None = None) -> RoomChoices:
        """`room` is the one whose settings change, if any."""
        edition = self.edition or (room.setup.edition if room and room.setup.game == self.game else None)
        named = RoomChoices(self.game, self.seats, edition=edition)
        setup = (await room_setup.with_site_edition(request_ctx.app, named, room)).setup
        # An option that is not valid for the new number of seats falls back to its default.
        offered = self._option_choices(setup.source).items()
        options = {
            option: each for option, choices in offered for each in choices if _value(option, each) in self.options
        }
        if file := edition_file_of(setup):
            options |= self._rule_fields.rules(request_ctx.renderer, file, self._known_variant)
        return RoomChoices(
            self.game,
            self.seats,
            self.room_name,
            self.variant,
            self.public,
            options,
            self.rated,
            self.turn_seconds or None,
            self.auto_start,
            edition,
            time_control=self._time_control(),
        )

    def paces(self, translator: Translator) -> dict[str, dict[int, str]]:
        """The choices of pace. They include a custom one set through the API, so that saving the form keeps it."""
        own = [self.turn_seconds] if MIN_TURN_SECONDS <= self.turn_seconds <= MAX_TURN_SECONDS else []
        labels = {seconds: describe_pace(translator, seconds) for seconds in sorted({*_PACES, *own})}
        return {
            translator.pgettext("pace", "Live"): {
                seconds: each for seconds, each in labels.items() if pace_of(seconds) is Pace.LIVE
            },
            translator.gettext("Slow, with notifications"): {
                seconds: each for seconds, each in labels.items() if pace_of(seconds) is Pace.SLOW
            },
        }

    def time_controls(self) -> dict[str, TimeControl]:
        """The presets for the game clock, and a custom one as in `paces`."""
        own = _parse_time_control(self.time_control)
        offered = (*_TIME_CONTROLS, own) if own else _TIME_CONTROLS
        return {_time_control_value(each): each for each in offered}

    async def context(self, request_ctx: RequestContext, room: Room | None = None) -> dict[str, object]:
        """What `room_fields` needs."""
        renderer, game = request_ctx.renderer, game_named(self.game)
        editions, file = await self._edition_on_show(request_ctx.app, room)
        options = self._render_options(renderer, file)
        if file is not None:
            options = renderer.macro(
                _TEMPLATE,
                "edition_fields",
                {edition: renderer.name(name) for edition, name in editions.items()},
                file.id,
                options,
                self._render_rules(renderer, file),
                await self.saved_sets(request_ctx),
                not self._rule_fields.is_empty,
                room.id if room else "",
                request_ctx.user is not None,
            )
        return {
            "form": self,
            "seat_counts": game.seat_counts,
            "variants": PRESENTERS[game.id].variants(renderer),
            "paces": self.paces(renderer),
            "options": options,
        }

    def _time_control(self) -> TimeControl | None:
        control = _parse_time_control(self.time_control)
        if self.time_control and control is None:
            raise Invalid(ClockReason.BAD_TIME_CONTROL)
        return control

    async def edition_regions(self, request_ctx: RequestContext, room: Room | None) -> Markup:
        """The fields that change with the edition, the variant or the number of seats."""
        renderer, (_, file) = request_ctx.renderer, await self._edition_on_show(request_ctx.app, room)
        return self._render_options(renderer, file) + (self._render_rules(renderer, file) if file else Markup())

    async def saved_sets(self, request_ctx: RequestContext) -> Markup:
        saved = await house_rule_sets.of_user(request_ctx.app, request_ctx.user, self.game) if request_ctx.user else []
        sets = [(each.name, json.dumps(HouseRuleFields.of(each.options)._asdict())) for each in saved]
        return request_ctx.renderer.macro(_TEMPLATE, "saved_sets", sets)

    async def _edition_on_show(self, ctx: AppContext, room: Room | None) -> tuple[dict[str, str], EditionFile | None]:
        """The names of the editions to choose from, by id, and the chosen one. A room may keep its own."""
        offered = {each.id: each for each in await site_editions.offered(ctx, self.game)}
        own = edition_file_of(room.setup) if room and room.setup.game == self.game else None
        names = {each.id: each.name for each in offered.values()} | ({own.id: own.name} if own else {})
        chosen = self.edition if self.edition in names else own.id if own else next(iter(names), None)
        if own and chosen == own.id:
            return names, own
        return names, await site_editions.newest_file(ctx, offered[chosen]) if chosen else None

    def _render_options(self, renderer: Renderer, file: EditionFile | None) -> Markup:
        presenter = PRESENTERS[self.game]
        options = {
            presenter.option_title(renderer, option): {
                _value(option, each): presenter.choice_name(renderer, option, each) for each in choices
            }
            for option, choices in self._option_choices(file).items()
            if len(choices) > 1
        }
        return renderer.macro(_TEMPLATE, "game_options", options, self.options)

    def _render_rules(self, renderer: Renderer, file: EditionFile) -> Markup:
        return _render_rules(renderer, file, self._known_variant, self._rule_fields)

    @property
    def _rule_fields(self) -> HouseRuleFields:
        return HouseRuleFields(tuple(self.house_rules), tuple(self.rule_numbers.items()))

    @property
    def _known_variant(self) -> str:
        variants = game_named(self.game).variants
        return self.variant if self.variant is not None and self.variant in variants else variants[0]

    def _option_choices(self, edition: EditionSource | None) -> Mapping[str, Sequence[object]]:
        setup = new_setup(self.game, self.seats, edition=edition)
        game = game_named(self.game)
        return game.option_choices(setup.source, self.seats) if self.seats in game.seat_counts else {}


# Nearly every front page shows the same untouched fields.
@cache_large_fragment
def _render_rules(renderer: Renderer, file: EditionFile, variant: str, fields: HouseRuleFields) -> Markup:
    return renderer.macro(_TEMPLATE, "rule_fields", fields.context(renderer, file, variant))


def _value(option: str, choice: object) -> str:
    return json.dumps([option, choice])


def _time_control_value(control: TimeControl) -> str:
    return f"{control.seconds}+{control.increment}"


def _parse_time_control(value: str) -> TimeControl | None:
    match = _TIME_CONTROL.fullmatch(value)
    return TimeControl(int(match[1]), int(match[2])) if match else None
