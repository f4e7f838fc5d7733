"""A player's statistics in one game. The numbers count every result, but name nothing from an unlisted room."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple, TypeVar

from app.domain.catalogue import DEFAULT_GAME, game_named
from app.domain.room import User
from app.services import params
from app.services.runtime.context import AppContext
from app.services.users.profiles import Profile
from app.storage.statistics import archive, player_stats
from app.storage.statistics.player_stats import PlayedOut, Rival, Tally, TallyKey

__all__ = ["PlayerStats", "Rival", "Tally", "by_game", "of_player"]

LATEST_GAMES = 200
_RIVALS_SHOWN, _CHARACTERS_SHOWN = 10, 8

K = TypeVar("K", bound=Hashable)


class CharacterStats(NamedTuple):
    name: str
    # The games in which the player held it at the end, and won.
    games: int
    wins: int
    mean_points: float


class PlayerStats(NamedTuple):
    game: str
    # The edition that the numbers are narrowed to, and those that the viewer may choose.
    edition: str | None
    editions: Sequence[str]
    total: Tally
    by_count: Mapping[int, Tally]
    # By the number of players and the seat.
    by_seat: Mapping[tuple[int, int], Tally]
    rivals: Sequence[Rival]
    # The rest covers the `LATEST_GAMES`. Scores and accuracies are listed oldest first.
    scores: Sequence[int]
    mean_points: Mapping[str, float]
    characters: Sequence[CharacterStats]
    accuracies: Sequence[float]

    @property
    def mean_accuracy(self) -> float | None:
        return sum(self.accuracies) / len(self.accuracies) if self.accuracies else None


async def of_player(
    ctx: AppContext, viewer: User | None, player: Profile, game: str | None, edition: str = ""
) -> PlayerStats:
    """Without a game, takes the one that the player has played most."""
    async with ctx.database.read() as connection:
        tallies = await player_stats.tallies(connection, player.id)
        played = _summed(tallies, lambda each: each.game)
        rules = game_named(game or max(played, key=lambda each: played[each].games, default=DEFAULT_GAME))
        tallies = {key: tally for key, tally in tallies.items() if key.game == rules.id}
        editions = {each.edition for each in tallies}
        if editions.difference(rules.editions):
            editions &= {*rules.editions, *await archive.editions(connection, viewer, player.id)}
        chosen = params.parse_choice("edition", edition, sorted({*editions, *rules.editions}))
    scope = (player.id, rules.id, chosen)

    async def read_rivals() -> Sequence[Rival]:
        async with ctx.database.read() as connection:
            return await player_stats.rivals(connection, viewer, *scope, _RIVALS_SHOWN)

    async def read_latest() -> tuple[Sequence[PlayedOut], Sequence[float]]:
        async with ctx.database.read() as connection:
            games = await player_stats.played_out(connection, viewer, *scope, LATEST_GAMES)
            return games, await player_stats.latest_accuracies(connection, *scope, LATEST_GAMES)

    rivals, (latest, accuracies) = await asyncio.gather(read_rivals(), read_latest())
    tallies = {key: tally for key, tally in tallies.items() if chosen in (None, key.edition)}
    return PlayerStats(
        game=rules.id,
        edition=chosen,
        editions=sorted(editions),
        total=reduce(Tally.plus, tallies.values(), Tally()),
        by_count=_summed(tallies, lambda each: each.seats),
        by_seat=_summed(tallies, lambda each: (each.seats, each.seat)),
        rivals=rivals,
        scores=[each.score for each in latest],
        mean_points=_mean_points(latest),
        # The cards of an edition that does not ship may be known only to its room.
        characters=_favourites([each for each in latest if each.is_listed or each.edition in rules.editions]),
        accuracies=accuracies,
    )


async def by_game(ctx: AppContext, user_id: str) -> Mapping[str, Tally]:
    async with ctx.database.read() as connection:
        return _summed(await player_stats.tallies(connection, user_id), lambda each: each.game)


def _summed(tallies: Mapping[TallyKey, Tally], key_of: Callable[[TallyKey], K]) -> dict[K, Tally]:
    sums: dict[K, Tally] = {}
    for key, tally in sorted(tallies.items(), key=lambda item: (item[0].seats, item[0].seat, item[0].game)):
        sums[key_of(key)] = sums.get(key_of(key), Tally()).plus(tally)
    return sums


def _mean_points(games: Sequence[PlayedOut]) -> dict[str, float]:
    sums: Counter[str] = Counter()
    for each in games:
        sums.update(each.sheet.points)
    return {source: points / len(games) for source, points in sums.most_common() if points}


def _favourites(games: Sequence[PlayedOut]) -> list[CharacterStats]:
    held: defaultdict[str, list[tuple[bool, int]]] = defaultdict(list)
    for each in games:
        # An edition may have several cards of one name.
        points: Counter[str] = Counter()
        for name, scored in each.sheet.characters:
            points[name] += scored
        for name, scored in points.items():
            held[name].append((each.won, scored))
    characters = [
        CharacterStats(name, len(times), sum(won for won, _ in times), sum(scored for _, scored in times) / len(times))
        for name, times in held.items()
    ]
    return sorted(characters, key=lambda each: (-each.games, -each.mean_points, each.name))[:_CHARACTERS_SHOWN]
