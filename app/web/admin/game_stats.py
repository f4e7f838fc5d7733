"""The game statistics page: wins by seat, game length and points by card."""

import math
from collections.abc import Mapping
from functools import partial, reduce
from typing import NamedTuple

from babel.dates import format_timedelta
from fastapi import APIRouter
from starlette.responses import Response

from app.domain.catalogue import game_named
from app.domain.game_stats import MOVES_PER_BAND, SECONDS_BANDS, Measure, PlayerMix, Sums
from app.services import params
from app.services.admin import game_stats
from app.services.admin.game_stats import EditionChoice, StatsFilter, StatsReport
from app.web.admin.auth import AdminRequest
from app.web.games.registry import PRESENTERS, TITLES
from app.web.rendering.statistics import formats
from app.web.rendering.templates import Renderer

_MAX_BANDS = 8

router = APIRouter()

ByPlayers = Mapping[PlayerMix, Sums]


class StatsLine(NamedTuple):
    label: str
    sums: ByPlayers


@router.get("/balance")
@router.get("/balance/{game}")
async def show_game_stats(
    request_ctx: AdminRequest,
    game: str | None = None,
    edition: str | None = None,
    variant: str | None = None,
    seats: str | None = None,
    whole: bool = False,
) -> Response:
    count = params.parse_int("seats", seats) if seats else None
    found, renderer = (
        await game_stats.report(request_ctx.app, StatsFilter(game, edition, variant, count, whole)),
        request_ctx.renderer,
    )
    setup, rules, language = found.setup, game_named(found.setup.game), renderer.language
    moves, cards = _moves(found.sums[Measure.MOVES]), _cards(renderer, found)
    return request_ctx.page(
        "admin/game_stats.html",
        setup=setup,
        game_id=setup.game,
        whole=whole,
        edition=found.edition.key,
        editions=[(each.edition.key, _edition_label(renderer, each)) for each in found.editions],
        seat_counts=[(each, each) for each in rules.seat_counts],
        titles=TITLES,
        variants=[(key, each.name) for key, each in PRESENTERS[setup.game].variants(renderer).items()],
        games=_sum_by_players([line.sums for line in moves]),
        times=_sum_by_players(list(found.sums[Measure.SECONDS].values())),
        seats=[found.sums[Measure.SEAT].get(str(seat), {}) for seat in range(setup.seats)],
        moves=moves,
        durations=_durations(renderer, found.sums[Measure.SECONDS]),
        cards=cards,
        best_mean=max([1, *(sums.mean for line in cards for sums in line.sums.values())]),
        margin=margin_of,
        **formats(renderer),
        span=partial(format_timedelta, threshold=1.5, format="short", locale=language),
    )


def _edition_label(renderer: Renderer, choice: EditionChoice) -> str:
    label = renderer.name(choice.name)
    if choice.version is not None:
        label = renderer.gettext("{name}, version {number}", name=label, number=choice.version)
    return renderer.gettext("{name}, with house rules", name=label) if choice.edition.house_rules else label


def _sum_by_players(rows: list[ByPlayers]) -> dict[PlayerMix, Sums]:
    summed = {players: reduce(Sums.plus, (row.get(players, Sums()) for row in rows), Sums()) for players in PlayerMix}
    return {players: sums for players, sums in summed.items() if sums.times}


def _moves(bands: Mapping[str, ByPlayers]) -> list[StatsLine]:
    """Builds the histogram of game lengths, merged into at most `_MAX_BANDS` bands."""
    if not bands:
        return []
    first, end = min(map(int, bands)), max(map(int, bands)) + MOVES_PER_BAND
    width = MOVES_PER_BAND * math.ceil((end - first) / MOVES_PER_BAND / _MAX_BANDS)
    return [
        StatsLine(
            f"{low}–{low + width - 1}",
            _sum_by_players([row for at, row in bands.items() if low <= int(at) < low + width]),
        )
        for low in range(first, end, width)
    ]


def _durations(renderer: Renderer, bands: Mapping[str, ByPlayers]) -> list[StatsLine]:
    span = partial(format_timedelta, threshold=1, format="short", locale=renderer.language)
    labels = [*(f"< {span(end)}" for end in SECONDS_BANDS[1:]), f"≥ {span(SECONDS_BANDS[-1])}"]
    return [
        StatsLine(label, bands.get(str(low), {})) for label, low in zip(labels, SECONDS_BANDS, strict=True) if bands
    ]


def _cards(renderer: Renderer, found: StatsReport) -> list[StatsLine]:
    """Returns one line per card, the highest mean score first."""
    name = partial(PRESENTERS[found.setup.game].source_name, renderer, found.setup.source)
    lines = [StatsLine(name(source), sums) for source, sums in found.sums[Measure.SOURCE].items()]
    return sorted(lines, key=lambda line: (-reduce(Sums.plus, line.sums.values()).mean, line.label))


def margin_of(sums: Sums) -> float:
    """Half the width of Wilson's 95% interval for the share of wins."""
    z, rate, times = 1.96, sums.win_rate, sums.times
    return z * math.sqrt(rate * (1 - rate) / times + z**2 / (4 * times**2)) / (1 + z**2 / times)
