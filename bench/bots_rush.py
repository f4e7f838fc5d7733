"""A simple opponent for benchmarks. It buys the shops and paves, to end the game before characters pay off."""

import random
from dataclasses import replace

from app.bots import Situation
from app.bots.murano.planner import Planner
from app.bots.murano.weights import TUNED
from app.domain.murano.building import free_street_spaces, ready_plots
from app.domain.murano.edition import Action, Site
from app.domain.murano.income import income_on
from app.domain.murano.ring import cheapest_voyage
from app.domain.murano.state import Phase, Table


class Rush:
    def choose(self, situation: Situation, rng: random.Random) -> list[str]:
        table: Table = situation.view.table
        match table.turn.phase:
            case Phase.SAIL:
                return _turn(table) or [rng.choice(situation.legal_moves), "pass"]
            case Phase.BUILD:
                return [_next_tile(table) or "end"]
            case Phase.LAY:
                return [f"lay {max(free_street_spaces(table), key=lambda site: _own_shops(table, site)).id}"]
            case _:
                return [situation.legal_moves[-1]]


def _turn(table: Table) -> list[str] | None:
    mover, last_turn = table.mover, table.finisher is not None or table.piles.count(()) > 1
    income, island = max((income_on(table, each) or 0, each.id) for each in table.edition.islands.values())
    # Once the shops are gone, palaces give the most points for their price.
    ware = Action.SHOP if table.piles.shop else Action.PALACE
    may_buy = table.piles.shop or (table.piles.palace and not table.piles.street)
    priorities = [
        (Action.BUILD, _next_tile(table) if len(mover.tiles) >= 2 or last_turn else None, 0),
        (ware, f"buy {ware}" if may_buy and not last_turn else None, mover.numbers.shop_price),
        (Action.BUILD, _next_tile(table) if mover.tiles or not table.piles.shop else None, 0),
        (Action.INCOME, f"income {island}" if income > mover.numbers.take_gold and mover.gold < 4 else None, 0),
        (Action.GOLD, "gold" if mover.gold < 2 else None, 0),
        (Action.BUILD, _next_tile(table), 0),
        (Action.GOLD, "gold", 0),
    ]
    for action, move, price in priorities:
        quays = [quay for quay, offered in enumerate(table.edition.ring) if offered is action]
        voyages = [voyage for quay in quays if (voyage := cheapest_voyage(table, quay))]
        voyage = min(voyages, key=lambda each: each.price)
        if move and voyage.price <= min(1, mover.gold - price):
            return [*(f"sail {origin} {to}" for origin, to in voyage.legs), move]
    return None


def _next_tile(table: Table) -> str | None:
    if table.mover.tiles and (plots := ready_plots(table)):
        return f"build {table.mover.tiles[0]} {max(plots, key=lambda site: _own_shops(table, site)).id}"
    return "pave" if table.piles.street else None


def _own_shops(table: Table, site: Site) -> int:
    return sum(1 for each in table.lands[site.island] if each and each.owner == table.turn.seat)


class PlannedRush(Planner):
    """The tuned planner, which uses characters, with weights that make it hurry to empty the piles."""

    def __init__(self) -> None:
        super().__init__(replace(TUNED, haste=3.0, buying_shop=2.0, paving=0.5))
