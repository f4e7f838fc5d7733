"""Lists the candidate moves in any phase of a turn, each with its gain in points."""

from functools import lru_cache

from app.bots.murano.building import building_actions, laying_candidates, next_tile_candidates
from app.bots.murano.character_plan import NO_MOORING_LEFT
from app.bots.murano.evaluation import ActionValue, Evaluation, ScoredMoves
from app.bots.murano.forecast import forecast_for, turns_left
from app.bots.murano.game_end import ending_gain, ends_the_game
from app.bots.murano.placement import tile_counts
from app.bots.murano.production import production_actions, sale_candidates
from app.bots.murano.special_values import special_value
from app.bots.murano.weights import Weights
from app.domain.murano.cards import character_price
from app.domain.murano.edition import SEAT_COLOURS, Action, Kind
from app.domain.murano.income import pass_gold
from app.domain.murano.market import MARKETS, hand_is_full, tile_price
from app.domain.murano.ring import cheapest_voyages, open_water
from app.domain.murano.state import Phase, replaced, without
from app.domain.murano.view import View


def list_candidates(view: View, weights: Weights, minds_rivals: bool = True) -> list[ScoredMoves]:
    table, turn = view.table, view.table.turn
    if turn.phase is Phase.END:
        return [ScoredMoves(0, ("end",))]
    forecast = forecast_for(table, turn.seat, turns_left(table, weights), weights)
    evaluation = Evaluation(table, turn.seat, view.characters, forecast, minds_rivals)
    match turn.phase:
        case Phase.SAIL | Phase.ACT:
            return [*_voyages(evaluation), _passing(evaluation)]
        case Phase.BUILD:
            return next_tile_candidates(evaluation)
        case Phase.LAY:
            assert turn.street is not None
            return laying_candidates(evaluation, table.edition.tiles[turn.street])
        case Phase.SELL:
            return sale_candidates(evaluation)
        case Phase.KEEP_CHARACTER:
            return _characters(evaluation, view.on_offer)
        case _:
            return _specials(evaluation, view.on_offer)


def _voyages(evaluation: Evaluation) -> list[ScoredMoves]:
    table, gold, gold_value = evaluation.table, evaluation.player.gold, evaluation.forecast.gold_value
    actions, before, found = _actions_by_quay(evaluation), gold_value(gold), []
    for action, voyage in zip(table.edition.ring, cheapest_voyages(table), strict=True):
        if voyage is None or voyage.price > gold or not actions[action]:
            continue
        left, sailings = gold - voyage.price, _sailings(voyage.legs)
        for move, gain, change in actions[action]:
            if left + change >= 0:
                found.append(ScoredMoves(gain + gold_value(left + change) - before, (*sailings, move)))
    return found


@lru_cache(maxsize=256)
def _sailings(legs: tuple[tuple[int, int], ...]) -> tuple[str, ...]:
    return tuple([f"sail {origin} {to}" for origin, to in legs])


def _passing(evaluation: Evaluation) -> ScoredMoves:
    table, gold, gold_value = evaluation.table, evaluation.player.gold, evaluation.forecast.gold_value
    if table.turn.sailed:
        return ScoredMoves(gold_value(gold + pass_gold(table)) - gold_value(gold), ("pass",))
    sailing = next(f"sail {ship} {to}" for ship in table.ships for to in open_water(table, ship))
    return ScoredMoves(gold_value(gold + evaluation.player.numbers.pass_gold) - gold_value(gold), (sailing, "pass"))


def _characters(evaluation: Evaluation, on_offer: tuple[str, ...]) -> list[ScoredMoves]:
    gold, gold_value = evaluation.player.gold, evaluation.forecast.gold_value
    baseline = evaluation.plan.value + gold_value(gold) - gold_value(gold - character_price(evaluation.player))
    keeps = []
    for card in on_offer if character_price(evaluation.player) <= gold else ():
        plan = evaluation.plan_with((*evaluation.cards, evaluation.table.edition.characters[card]), evaluation.crew)
        keeps.append(ScoredMoves(plan.value - baseline, (f"keep {card}",)))
    return [*keeps, ScoredMoves(evaluation.weights.choosiness * evaluation.forecast.income_factor, ("keep none",))]


def _specials(evaluation: Evaluation, on_offer: tuple[str, ...]) -> list[ScoredMoves]:
    gold, forecast = evaluation.player.gold, evaluation.forecast
    return [
        ScoredMoves(
            card.vp + forecast.gold_value(gold + card.gold) - forecast.gold_value(gold) + special_value(card, forecast),
            (f"keep {card.id}",),
        )
        for card in map(evaluation.table.edition.specials.__getitem__, on_offer)
    ]


def _actions_by_quay(evaluation: Evaluation) -> dict[Action, list[ActionValue]]:
    """For each kind of quay, the actions worth considering there."""
    return {
        Action.GOLD: [ActionValue("gold", 0, evaluation.player.numbers.take_gold)],
        **{action: _purchases(evaluation, kind) for action, kind in MARKETS.items()},
        Action.RECRUIT: _recruits(evaluation),
        Action.GONDOLIER: _moorings(evaluation),
        Action.CREW: _crew_changes(evaluation),
        Action.INCOME: _incomes(evaluation),
        Action.PRODUCTION: production_actions(evaluation),
        Action.BUILD: building_actions(evaluation),
    }


def _purchases(evaluation: Evaluation, kind: Kind) -> list[ActionValue]:
    table, numbers = evaluation.table, evaluation.player.numbers
    pile, price = table.piles.of(kind), tile_price(numbers, kind, chosen=False)
    # A tile bought in the last round would never be built.
    if not pile or price > evaluation.player.gold or not evaluation.forecast.turns or hand_is_full(table):
        return []
    extra, counts = ending_gain(evaluation, kind), tile_counts(pile)
    if ends_the_game(table, f"buy {kind}"):
        return [ActionValue(f"buy {kind}", extra, -price)]
    extra += getattr(evaluation.weights, f"buying_{kind}") * evaluation.forecast.time_left
    values = {tile: evaluation.held_tile_value(table.edition.tiles[tile])[0] for tile in counts}
    expected = sum([values[tile] * count for tile, count in counts.items()]) / len(pile)
    actions = [ActionValue(f"buy {kind}", expected + extra, -price)]
    if len(counts) > 1:
        best = max(values, key=values.__getitem__)
        actions.append(ActionValue(f"buy {best}", values[best] + extra, -tile_price(numbers, kind, chosen=True)))
    return actions


def _recruits(evaluation: Evaluation) -> list[ActionValue]:
    if not any(evaluation.table.character_deck):
        return []
    gain = evaluation.plan.next_character_gain + evaluation.weights.recruiting * evaluation.forecast.time_left
    return [ActionValue("recruit", gain, -character_price(evaluation.player))]


def _moorings(evaluation: Evaluation) -> list[ActionValue]:
    crew, seat, plan, actions = evaluation.crew, evaluation.seat, evaluation.plan, []
    if not crew.in_hand:
        return []
    early = evaluation.weights.mooring_early * evaluation.forecast.income_factor
    # Near the end the character plan may hold no more moorings, so every island is tried.
    islands = dict.fromkeys(plan.unmoored) if evaluation.forecast.turns > 3 else range(len(evaluation.island_stats))
    for island in islands:
        owners = evaluation.table.moorings[island]
        price = next(price for price in crew.mooring_prices[island] if price is not None)
        if price == NO_MOORING_LEFT or price > evaluation.player.gold:
            continue
        # If the seat's own colour is taken, use the last free one, which a rival is least likely to play.
        colour = seat if owners[seat] is None else max(i for i, each in enumerate(owners) if each is None)
        prices = replaced(crew.mooring_prices, island, (None, *without(crew.mooring_prices[island], price)))
        after = evaluation.plan_with(evaluation.cards, crew._replace(mooring_prices=prices, in_hand=crew.in_hand - 1))
        move = f"moor {evaluation.island_stats[island].island.id} {SEAT_COLOURS[colour]}"
        actions.append(ActionValue(move, after.value - plan.value + early, -price))
    return actions


def _crew_changes(evaluation: Evaluation) -> list[ActionValue]:
    crew, numbers = evaluation.crew, evaluation.player.numbers

    def change(move: str, by: int, gold: int) -> ActionValue:
        new_crew = crew._replace(in_hand=crew.in_hand + by, reserve=crew.reserve - by)
        before, after = evaluation.plan, evaluation.plan_with(evaluation.cards, new_crew)
        # A gondolier in hand also makes room for the next character.
        gain = after.value - before.value + (after.next_character_gain - before.next_character_gain) * 0.7
        return ActionValue(move, gain, gold)

    spare = crew.in_hand - len(evaluation.plan.unmoored)
    actions = [change("hire", 1, -numbers.hire_price)] if crew.reserve and spare <= 0 else []
    # Dismiss only near the end. A gondolier dismissed earlier would have to be hired again.
    if spare > 0 and evaluation.forecast.turns < 3 * spare:
        actions.append(change("dismiss", -1, numbers.dismiss_gold))
    return actions


def _incomes(evaluation: Evaluation) -> list[ActionValue]:
    with_shops = [stats for stats in evaluation.island_stats if stats.counts["own_shops"]]
    if not with_shops:
        return []
    best = max(with_shops, key=lambda stats: stats.income)
    return [ActionValue(f"income {best.island.id}", 0, best.income + evaluation.player.numbers.income_bonus)]
