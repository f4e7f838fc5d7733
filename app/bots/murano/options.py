"""Everything worth doing next, in any phase of a turn, each with what it gains."""

from app.bots.murano.appraisal import Appraisal
from app.bots.murano.choice import Choice
from app.bots.murano.deals import deals_by_action
from app.bots.murano.glass import sale_choices
from app.bots.murano.outlook import outlook_for, turns_left
from app.bots.murano.privileges import privilege_worth
from app.bots.murano.weights import Weights
from app.bots.murano.works import laying_choices, next_tile_choices
from app.domain.murano.cards import character_price
from app.domain.murano.income import pass_gold
from app.domain.murano.ring import open_water
from app.domain.murano.state import Phase
from app.domain.murano.view import View
from app.domain.murano.voyages import cheapest_voyage


def choices(view: View, weights: Weights) -> list[Choice]:
    table, turn = view.table, view.table.turn
    if turn.phase is Phase.END:
        return [Choice(0, ("end",))]
    outlook = outlook_for(table, turn.seat, turns_left(table, weights), weights)
    mine = Appraisal(table, turn.seat, view.characters, outlook)
    match turn.phase:
        case Phase.SAIL | Phase.ACT:
            return [*_voyages(mine), _passing(mine)]
        case Phase.BUILD:
            return next_tile_choices(mine)
        case Phase.LAY:
            assert turn.street is not None
            return laying_choices(mine, table.edition.tiles[turn.street])
        case Phase.SELL:
            return sale_choices(mine)
        case Phase.KEEP_CHARACTER:
            return _characters(mine, view.on_offer)
        case _:
            return _specials(mine, view.on_offer)


def _voyages(mine: Appraisal) -> list[Choice]:
    table, gold, purse = mine.table, mine.player.gold, mine.outlook.purse
    deals, before, found = deals_by_action(mine), purse(gold), []
    for quay, action in enumerate(table.edition.ring):
        voyage = cheapest_voyage(table, quay) if deals[action] else None
        if voyage is None or voyage.price > gold:
            continue
        left, sailings = gold - voyage.price, [f"sail {origin} {to}" for origin, to in voyage.legs]
        for move, gain, change in deals[action]:
            if left + change >= 0:
                found.append(Choice(gain + purse(left + change) - before, (*sailings, move)))
    return found


def _passing(mine: Appraisal) -> Choice:
    table, gold, purse = mine.table, mine.player.gold, mine.outlook.purse
    if table.turn.sailed:
        return Choice(purse(gold + pass_gold(table)) - purse(gold), ("pass",))
    sailing = next(f"sail {ship} {to}" for ship in table.ships for to in open_water(table, ship))
    return Choice(purse(gold + mine.player.numbers.pass_gold) - purse(gold), (sailing, "pass"))


def _characters(mine: Appraisal, on_offer: tuple[str, ...]) -> list[Choice]:
    gold, purse, cards = mine.player.gold, mine.outlook.purse, mine.table.edition.characters
    without = mine.postings.value + purse(gold) - purse(gold - character_price(mine.player))
    keeps = [
        Choice(mine.postings_with((*mine.cards, cards[card]), mine.crew).value - without, (f"keep {card}",))
        for card in on_offer
    ]
    return [*keeps, Choice(mine.weights.choosiness * mine.outlook.span, ("keep none",))]


def _specials(mine: Appraisal, on_offer: tuple[str, ...]) -> list[Choice]:
    gold, outlook = mine.player.gold, mine.outlook
    return [
        Choice(
            card.vp + outlook.purse(gold + card.gold) - outlook.purse(gold) + privilege_worth(card, outlook),
            (f"keep {card.id}",),
        )
        for card in map(mine.table.edition.specials.__getitem__, on_offer)
    ]
