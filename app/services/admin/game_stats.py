"""Statistics of finished games: wins by seat, game length and points by card."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.domain.catalogue import DEFAULT_GAME, game_for, game_named, new_setup
from app.domain.editions.file import EditionSource
from app.domain.game import Setup
from app.domain.game_stats import Measure, PlayerMix, StatsEdition, Sums
from app.services.editions import site_editions
from app.services.runtime.context import AppContext
from app.storage.gameplay import game_stats


class StatsFilter(NamedTuple):
    """Selects the games to report on. None means the default, which for `seats` is the most played count."""

    game: str | None = None
    # The key of a `StatsEdition`, or an edition's id for its newest version.
    edition: str | None = None
    variant: str | None = None
    seats: int | None = None
    without_forfeits: bool = False


class EditionChoice(NamedTuple):
    edition: StatsEdition
    name: str
    version: int | None


class StatsReport(NamedTuple):
    setup: Setup
    # By measure, then by item, then by who played.
    sums: Mapping[Measure, Mapping[str, Mapping[PlayerMix, Sums]]]
    edition: StatsEdition
    editions: Sequence[EditionChoice]


async def report(ctx: AppContext, choice: StatsFilter) -> StatsReport:
    game = game_named(DEFAULT_GAME if choice.game is None else choice.game)
    async with ctx.database.read() as connection:
        played = await game_stats.count_by_group(connection)
    editions = await _edition_choices(ctx, game.id, (group.edition for group in played))
    edition = _chosen_edition(editions, choice.edition or (None if editions else game.editions[0]))
    source: EditionSource = await site_editions.stored_file(ctx, edition.digest) if edition.digest else edition.id
    setup = new_setup(game.id, game.seat_counts[0], edition=source, variant=choice.variant)

    def games_with(seats: int) -> int:
        return sum(games for sort, games in played.items() if sort[:4] == (game.id, edition.key, setup.variant, seats))

    setup = replace(setup, seats=max(game.seat_counts, key=games_with) if choice.seats is None else choice.seats)
    game_for(setup)
    equal = {"game": game.id, "edition": edition.key, "variant": setup.variant, "seats": setup.seats}
    async with ctx.database.read() as connection:
        tallies = await game_stats.totals(connection, equal | ({"forfeited": False} if choice.without_forfeits else {}))
    sums: dict[Measure, dict[str, dict[PlayerMix, Sums]]] = {measure: defaultdict(dict) for measure in Measure}
    for measure, players, item, summed in tallies:
        sums[measure][item][players] = summed
    return StatsReport(setup, {measure: dict(items) for measure, items in sums.items()}, edition, editions)


async def _edition_choices(ctx: AppContext, game: str, played_keys: Iterable[str]) -> list[EditionChoice]:
    """Each edition's newest version, and whatever else of it has been played. Those with games come first."""
    played, choices = set(played_keys), []
    for each in await site_editions.list_all(ctx):
        if each.game != game:
            continue
        versions = await site_editions.versions_of(ctx, each.id) if each.version else []
        # An admin may have gone back to an earlier file, whose games count under its newest number.
        distinct = {version.digest: version for version in reversed(versions)}.values()
        found = [
            EditionChoice(StatsEdition(each.id, version.digest), version.name, version.number)
            for version in sorted(distinct, key=lambda version: -version.number)
        ] or [EditionChoice(StatsEdition(each.id), each.name, None)]
        found += [choice._replace(edition=choice.edition._replace(house_rules=True)) for choice in found]
        choices += [choice for choice in found if choice is found[0] or choice.edition.key in played]
    return sorted(choices, key=lambda choice: choice.edition.key not in played)


def _chosen_edition(choices: Sequence[EditionChoice], wanted: str | None) -> StatsEdition:
    """An unknown one is returned as an id, for the check of the set-up to refuse."""
    if wanted is None:
        return choices[0].edition
    exact = [each.edition for each in choices if each.edition.key == wanted]
    versions = sorted((each for each in choices if each.edition.id == wanted), key=lambda each: -(each.version or 0))
    plain = [each.edition for each in versions if not each.edition.house_rules]
    return (exact or plain or [StatsEdition(wanted)])[0]
