"""What a seat's position is worth, in points at the end of the game, and what a tile would add to it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from app.bots.murano.ground import Ground, ground_of, with_tile
from app.bots.murano.outlook import Outlook
from app.bots.murano.postings import Crew, Postings, crew_of, post
from app.bots.murano.privileges import privilege_worth
from app.bots.murano.prospects import counts_beads, counts_streets, prospect
from app.bots.murano.rivals import effect_on
from app.domain.murano.building import building_vp
from app.domain.murano.edition import Character, Kind, Tile
from app.domain.murano.production import LARGEST_SALE
from app.domain.murano.state import Table

_NO_ROOM = -99.0
_WIDEST_LEAD = 25


class Appraisal:
    def __init__(self, table: Table, seat: int, characters: tuple[str, ...], outlook: Outlook) -> None:
        edition = table.edition
        self.table, self.seat, self.outlook, self.weights = table, seat, outlook, outlook.weights
        self.player = table.players[seat]
        self.cards = tuple([edition.characters[card] for card in characters])
        self.grounds = tuple(map(ground_of, edition.islands.values(), table.lands, [seat] * len(table.lands)))
        self.crew = crew_of(table.moorings, seat, self.player)
        self.postings = self.postings_with(self.cards, self.crew)
        self.factories = sum([ground.counts["own_factories"] for ground in self.grounds])
        # For each gondolier of a rival, its island as that rival sees it.
        self._rivals = [
            ground_of(ground.island, ground.land, owner)
            for ground, owners in zip(self.grounds, table.moorings, strict=True)
            for owner in owners
            if outlook.weights.rivalry and owner is not None and owner != seat
        ]
        # The islands as they will be once the tiles in hand stand where they are wanted.
        self.furnished = list(self.grounds)
        self.held: list[tuple[Tile, float]] = []
        for tile in map(edition.tiles.__getitem__, self.player.tiles):
            worth, island = self.holding(tile)
            self.held.append((tile, worth))
            self.furnished[island] = with_tile(self.furnished[island], tile, seat) or self.furnished[island]

    def total(self) -> float:
        player, outlook, specials = self.player, self.outlook, self.table.edition.specials
        return (
            player.vp
            + self.postings.value
            + outlook.purse(player.gold)
            + self.stock(player.beads)
            + sum([worth for _, worth in self.held])
            + sum([self._next_factory(count) for count in range(self.factories)])
            + self._trade(max([ground.promise for ground in self.grounds]))
            + sum([privilege_worth(specials[card], outlook) for card in player.specials])
        )

    @cached_property
    def lead(self) -> float:
        """Over the best rival, as anyone at the table would guess it."""
        moored = [owner for owners in self.table.moorings for owner in owners]
        guesses = [
            player.vp + self.weights.new_character * min(player.character_count, moored.count(seat))
            for seat, player in enumerate(self.table.players)
        ]
        return max(-_WIDEST_LEAD, min(_WIDEST_LEAD, guesses.pop(self.seat) - max(guesses)))

    def postings_with(self, cards: tuple[Character, ...], crew: Crew) -> Postings:
        return post(cards, self.grounds, self.player.beads, crew, self.outlook)

    def stock(self, beads: tuple[str, ...]) -> float:
        """Beads as goods for a later sale. Those of one colour sell together."""
        if self.outlook.turns < 2:
            return 0
        worth = self.weights.bead * self.outlook.time**0.5
        return float(worth * (len(beads) ** 0.8 + 0.3 * (len(beads) - len(set(beads)))))

    def holding(self, tile: Tile) -> tuple[float, int]:
        """What one more tile in hand is worth, and the island that it is meant for."""
        uses = self.uses(tile, self.furnished)
        use, weights = max(uses), self.weights
        worth = self.points_for(tile) + weights.tile_in_hand * use - weights.placing
        builds_needed = 1 + len(self.held) / self.player.numbers.tiles_per_build
        return max(0, worth) * min(1, 0.7 * self.outlook.turns / builds_needed), uses.index(use)

    def points_for(self, tile: Tile) -> float:
        """What building it gives, wherever it stands."""
        if tile.kind is Kind.SPECIAL:
            return self.weights.special_card * (0.35 + 0.65 * self.outlook.time) if any(self.table.special_deck) else 0
        points = building_vp(self.player.numbers, tile.kind)
        if tile.kind is Kind.FACTORY:
            return points + self._next_factory(self.factories)
        return points

    def uses(self, tile: Tile, grounds: Sequence[Ground]) -> list[float]:
        """By island: what the tile would do there for the seat's characters and shops, and against its rivals."""
        best_promise = max([ground.promise for ground in grounds])
        found = []
        for ground, cards in zip(grounds, self.postings.cards, strict=True):
            use, promise = _use(tile, ground, cards, self.outlook)
            found.append(use + self._trade(promise - best_promise) if promise > best_promise else use)
        share = self.weights.rivalry / (len(self.table.players) - 1)
        for theirs in self._rivals:
            found[theirs.island.index] -= share * effect_on(self.table.edition, theirs, tile, self.seat, self.outlook)
        return found

    def _trade(self, income: float) -> float:
        return self.weights.income * self.outlook.span * income

    def _next_factory(self, built: int) -> float:
        weights, time = self.weights, self.outlook.span
        wants_beads = 2 if any(map(counts_beads, self.cards)) else 1
        if not built:
            return weights.first_factory * time * wants_beads
        more_beads = self.table.edition.one_bead_per_factory and built < LARGEST_SALE
        return weights.next_factory * time * wants_beads if more_beads else 0


@lru_cache(maxsize=32768)
def _use(tile: Tile, ground: Ground, cards: tuple[Character, ...], outlook: Outlook) -> tuple[float, float]:
    """What the tile does for these cards, less its use to rival shops; and the income then promised there."""
    weights, use = outlook.weights, 0.0
    if not (ground.street_space if tile.kind is Kind.STREET else ground.plot):
        return _NO_ROOM, 0
    if tile.kind is Kind.STREET:
        cards = tuple(filter(counts_streets, cards))
        use -= weights.customer_for_rival * outlook.span * sum(map(ground.rival_colours.count, tile.colours))
    if cards and (after := with_tile(ground, tile, ground.seat)):
        use += sum([prospect(card, after, outlook) - prospect(card, ground, outlook) for card in cards])
    return use, ground.promise_with(tile)
