"""Coordinates for the SVG charts: the dashboard's plots, a player's trends, and the scores over a game."""

from collections.abc import Sequence
from itertools import groupby
from math import floor, log10
from typing import NamedTuple

_TREND_GRID_STEPS = (10, 25, 50, 100, 200, 500, 1000)
_MAX_TREND_GRID_LINES = 5

_SCORE_WIDTH, _SCORE_HEIGHT = 600, 150
# The final scoring gets this share of the width, so that it shows as a slope and not as a wall.
_FINAL_SCORING_SHARE = 0.12


class _Scale(NamedTuple):
    """A linear y axis. SVG measures down from the top, so `highest` is at 0."""

    lowest: float
    highest: float

    def pixels(self, value: float, height: int) -> int:
        return round(self._from_top(value, height))

    def percent(self, value: float) -> float:
        return round(self._from_top(value, 100), 1)

    def _from_top(self, value: float, height: int) -> float:
        return height * (self.highest - value) / (self.highest - self.lowest)


class Bar(NamedTuple):
    x: float
    width: float
    y: float
    title: str


class Plot(NamedTuple):
    """A chart of the dashboard. Positions are in percent, so that it takes any shape and its text keeps its size."""

    # The value at the top of the y axis.
    top: float
    bars: Sequence[Bar] = ()
    # SVG path data for each series.
    lines: Sequence[str] = ()


class TrendChart(NamedTuple):
    """A rating, a score or an accuracy over a player's games. Positions are in percent, as in a `Plot`."""

    points: list[tuple[float, float]]
    # Each grid line's value and y.
    grid: list[tuple[int, float]]

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


class ScoreChart(NamedTuple):
    """Each seat's points over a game. Positions are in the units of `width` and `height`."""

    # By seat: a polyline's points, and the y at which it ends.
    lines: list[tuple[str, int]]
    # Each grid line's score and y.
    grid: list[tuple[int, int]]
    play_ends_at: int
    width: int = _SCORE_WIDTH
    height: int = _SCORE_HEIGHT


def bar_plot(values: Sequence[int], titles: Sequence[str]) -> Plot:
    scale, slot = _scale_from_zero(max(values, default=0)), 100 / max(1, len(values))
    bars = [
        Bar(round(slot * (index + 0.12), 2), round(slot * 0.76, 2), scale.percent(value), title)
        for index, (value, title) in enumerate(zip(values, titles, strict=True))
        if value
    ]
    return Plot(scale.highest, bars)


def line_plot(*series: Sequence[float | None]) -> Plot:
    """A value of None leaves a gap in its line."""
    scale = _scale_from_zero(max((value for values in series for value in values if value is not None), default=0))
    return Plot(scale.highest, lines=[_path(values, scale) for values in series])


def stacked_bar(values: Sequence[int]) -> list[tuple[float, float]]:
    """The start and the width of each segment, in percent."""
    total = sum(values) or 1
    return [(round(100 * sum(values[:at]) / total, 2), round(100 * each / total, 2)) for at, each in enumerate(values)]


def trend_chart(values: Sequence[float], ceiling: int | None = None) -> TrendChart | None:
    """The axis never goes above `ceiling`, which must be a multiple of each step that the values can need."""
    if len(values) < 2:
        return None
    spread = max(values) - min(values)
    fitting = (step for step in _TREND_GRID_STEPS if spread <= step * (_MAX_TREND_GRID_LINES - 1))
    step = next(fitting, _TREND_GRID_STEPS[-1])
    lowest, highest = step * floor(min(values) / step), step * (floor(max(values) / step) + 1)
    if ceiling is not None and highest > ceiling:
        lowest, highest = min(lowest, ceiling - step), ceiling
    scale, last = _Scale(lowest, highest), len(values) - 1
    points = [(round(100 * index / last, 1), scale.percent(value)) for index, value in enumerate(values)]
    return TrendChart(points, [(value, scale.percent(value)) for value in range(lowest, highest + 1, step)])


def score_chart(points: Sequence[Sequence[int]], final_scoring: bool = True) -> ScoreChart:
    """`points` has a row of scores for each turn or round. With `final_scoring`, the last row gets a wider step."""
    lowest, highest = min(0, *map(min, points)), max(10, *map(max, points))
    scale = _Scale(lowest, highest)
    play_ends_at, steps = _SCORE_WIDTH, len(points) - 1
    if final_scoring:
        play_ends_at, steps = round(_SCORE_WIDTH * (1 - _FINAL_SCORING_SHARE)), steps - 1
    xs = [round(play_ends_at * row / max(1, steps)) for row in range(len(points) - 1)] + [_SCORE_WIDTH]
    lines = []
    for scores in zip(*points, strict=True):
        ys = [scale.pixels(score, _SCORE_HEIGHT) for score in scores]
        lines.append((" ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True)), ys[-1]))
    step = 10 * (1 + (highest - lowest) // 50)
    grid = [(score, scale.pixels(score, _SCORE_HEIGHT)) for score in range(lowest, highest + 1) if score % step == 0]
    return ScoreChart(lines, grid, play_ends_at)


def _scale_from_zero(highest: float) -> _Scale:
    """The top is the next round number whose half is whole too, because the axis labels both."""
    if highest <= 2:
        return _Scale(0, 2)
    unit: float = 10 ** floor(log10(highest))
    return _Scale(0, next(top for top in (unit * times for times in (1, 2, 4, 6, 8, 10)) if top >= highest))


def _path(values: Sequence[float | None], scale: _Scale) -> str:
    slot = 100 / max(1, len(values))
    points = (
        "" if value is None else f"{slot * (index + 0.5):.1f} {scale.percent(value)}"
        for index, value in enumerate(values)
    )
    # "h0" is a stroke of no length, which makes a lone point visible.
    return "".join(f"M{' '.join(run)}h0" for known, run in groupby(points, bool) if known)
