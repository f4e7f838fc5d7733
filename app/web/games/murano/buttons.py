"""Buttons beside the prompt, for the moves that are not made by clicking on the board."""

from typing import NamedTuple

from app.domain.murano.building import Pave
from app.domain.murano.cards import NO_CARD, Keep, Recruit, characters_to_draw
from app.domain.murano.edition import Action, Kind
from app.domain.murano.gondoliers import Dismiss, Hire
from app.domain.murano.income import Pass, TakeGold, pass_gold
from app.domain.murano.market import MARKETS, Buy, wares
from app.domain.murano.move import Move
from app.domain.murano.notation import parse
from app.domain.murano.production import Produce, Sell, fewest_beads, legal_productions, legal_sales, sale_gold
from app.domain.murano.state import Phase, Table
from app.domain.murano.turns import End
from app.web.games.murano import names
from app.web.i18n.translator import Translator


class Button(NamedTuple):
    move: str
    label: str
    icon: str = ""
    # What the move gives or, if negative, costs.
    amount: int = 0
    currency: str = "coin"
    # Why the move is illegal. Empty if it is legal.
    refusal: str = ""
    # The move draws a card, tile or bead, so it cannot be undone.
    draws: bool = False
    # The accessible name, for a label that is unclear without its icon.
    name: str = ""
    note: str = ""


def prompt_buttons(translator: Translator, table: Table) -> list[Button]:
    def end() -> Button:
        return Button(str(End()), translator.gettext("End turn"))

    match table.turn.phase:
        case Phase.ACT:
            passing = Button(
                str(Pass()), translator.gettext("Pass"), amount=pass_gold(table), note=translator.gettext("no action")
            )
            return [*_unless_all_refused(_quay_buttons(translator, table)), passing]
        case Phase.BUILD:
            return [*_unless_all_refused(_quay_buttons(translator, table)), end()]
        case Phase.LAY if not table.edition.rulings.drawn_street_must_be_laid:
            return [Button("end", translator.gettext("Put it back, and end the turn"))]
        case Phase.KEEP_CHARACTER:
            return [Button(str(Keep(NO_CARD)), translator.gettext("Keep none"))]
        case Phase.SELL:
            return [*(_sale(translator, table, parse(move)) for move in legal_sales(table)), end()]
        case Phase.END:
            return [end()]
    return []


def _unless_all_refused(buttons: list[Button]) -> list[Button]:
    """If every move is illegal, the prompt gives the reason, so disabled buttons would add nothing."""
    return [] if all(button.refusal for button in buttons) else buttons


def _quay_buttons(translator: Translator, table: Table) -> list[Button]:
    numbers = table.mover.numbers

    def move_button(move: Move, label: str, icon: str, amount: int = 0, draws: bool = False, name: str = "") -> Button:
        refusal = translator.refusal(error) if (error := move.obstacle(table)) else ""
        return Button(str(move), label, icon, amount, "coin", refusal, draws, name)

    match table.action:
        case Action.GOLD:
            return [move_button(TakeGold(), translator.gettext("Take gold"), "quay-gold", numbers.take_gold)]
        case Action.RECRUIT:
            count = characters_to_draw(table)
            label = translator.ngettext("Draw {n} character", "Draw {n} characters", count)
            return [move_button(Recruit(), label, "card-back", draws=True)]
        case Action.CREW:
            return [
                move_button(Hire(), translator.gettext("Hire one"), "gondolier", -numbers.hire_price),
                move_button(Dismiss(), translator.gettext("Dismiss one"), "quay-crew", numbers.dismiss_gold),
            ]
        case Action.BUILD:
            return [move_button(Pave(), translator.gettext("Draw a street"), "street-red-blue", draws=True)]
        case Action.PRODUCTION:
            counts = range(fewest_beads(table) + len(legal_productions(table)))
            # Making no beads is offered only to sell, to gain a special card's VP, or as the only choice.
            pointless = len(counts) > 1 and not (table.mover.beads or Produce(0).vp(table))
            return [
                _production(translator, table, Produce(count))
                for count in counts[max(pointless, fewest_beads(table)) :]
            ]
        case action if action in MARKETS:
            return [
                move_button(buy, label, buy.ware, -buy.price(table), draws, name)
                for buy in map(Buy, wares(table.edition, MARKETS[action]))
                for label, name, draws in [_ware_labels(translator, table, buy)]
            ]
    return []


def _ware_labels(translator: Translator, table: Table, buy: Buy) -> tuple[str, str, bool]:
    """The label, the accessible name, and whether buying draws a random tile."""
    tile = table.edition.tiles.get(buy.ware)
    if tile is None:
        return translator.gettext("At random"), "", True
    name = translator.gettext("Buy: {tile}", tile=names.tile_name(translator, tile))
    if tile.kind is Kind.PALACE:
        return translator.ngettext("{n} crest", "{n} crests", tile.crests), name, False
    if tile.kind is Kind.SHOP:
        return names.capitalised(names.colour_list(translator, tile.colours)), name, False
    return translator.gettext("Buy"), name, False


def _production(translator: Translator, table: Table, move: Produce) -> Button:
    if not move.count:
        return Button(str(move), translator.gettext("None, only sell"), amount=move.vp(table), currency="star")
    label = translator.ngettext("{n} bead", "{n} beads", move.count)
    return Button(str(move), label, "bag", move.vp(table), "star", draws=True)


def _sale(translator: Translator, table: Table, move: Move) -> Button:
    assert isinstance(move, Sell)
    label = translator.gettext("Sell {count}", count=move.count)
    name = f"{label} ({names.colour_list(translator, (move.colour,))})"
    return Button(str(move), label, f"bead-{move.colour}", sale_gold(table.mover.numbers, move.count), name=name)
