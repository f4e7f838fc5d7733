"""At a build quay: which tile goes where, and whether to pave."""

from collections import Counter
from operator import add

from app.bots.murano.appraisal import Appraisal
from app.bots.murano.choice import Choice, Deal
from app.bots.murano.ending import ending_gain
from app.domain.murano.edition import Kind, Tile


def building_deals(mine: Appraisal) -> list[Deal]:
    """A whole visit to the quay, named by its first move."""
    slots = mine.player.numbers.tiles_per_build
    placings, paving = _placings(mine), _paving(mine)
    best_by_tile: dict[str, float] = {}
    for gain, (move,) in placings:
        tile = move.split()[1]
        best_by_tile[tile] = max(gain, best_by_tile.get(tile, gain))
    gains = sorted([best_by_tile[tile] for tile in mine.player.tiles if tile in best_by_tile], reverse=True)
    gains = gains[: sum([ground.ready_plots for ground in mine.grounds])]
    if paving:
        first, further = paving
        placings.append(Choice(first, ("pave",)))
        gains += [first, *[further] * (min(slots, len(mine.table.piles.street)) - 1)]
    if not placings:
        return []
    gains.sort(reverse=True)
    return [Deal(max(placings).moves[0], gains[0] + sum([gain for gain in gains[1:slots] if gain > 0]))]


def next_tile_choices(mine: Appraisal) -> list[Choice]:
    paving = _paving(mine)
    return [*_placings(mine), *([Choice(paving[0], ("pave",))] if paving else []), Choice(0, ("end",))]


def laying_choices(mine: Appraisal, street: Tile) -> list[Choice]:
    return [
        Choice(use + opening, (f"lay {ground.street_space.id}",))
        for ground, use, opening in zip(mine.grounds, mine.uses(street, mine.grounds), _openings(mine), strict=True)
        if ground.street_space
    ]


def _placings(mine: Appraisal) -> list[Choice]:
    return [
        Choice(mine.points_for(tile) + use - worth, (f"build {tile.id} {ground.plot.id}",))
        for tile, worth in dict(mine.held).items()
        for ground, use in zip(mine.grounds, mine.uses(tile, mine.grounds), strict=True)
        if ground.plot and ground.ready_plots
    ]


def _paving(mine: Appraisal) -> tuple[float, float] | None:
    """What the next street is expected to bring, and each one after it."""
    pile, tiles = mine.table.piles.street, mine.table.edition.tiles
    if not pile or not any(ground.street_space for ground in mine.grounds):
        return None
    openings = _openings(mine)
    first = further = 0.0
    for street, count in Counter(pile).items():
        uses = mine.uses(tiles[street], mine.grounds)
        first += count * max(map(add, openings, uses))
        further += count * max(uses)
    purse, gold = mine.outlook.purse, mine.player.gold
    always = mine.weights.paving + purse(gold + mine.player.numbers.street_gold) - purse(gold)
    always += ending_gain(mine, Kind.STREET)
    return first / len(pile) + always, 0.9 * further / len(pile) + always


def _openings(mine: Appraisal) -> list[float]:
    """By island: what a street there is worth for the plots that it opens to the tiles in hand."""
    grounds, openings = mine.grounds, [0.0] * len(mine.grounds)
    last_tile = mine.table.turn.tiles_placed + 1 >= mine.player.numbers.tiles_per_build
    share = 1.0 if not last_tile else 0.5 if mine.outlook.turns else 0.0
    for tile, worth in dict(mine.held).items():
        gains = [mine.points_for(tile) + use - worth for use in mine.uses(tile, grounds)]
        at_once = max([0, *(gain for gain, ground in zip(gains, grounds, strict=True) if ground.ready_plots)])
        for index, ground in enumerate(grounds):
            if ground.plot and not ground.ready_plots:
                wanted = share * (gains[index] + mine.weights.opening) if gains[index] > at_once + 0.3 else 0
                openings[index] = max(openings[index], wanted)
    return openings
