"""Hints: the moves that a bot would make, as instructions for the player."""

from collections.abc import Sequence
from functools import reduce

from app.domain.errors import translatable
from app.domain.murano.building import Build, Lay
from app.domain.murano.cards import NO_CARD, Keep
from app.domain.murano.edition import Edition
from app.domain.murano.gondoliers import Moor
from app.domain.murano.income import Pass, TakeIncome, pass_gold
from app.domain.murano.market import Buy
from app.domain.murano.notation import parse
from app.domain.murano.production import Produce, Sell
from app.domain.murano.ring import Sail
from app.domain.murano.state import Table
from app.web.games.murano import names
from app.web.games.presenter import LogLine
from app.web.i18n.translator import Translator

_FIXED_TEXTS = {
    "pass": translatable("Pass."),
    "gold": translatable("Take the gold."),
    "buy shop": translatable("Buy a random shop."),
    "buy palace": translatable("Buy a random palace."),
    "recruit": translatable("Draw characters."),
    f"keep {NO_CARD}": translatable("Keep none of them."),
    "hire": translatable("Hire a gondolier."),
    "dismiss": translatable("Dismiss a gondolier."),
    "produce 0": translatable("Make no beads."),
    "pave": translatable("Draw a street."),
    "end": translatable("End your turn."),
}


def hint_steps(translator: Translator, table: Table, moves: Sequence[str]) -> list[LogLine]:
    """All sailing moves become one step that names the last quay, because the player makes them with one click."""
    steps, legs = [], [leg for leg in map(parse, moves) if isinstance(leg, Sail)]
    if legs:
        arrived = reduce(lambda before, leg: leg.applied(before), legs, table)
        steps.append(_voyage(translator, table, legs[-1].to, fare=table.mover.gold - arrived.mover.gold))
        table = arrived
    for move in moves[len(legs) :]:
        if move == str(Pass()) and pass_gold(table):
            steps.append(LogLine(translator.gettext("Pass, and take {gold} gold.", gold=pass_gold(table))))
        else:
            steps.append(
                LogLine(translator.gettext(_FIXED_TEXTS[move]))
                if move in _FIXED_TEXTS
                else _step(translator, table.edition, move)
            )
    return steps


def _voyage(translator: Translator, table: Table, quay: int, fare: int) -> LogLine:
    name = translator.gettext(names.QUAYS[table.edition.ring[quay]])
    text = translator.gettext("Sail to the marked quay, {quay}.", quay=name)
    return LogLine(
        text + " " + translator.gettext("The fare is {fare} gold.", fare=fare) if fare else text, f"quay-{quay}"
    )


def _step(translator: Translator, edition: Edition, move: str) -> LogLine:
    gettext = translator.gettext
    match parse(move):
        case Buy(ware):
            return LogLine(
                gettext("Buy {building}.", building=names.a_building(translator, edition.tiles[ware])), icon=ware
            )
        case Keep(card):
            name = (edition.characters.get(card) or edition.specials[card]).name
            return LogLine(gettext("Keep the card {card}.", card=translator.name(name)))
        case Moor(island, colour):
            return LogLine(
                gettext("Moor at {island}.", island=edition.islands[island].name), f"mooring-{island}-{colour}"
            )
        case TakeIncome(island):
            return LogLine(gettext("Collect on {island}.", island=edition.islands[island].name), island)
        case Produce(count):
            return LogLine(translator.ngettext("Make {n} bead.", "Make {n} beads.", count), icon="bag")
        case Sell(colour, count):
            sold = translator.ngettext("{n} bead", "{n} beads", count)
            text = gettext("Sell {beads} ({colour}).", beads=sold, colour=gettext(names.COLOURS[colour]))
            return LogLine(text, icon=f"bead-{colour}")
        case Lay(site):
            return LogLine(
                gettext("Lay the street on {island}.", island=names.island_of(edition, site)), f"site-{site}"
            )
        case Build(tile, site):
            building = names.a_building(translator, edition.tiles[tile])
            text = gettext("Build {building} on {island}.", building=building, island=names.island_of(edition, site))
            return LogLine(text, f"site-{site}", tile)
    raise ValueError(f"no hint text for the move {move}")
