"""The evaluation function: the value of a seat's position, and of one more tile, in final victory points."""

from functools import lru_cache
from typing import NamedTuple

from app.bots.murano.character_plan import CharacterPlan, Crew, crew_of, plan_characters
from app.bots.murano.character_values import counts_beads
from app.bots.murano.forecast import Forecast
from app.bots.murano.island_stats import IslandStats, stats_by_island, with_tile
from app.bots.murano.placement import PlacementValues, shared_placement_values
from app.bots.murano.rivals import moored_rivals
from app.bots.murano.special_values import special_value
from app.domain.murano.building import building_vp
from app.domain.murano.edition import Character, Kind, Tile
from app.domain.murano.production import LARGEST_SALE
from app.domain.murano.state import Moorings, Table, replaced

_MAX_LEAD = 25


class ScoredMoves(NamedTuple):
    """A sequence of moves that the bot might play next."""

    # The gain in points, compared with doing nothing.
    gain: float
    moves: tuple[str, ...]


class ActionValue(NamedTuple):
    """The value of a quay's action, without the cost of sailing to the quay."""

    move: str
    # The gain in points, not counting the gold.
    gain: float
    # The gold that the action brings. It is negative for a price.
    gold: float = 0


class Evaluation:
    """One seat's position, valued with only what that seat can see."""

    def __init__(
        self, table: Table, seat: int, characters: tuple[str, ...], forecast: Forecast, minds_rivals: bool = True
    ) -> None:
        """Without `minds_rivals`, what a tile may do for rivals' characters is left out, whatever the weights say."""
        edition = table.edition
        self.table, self.seat, self.forecast, self.weights = table, seat, forecast, forecast.weights
        self.player = table.players[seat]
        self.cards = tuple([edition.characters[card] for card in characters])
        self.island_stats = stats_by_island(edition, table.lands, seat)
        self.crew = crew_of(table.moorings, seat, self.player)
        self.plan = self.plan_with(self.cards, self.crew)
        self.factories = sum([stats.counts["own_factories"] for stats in self.island_stats])
        guesses = minds_rivals and forecast.weights.rivalry != 0
        self._rivals = moored_rivals(self.island_stats, table.moorings) if guesses else ()
        self.placements = self._placements_on(self.island_stats)
        # The islands as they will be once each tile in hand is built on its best island.
        with_held_tiles, self._later_placements = self.island_stats, self.placements
        self.held: list[tuple[Tile, float]] = []
        for name in self.player.tiles:
            tile = edition.tiles[name]
            value, island = self.held_tile_value(tile)
            self.held.append((tile, value))
            if stats := with_tile(with_held_tiles[island], tile, seat):
                with_held_tiles = replaced(with_held_tiles, island, stats)
                self._later_placements = self._placements_on(with_held_tiles)

    def total(self) -> float:
        player, forecast, specials = self.player, self.forecast, self.table.edition.specials
        return (
            player.vp
            + self.plan.value
            + forecast.gold_value(player.gold)
            + self.beads_value(player.beads)
            + sum([value for _, value in self.held])
            + sum([self._next_factory_value(count) for count in range(self.factories)])
            + forecast.income_value(max([stats.expected_income for stats in self.island_stats]))
            + sum([special_value(specials[card], forecast) for card in player.specials])
        )

    def lead(self) -> float:
        """The seat's estimated lead over its best rival, from public information only."""
        moored = _gondoliers_moored(self.table.moorings, len(self.table.players))
        guesses = [
            player.vp + self.weights.new_character * min(player.character_count, moored[seat])
            for seat, player in enumerate(self.table.players)
        ]
        return max(-_MAX_LEAD, min(_MAX_LEAD, guesses.pop(self.seat) - max(guesses)))

    def plan_with(self, cards: tuple[Character, ...], crew: Crew) -> CharacterPlan:
        return plan_characters(cards, self.island_stats, self.player.beads, crew, self.forecast)

    def beads_value(self, beads: tuple[str, ...]) -> float:
        """The value of beads kept for a later sale. Beads of one colour are worth more, as they sell together."""
        if self.forecast.turns < 2:
            return 0
        value = self.weights.bead * self.forecast.time_left**0.5
        return float(value * (len(beads) ** 0.8 + 0.3 * (len(beads) - len(set(beads)))))

    def held_tile_value(self, tile: Tile) -> tuple[float, int]:
        """Returns the value of one more tile in hand, and the index of the best island for it."""
        by_island = self._later_placements.of(tile)
        best, weights = max(by_island), self.weights
        value = self.points_for(tile) + weights.tile_in_hand * best - weights.placing
        builds_needed = 1 + len(self.held) / self.player.numbers.tiles_per_build
        return max(0, value) * min(1, 0.7 * self.forecast.turns / builds_needed), by_island.index(best)

    def points_for(self, tile: Tile) -> float:
        """The points for building the tile, on whichever island."""
        if tile.kind is Kind.SPECIAL:
            value = self.weights.special_card * (0.35 + 0.65 * self.forecast.time_left)
            return value if any(self.table.special_deck) else 0
        points = building_vp(self.player.numbers, tile.kind)
        if tile.kind is Kind.FACTORY:
            return points + self._next_factory_value(self.factories)
        return points

    def _placements_on(self, island_stats: tuple[IslandStats, ...]) -> PlacementValues:
        return shared_placement_values(self.table.edition, island_stats, self.plan.cards, self._rivals, self.forecast)

    def _next_factory_value(self, built: int) -> float:
        weights, factor = self.weights, self.forecast.income_factor
        wants_beads = 2 if any(map(counts_beads, self.cards)) else 1
        if not built:
            return weights.first_factory * factor * wants_beads
        more_beads = self.table.edition.one_bead_per_factory and built < LARGEST_SALE
        return weights.next_factory * factor * wants_beads if more_beads else 0


@lru_cache(maxsize=256)
def _gondoliers_moored(moorings: tuple[Moorings, ...], seats: int) -> list[int]:
    return [sum([owners.count(seat) for owners in moorings]) for seat in range(seats)]
