"""What each kind of quay has to offer the seat that is to move."""

from collections import Counter

from app.bots.murano.appraisal import Appraisal
from app.bots.murano.choice import Deal
from app.bots.murano.ending import ending_gain, ends_the_game
from app.bots.murano.glass import production_deals
from app.bots.murano.postings import FULL
from app.bots.murano.works import building_deals
from app.domain.murano.cards import character_price
from app.domain.murano.edition import SEAT_COLOURS, Action, Kind
from app.domain.murano.market import MARKETS, tile_price
from app.domain.murano.state import replaced, without


def deals_by_action(mine: Appraisal) -> dict[Action, list[Deal]]:
    return {
        Action.GOLD: [Deal("gold", 0, mine.player.numbers.take_gold)],
        **{action: _purchases(mine, kind) for action, kind in MARKETS.items()},
        Action.RECRUIT: _recruits(mine),
        Action.GONDOLIER: _moorings(mine),
        Action.CREW: _crew_changes(mine),
        Action.INCOME: _incomes(mine),
        Action.PRODUCTION: production_deals(mine),
        Action.BUILD: building_deals(mine),
    }


def _purchases(mine: Appraisal, kind: Kind) -> list[Deal]:
    table, numbers = mine.table, mine.player.numbers
    pile, price = table.piles.of(kind), tile_price(numbers, kind, chosen=False)
    # In the last round a tile would never be built.
    if not pile or price > mine.player.gold or not mine.outlook.turns:
        return []
    extra, counts = ending_gain(mine, kind), Counter(pile)
    if ends_the_game(table, f"buy {kind}"):
        return [Deal(f"buy {kind}", extra, -price)]
    extra += getattr(mine.weights, f"buying_{kind}") * mine.outlook.time
    worths = {tile: mine.holding(table.edition.tiles[tile])[0] for tile in counts}
    expected = sum([worths[tile] * count for tile, count in counts.items()]) / len(pile)
    deals = [Deal(f"buy {kind}", expected + extra, -price)]
    if len(counts) > 1:
        best = max(worths, key=worths.__getitem__)
        deals.append(Deal(f"buy {best}", worths[best] + extra, -tile_price(numbers, kind, chosen=True)))
    return deals


def _recruits(mine: Appraisal) -> list[Deal]:
    if not any(mine.table.character_deck):
        return []
    gain = mine.postings.vacancy + mine.weights.recruiting * mine.outlook.time
    return [Deal("recruit", gain, -character_price(mine.player))]


def _moorings(mine: Appraisal) -> list[Deal]:
    crew, deals = mine.crew, []
    if not crew.in_hand:
        return []
    early = mine.weights.mooring_early * mine.outlook.span
    # On the last turn no mooring is planned any more, so every island is tried.
    islands = dict.fromkeys(mine.postings.unmoored) if mine.outlook.turns > 3 else range(len(mine.grounds))
    for island in islands:
        owners = mine.table.moorings[island]
        price = next(price for price in crew.berths[island] if price is not None)
        if price == FULL or price > mine.player.gold:
            continue
        # Of the other colours, one that no seat plays is the neighbourly choice.
        colour = mine.seat if owners[mine.seat] is None else max(i for i, each in enumerate(owners) if each is None)
        berths = replaced(crew.berths, island, (None, *without(crew.berths[island], price)))
        after = mine.postings_with(mine.cards, crew._replace(berths=berths, in_hand=crew.in_hand - 1))
        move = f"moor {mine.grounds[island].island.id} {SEAT_COLOURS[colour]}"
        deals.append(Deal(move, after.value - mine.postings.value + early, -price))
    return deals


def _crew_changes(mine: Appraisal) -> list[Deal]:
    crew, numbers = mine.crew, mine.player.numbers

    def change(move: str, by: int, gold: int) -> Deal:
        after = mine.postings_with(mine.cards, crew._replace(in_hand=crew.in_hand + by, reserve=crew.reserve - by))
        # A gondolier in hand also makes room for the next character.
        return Deal(move, after.value - mine.postings.value + (after.vacancy - mine.postings.vacancy) * 0.7, gold)

    spare = crew.in_hand - len(mine.postings.unmoored)
    deals = [change("hire", 1, -numbers.hire_price)] if crew.reserve and spare <= 0 else []
    # Sooner, it would have to be hired again.
    if spare > 0 and mine.outlook.turns < 3 * spare:
        deals.append(change("dismiss", -1, numbers.dismiss_gold))
    return deals


def _incomes(mine: Appraisal) -> list[Deal]:
    with_shops = [ground for ground in mine.grounds if ground.counts["own_shops"]]
    if not with_shops:
        return []
    best = max(with_shops, key=lambda ground: ground.income)
    return [Deal(f"income {best.island.id}", 0, best.income + mine.player.numbers.income_bonus)]
