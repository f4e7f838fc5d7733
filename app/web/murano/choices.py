"""The choices that have no place on the board, as buttons beside the prompt."""

from typing import NamedTuple

from app.domain.murano.building import Pave
from app.domain.murano.cards import NO_CARD, Keep, Recruit, characters_to_draw
from app.domain.murano.edition import Action, Kind
from app.domain.murano.gondoliers import Dismiss, Hire
from app.domain.murano.income import Pass, TakeGold, pass_gold
from app.domain.murano.market import MARKETS, Buy, wares
from app.domain.murano.move import Move
from app.domain.murano.notation import parse
from app.domain.murano.production import Produce, Sell, legal_productions, legal_sales, sale_gold
from app.domain.murano.state import Phase, Table
from app.domain.murano.turns import End
from app.web.murano import names
from app.web.voice import Voice


class Choice(NamedTuple):
    move: str
    label: str
    icon: str = ""
    # What it gives or, if negative, costs.
    amount: int = 0
    currency: str = "coin"
    # Why it cannot be chosen.
    why: str = ""
    draws: bool = False
    # For a screen reader, where the label leans on the icon.
    name: str = ""
    note: str = ""


def choices(voice: Voice, table: Table) -> list[Choice]:
    def end() -> Choice:
        return Choice(str(End()), voice.gettext("End turn"))

    match table.turn.phase:
        case Phase.ACT:
            passing = Choice(
                str(Pass()), voice.gettext("Pass"), amount=pass_gold(table), note=voice.gettext("no action")
            )
            return [*_unless_all_refused(_at_quay(voice, table)), passing]
        case Phase.BUILD:
            return [*_unless_all_refused(_at_quay(voice, table)), end()]
        case Phase.KEEP_CHARACTER:
            return [Choice(str(Keep(NO_CARD)), voice.gettext("Keep none"))]
        case Phase.SELL:
            return [*(_sale(voice, table, parse(move)) for move in legal_sales(table)), end()]
        case Phase.END:
            return [end()]
    return []


def _unless_all_refused(offered: list[Choice]) -> list[Choice]:
    """Then the prompt gives the reason, and dead buttons would add nothing."""
    return [] if all(choice.why for choice in offered) else offered


def _at_quay(voice: Voice, table: Table) -> list[Choice]:
    numbers = table.mover.numbers

    def offer(move: Move, label: str, icon: str, amount: int = 0, draws: bool = False, name: str = "") -> Choice:
        why = voice.refusal(refusal) if (refusal := move.obstacle(table)) else ""
        return Choice(str(move), label, icon, amount, "coin", why, draws, name)

    match table.action:
        case Action.GOLD:
            return [offer(TakeGold(), voice.gettext("Take gold"), "quay-gold", numbers.take_gold)]
        case Action.RECRUIT:
            count = characters_to_draw(table)
            label = voice.ngettext("Draw {n} character", "Draw {n} characters", count)
            return [offer(Recruit(), label, "card-back", draws=True)]
        case Action.CREW:
            return [
                offer(Hire(), voice.gettext("Hire one"), "gondolier", -numbers.hire_price),
                offer(Dismiss(), voice.gettext("Dismiss one"), "quay-crew", numbers.dismiss_gold),
            ]
        case Action.BUILD:
            return [offer(Pave(), voice.gettext("Draw a street"), "street-red-blue", draws=True)]
        case Action.PRODUCTION:
            counts = range(len(legal_productions(table)))
            # Making none is only for selling, or for a special card's VP, or where nothing else is possible.
            pointless = len(counts) > 1 and not (table.mover.beads or Produce(0).vp(table))
            return [_production(voice, table, Produce(count)) for count in counts[pointless:]]
        case action if action in MARKETS:
            return [
                offer(buy, label, buy.ware, -buy.price(table), draws, name)
                for buy in map(Buy, wares(table.edition, MARKETS[action]))
                for label, name, draws in [_ware(voice, table, buy)]
            ]
    return []


def _ware(voice: Voice, table: Table, buy: Buy) -> tuple[str, str, bool]:
    tile = table.edition.tiles.get(buy.ware)
    if tile is None:
        return voice.gettext("At random"), "", True
    name = voice.gettext("Buy: {tile}", tile=names.tile_name(voice, tile))
    if tile.kind is Kind.PALACE:
        return voice.ngettext("{n} crest", "{n} crests", tile.crests), name, False
    if tile.kind is Kind.SHOP:
        return names.capitalised(names.colour_list(voice, tile.colours)), name, False
    return voice.gettext("Buy"), name, False


def _production(voice: Voice, table: Table, move: Produce) -> Choice:
    if not move.count:
        return Choice(str(move), voice.gettext("None, only sell"), amount=move.vp(table), currency="star")
    label = voice.ngettext("{n} bead", "{n} beads", move.count)
    return Choice(str(move), label, "bag", move.vp(table), "star", draws=True)


def _sale(voice: Voice, table: Table, move: Move) -> Choice:
    assert isinstance(move, Sell)
    label = voice.gettext("Sell {count}", count=move.count)
    name = f"{label} ({names.colour_list(voice, (move.colour,))})"
    return Choice(str(move), label, f"bead-{move.colour}", sale_gold(table.mover.numbers, move.count), name=name)
