"""What games of one bot against itself say about Serenissima: wins by capital, and how trade and war pay.

python -m bench.bots_serenissima --games 100

A fight is all of one seat's attacks in one zone in one round. It is won if the attacker takes the port in that round,
or else if more of the defender's galleys go than of its own. `Merchant` is for `bench.bots ladder`.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.bots import Situation
from app.bots.serenissima.planner import Planner
from app.bots.serenissima.weights import NORMAL
from app.commands.simulate import core_count
from app.domain.chance import ReplayedChance
from app.domain.game import Event
from app.domain.record import Record, replay
from app.domain.serenissima import Serenissima, events
from app.domain.serenissima.editions import EDITIONS, VARIANTS, edition_for
from app.domain.serenissima.state import Phase
from app.services.bots.simulation import SimulatedGame, format_win_share
from bench.bots import SEED, outcomes


class Merchant:
    """Plays like `normal` but never attacks. It still defends itself, and lands in ports without a garrison."""

    def choose(self, situation: Situation, rng: random.Random) -> str | Sequence[str]:
        if situation.view.table.turn.phase is Phase.ATTACK and "end" in situation.legal_moves:
            return "end"
        return Planner(replace(NORMAL, daring=0, hunting=0)).choose(situation, rng)


def events_of(record: Record) -> Iterator[tuple[int, int, Event]]:
    """Yields each event of the game as (round, mover, event)."""
    for match, (seat, move, drew) in zip(replay(record), record.moves, strict=False):
        for event in match.play(seat, move, ReplayedChance(drew))[1].events:
            yield match.state.table.turn.round, seat, event


def count(outcome: SimulatedGame, totals: Counter[str]) -> None:
    takings, captures = Counter[int](), Counter[int]()
    # Each fight's balance, keyed by round, attacker and zone. It is above 0 if the attacker won.
    fights, attacker = defaultdict[tuple[int, int, str], int](int), 0
    for number, seat, event in events_of(outcome.record):
        match event:
            case events.Loaded():
                totals.update(bought=1, paid=event.price)
            case events.Sold():
                totals.update(sold=1, earned=event.price + event.bonus)
                takings[seat] += event.price + event.bonus
            case events.Fought(battle):
                attacker = seat
                fights[number, seat, battle.zone] += 0
            case events.Sank(loser, _, zone) | events.TookPrize(_, zone, loser):
                fights[number, attacker, zone] += -1 if loser == attacker else 1
                captures[seat] += isinstance(event, events.TookPrize)
            case events.Conquered(_, port, int()):
                captures[seat] += 1
                if (number, seat, port) in fights:
                    fights[number, seat, port] += 100
    totals.update(fights=len(fights), won=sum(x > 0 for x in fights.values()), lost=sum(x < 0 for x in fights.values()))
    winner = outcome.position.winners[0]
    for name, amounts in (("trader_wins", takings), ("raider_wins", captures)):
        totals[name] += all(amounts[winner] > amount for seat, amount in amounts.items() if seat != winner)
    totals["points"] += sum(outcome.position.scores)


def study(capitals: Sequence[str], args: argparse.Namespace) -> dict[str, object]:
    args.options, games = json.dumps({"capitals": capitals}), args.games
    totals, wins = Counter[str](), [0.0] * len(capitals)
    for outcome in outcomes(",".join([args.level] * len(capitals)), args):
        count(outcome, totals)
        for seat in outcome.position.winners:
            wins[seat] += 1 / len(outcome.position.winners)
    return {
        "wins": {capital: format_win_share(won, games) for capital, won in zip(capitals, wins, strict=True)},
        "points_a_player": round(totals["points"] / games / len(capitals), 1),
        "share_of_goods_sold": round(totals["sold"] / totals["bought"], 2),
        "earned_for_each_ducat_paid": round(totals["earned"] / totals["paid"], 2),
        "fights_a_game": round(totals["fights"] / games, 1),
        "share_of_fights_won": round(totals["won"] / max(1, totals["fights"]), 2),
        "share_of_fights_lost": round(totals["lost"] / max(1, totals["fights"]), 2),
        "winner_sold_for_most": round(totals["trader_wins"] / games, 2),
        "winner_took_most_ports_and_prizes": round(totals["raider_wins"] / games, 2),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100, help="for each set of capitals")
    parser.add_argument("--level", default="normal")
    parser.add_argument("--variant")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=core_count())
    parser.set_defaults(game=Serenissima.id)
    arguments = parser.parse_args()
    sets = [each for seats in Serenissima.seat_counts for each in edition_for(EDITIONS[0], VARIANTS[0], seats).capitals]
    print(json.dumps({" ".join(capitals): study(capitals, arguments) for capitals in sets}))
