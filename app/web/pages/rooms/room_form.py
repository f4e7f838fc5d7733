"""The form for a room's settings, on the front page and in the waiting room."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from pydantic import BaseModel

from app.domain.catalogue import DEFAULT_GAME, game_named
from app.domain.clock import DAY, HOUR, MAX_TURN_SECONDS, MIN_TURN_SECONDS, MINUTE, ClockReason
from app.domain.errors import Invalid
from app.domain.game_clock import TimeControl
from app.domain.pace import Pace, pace_of
from app.domain.room import Room
from app.services.rooms.room_setup import RoomChoices
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import describe_pace
from app.web.i18n.translator import Translator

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

    @staticmethod
    def of(room: Room) -> "RoomForm":
        setup = room.setup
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
        )

    def choices(self) -> RoomChoices:
        # An option that is not valid for the new number of seats falls back to its default.
        offered = self._option_choices().items()
        options = {
            option: each for option, choices in offered for each in choices if _value(option, each) in self.options
        }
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

    def context(self, translator: Translator) -> dict[str, object]:
        game = game_named(self.game)
        presenter = PRESENTERS[game.id]
        return {
            "form": self,
            "seat_counts": game.seat_counts,
            "variants": presenter.variants(translator),
            "paces": self.paces(translator),
            "options": {
                presenter.option_title(translator, option): {
                    _value(option, each): presenter.choice_name(translator, option, each) for each in choices
                }
                for option, choices in self._option_choices().items()
                if len(choices) > 1
            },
        }

    def _time_control(self) -> TimeControl | None:
        control = _parse_time_control(self.time_control)
        if self.time_control and control is None:
            raise Invalid(ClockReason.BAD_TIME_CONTROL)
        return control

    def _option_choices(self) -> Mapping[str, Sequence[object]]:
        game = game_named(self.game)
        edition = RoomChoices(self.game, self.seats).setup.edition
        return game.option_choices(edition, self.seats) if self.seats in game.seat_counts else {}


def _value(option: str, choice: object) -> str:
    return json.dumps([option, choice])


def _time_control_value(control: TimeControl) -> str:
    return f"{control.seconds}+{control.increment}"


def _parse_time_control(value: str) -> TimeControl | None:
    match = _TIME_CONTROL.fullmatch(value)
    return TimeControl(int(match[1]), int(match[2])) if match else None
