"""Statistics of one finished game: wins by seat, its length, and the points from each source."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from app.domain.catalogue import house_rules_of
from app.domain.game import Scorer, Setup

# Divisible by any number of winners up to ten, so a shared win is split exactly.
PARTS_PER_WIN = 2520
MOVES_PER_BAND = 25
# Where each band of durations begins.
SECONDS_BANDS = (0, 15 * 60, 30 * 60, 3600, 2 * 3600, 24 * 3600, 7 * 24 * 3600, 30 * 24 * 3600)


class StatsEdition(NamedTuple):
    """Each version of an edition is counted on its own, and so are its games with house rules."""

    id: str
    # None for an edition that ships.
    digest: str | None = None
    house_rules: bool = False

    @staticmethod
    def of(setup: Setup) -> "StatsEdition":
        digest = setup.edition_file.digest if setup.edition_file else None
        return StatsEdition(setup.edition, digest, bool(house_rules_of(setup)))

    @property
    def key(self) -> str:
        return ".".join(part for part in (self.id, self.digest, "house-rules" if self.house_rules else None) if part)


class Measure(StrEnum):
    SEAT = "seat"
    SOURCE = "source"
    MOVES = "moves"
    SECONDS = "seconds"


class PlayerMix(StrEnum):
    PEOPLE = "people"
    # Describes a whole game, never a single seat.
    MIXED = "mixed"
    BOTS = "bots"


class Sums(NamedTuple):
    times: int = 0
    # The sum of points, moves or seconds.
    total: int = 0
    # How many times the value was above zero.
    scored: int = 0
    win_parts: int = 0

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*(own + more for own, more in zip(self, other, strict=True)))

    @property
    def mean(self) -> float:
        return self.total / self.times

    @property
    def win_rate(self) -> float:
        return self.win_parts / PARTS_PER_WIN / self.times


class StatRow(NamedTuple):
    measure: Measure
    players: PlayerMix
    # A seat, a source, or where a band of lengths begins.
    item: str
    sums: Sums


def seat_stats(
    scores: Sequence[int], places: Sequence[int], scorers: Sequence[Scorer], bot_seats: Collection[int]
) -> list[StatRow]:
    def stat_row(measure: Measure, item: str, seat: int, points: int) -> StatRow:
        parts = PARTS_PER_WIN // places.count(1) if places[seat] == 1 else 0
        players = PlayerMix.BOTS if seat in bot_seats else PlayerMix.PEOPLE
        return StatRow(measure, players, item, Sums(1, points, int(points > 0), parts))

    return [
        *(stat_row(Measure.SEAT, str(seat), seat, score) for seat, score in enumerate(scores)),
        *(stat_row(Measure.SOURCE, source, seat, points) for seat, source, points in scorers),
    ]


def player_mix_of(seats: int, bots: int) -> PlayerMix:
    return PlayerMix.BOTS if bots == seats else PlayerMix.MIXED if bots else PlayerMix.PEOPLE


def length_stats(player_mix: PlayerMix, moves: int, seconds: int) -> list[StatRow]:
    band = SECONDS_BANDS[bisect_right(SECONDS_BANDS, seconds) - 1]
    return [
        StatRow(Measure.MOVES, player_mix, str(moves - moves % MOVES_PER_BAND), Sums(1, moves)),
        StatRow(Measure.SECONDS, player_mix, str(band), Sums(1, seconds)),
    ]
