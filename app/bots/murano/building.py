"""Candidates at a build quay: which tile to build where, and whether to pave."""

from functools import lru_cache
from operator import add

from app.bots.murano.evaluation import ActionValue, Evaluation, ScoredMoves
from app.bots.murano.game_end import ending_gain
from app.bots.murano.placement import PlacementValues, tile_counts
from app.domain.murano.edition import Edition, Kind, Tile


def building_actions(evaluation: Evaluation) -> list[ActionValue]:
    """Values a whole build action of several tiles. The result holds only its first move."""
    slots = evaluation.player.numbers.tiles_per_build
    placings, paving = _placings(evaluation), _paving(evaluation)
    gains = _tile_gains(evaluation, placings, paving, slots)
    if paving:
        placings.append(ScoredMoves(paving[0], ("pave",)))
    if not placings:
        return []
    return [ActionValue(max(placings).moves[0], gains[0] + sum([gain for gain in gains[1:slots] if gain > 0]))]


def rest_of_build(evaluation: Evaluation, slots: int, paves: bool) -> float:
    """The gain from placing up to `slots` more tiles, of which the first is a street if `paves`."""
    if not slots:
        return 0
    paving = _paving(evaluation)
    gains, first = _tile_gains(evaluation, _placings(evaluation), paving, slots), 0.0
    if paves and paving:
        first, slots = paving[0], slots - 1
        gains.remove(first)
    return first + sum([gain for gain in gains[:slots] if gain > 0])


def _tile_gains(
    evaluation: Evaluation, placings: list[ScoredMoves], paving: tuple[float, float] | None, slots: int
) -> list[float]:
    """The gain of each tile that the seat could place in this build, the highest first."""
    best_by_tile: dict[str, float] = {}
    for gain, (move,) in placings:
        tile = move.split()[1]
        best_by_tile[tile] = max(gain, best_by_tile.get(tile, gain))
    gains = sorted([best_by_tile[tile] for tile in evaluation.player.tiles if tile in best_by_tile], reverse=True)
    gains = gains[: sum([stats.ready_plots for stats in evaluation.island_stats])]
    if paving:
        first, further = paving
        gains += [first, *[further] * (min(slots, len(evaluation.table.piles.street)) - 1)]
    return sorted(gains, reverse=True)


def next_tile_candidates(evaluation: Evaluation) -> list[ScoredMoves]:
    paving = _paving(evaluation)
    return [*_placings(evaluation), *([ScoredMoves(paving[0], ("pave",))] if paving else []), ScoredMoves(0, ("end",))]


def laying_candidates(evaluation: Evaluation, street: Tile) -> list[ScoredMoves]:
    islands = evaluation.island_stats
    values, openings = evaluation.placements.of(street), _openings(evaluation)
    return [
        ScoredMoves(value + opening, (f"lay {stats.street_space.id}",))
        for stats, value, opening in zip(islands, values, openings, strict=True)
        if stats.street_space
    ]


def _placings(evaluation: Evaluation) -> list[ScoredMoves]:
    islands = evaluation.island_stats
    return [
        ScoredMoves(evaluation.points_for(tile) + placed - in_hand, (f"build {tile.id} {stats.plot.id}",))
        for tile, in_hand in dict(evaluation.held).items()
        for stats, placed in zip(islands, evaluation.placements.of(tile), strict=True)
        if stats.plot and stats.ready_plots
    ]


def _paving(evaluation: Evaluation) -> tuple[float, float] | None:
    """Returns the expected gain of the next street and of each later one, or None if the seat cannot pave."""
    pile = evaluation.table.piles.street
    if not pile or not any(stats.street_space for stats in evaluation.island_stats):
        return None
    first, further = _street_sums(evaluation.table.edition, pile, evaluation.placements, tuple(_openings(evaluation)))
    gold_value, gold = evaluation.forecast.gold_value, evaluation.player.gold
    always = evaluation.weights.paving + gold_value(gold + evaluation.player.numbers.street_gold) - gold_value(gold)
    always += ending_gain(evaluation, Kind.STREET)
    return first / len(pile) + always, 0.9 * further / len(pile) + always


@lru_cache(maxsize=256)
def _street_sums(
    edition: Edition, pile: tuple[str, ...], placements: PlacementValues, openings: tuple[float, ...]
) -> tuple[float, float]:
    """Adds up the value of each street in the pile on its best island: with the plots that it opens, and without."""
    first = further = 0.0
    for street, count in tile_counts(pile).items():
        values = placements.of(edition.tiles[street])
        first += count * max(map(add, openings, values))
        further += count * max(values)
    return first, further


def _openings(evaluation: Evaluation) -> list[float]:
    """For each island, the value of a street there for the plots that it opens to the tiles in hand."""
    island_stats, openings = evaluation.island_stats, [0.0] * len(evaluation.island_stats)
    last_tile = evaluation.table.turn.tiles_placed + 1 >= evaluation.player.numbers.tiles_per_build
    share = 1.0 if not last_tile else 0.5 if evaluation.forecast.turns else 0.0
    for tile, in_hand in dict(evaluation.held).items():
        points = evaluation.points_for(tile)
        gains = [points + placed - in_hand for placed in evaluation.placements.of(tile)]
        at_once = max([0, *(gain for gain, stats in zip(gains, island_stats, strict=True) if stats.ready_plots)])
        for index, stats in enumerate(island_stats):
            if stats.plot and not stats.ready_plots:
                wanted = share * (gains[index] + evaluation.weights.opening) if gains[index] > at_once + 0.3 else 0
                openings[index] = max(openings[index], wanted)
    return openings
