"""Buttons for what the player to move can do with a galley or a port. The rules say why a move is refused."""

from collections.abc import Iterator
from typing import NamedTuple

from app.domain.serenissima.battle import Attack, defence, odds_of, targets
from app.domain.serenissima.building import Fortify, Hire, Launch
from app.domain.serenissima.buying import Ask, Load, possible_quotes, price_for
from app.domain.serenissima.conquest import Land
from app.domain.serenissima.move import Move
from app.domain.serenissima.notation import parse
from app.domain.serenissima.rearranging import Dump, Shift, Swap, legal_rearrangements
from app.domain.serenissima.rules import refusal
from app.domain.serenissima.selling import Sell, sale, wants
from app.domain.serenissima.state import GARRISON, SAILOR, Galley, Phase, Port, Post, Table
from app.web.games.serenissima import batches, names
from app.web.i18n.translator import Noun, Translator


class Button(NamedTuple):
    move: str
    label: str
    icon: str = ""
    note: str = ""
    # The ducats gained or, if negative, paid. With quantities, it is the amount for one.
    amount: int = 0
    # Why the move is illegal. Empty if it is legal.
    refusal: str = ""
    # The move is the phase's main action. Moving sailors and cargo about is not.
    primary: bool = True
    # An attack's chances in percent: to wipe out the other side and survive, and to lose the galley.
    odds: tuple[int, int] | None = None
    # For an order that takes a quantity: what playing the move once, twice and so on is called.
    quantities: tuple[str, ...] = ()


def for_galley(translator: Translator, table: Table, galley: Galley) -> Iterator[Button]:
    port, phase = table.port_at(galley.zone), table.turn.phase
    if phase is Phase.ATTACK:
        yield from (_attack(translator, table, galley, target) for target in targets(table, galley))
    elif port and phase is Phase.BUY:
        yield from _buying_buttons(translator, table, galley, port)
    elif port and phase is Phase.CONQUER:
        yield _landing(translator, table, galley, port)
    elif port and phase is Phase.SELL:
        yield from (_sale(translator, table, galley, port, good) for good in dict.fromkeys(galley.cargo))


def for_port(translator: Translator, table: Table, port: Port) -> Iterator[Button]:
    if table.turn.phase is not Phase.BUY:
        return
    gettext, numbers = translator.gettext, table.edition.numbers
    note = "" if port.warehouse else gettext("needs goods in the warehouse")
    hire = _button(translator, table, Hire(port.id), gettext("Hire sailors"), SAILOR, note, -numbers.sailor_price)
    yield _with_quantities(translator, table, hire, Noun("Hire {n} sailor", "Hire {n} sailors"))
    posts: list[Post] = [GARRISON, *(galley.id for galley in table.fleet(table.mover) if galley.zone == port.id)]
    manned = [post for post in posts if refusal(table, table.mover, str(Launch(port.id, post))) is None]
    for post in posts[:1] if GARRISON in manned or not manned else manned:
        note = (
            gettext("needs {goods}", goods=names.goods(translator, table.edition.galley_materials))
            if post == GARRISON
            else gettext("with a sailor of galley {number}", number=post)
        )
        yield _button(
            translator, table, Launch(port.id, post), gettext("Build a galley"), "galley", note, -numbers.galley_price
        )
    if not port.fort:
        note = gettext("needs {goods}", goods=names.goods(translator, table.edition.fort_materials))
        yield _button(translator, table, Fortify(port.id), gettext("Build a fort"), "fort", note, -numbers.fort_price)


def rearrangements(translator: Translator, table: Table, galley: Galley) -> Iterator[Button]:
    """Buttons that move sailors and goods to other galleys in the zone, or throw goods overboard."""
    if table.turn.phase is not Phase.BUY:
        return
    for move in map(parse, legal_rearrangements(table, galley.owner)):
        match move:
            case Shift(thing, galley.id, int(other)):
                label = translator.gettext(
                    "Give {thing} to galley {number}", thing=names.item(translator, thing), number=other
                )
            case Swap(galley.id, thing, other, theirs) | Swap(other, theirs, galley.id, thing):
                given, taken = names.item(translator, thing), names.item(translator, theirs)
                label = translator.gettext(
                    "Swap {thing} for {other} of galley {number}", thing=given, other=taken, number=other
                )
            case Dump(galley.id, thing):
                label = translator.gettext("Throw {good} overboard", good=names.item(translator, thing))
            case _:
                continue
        yield Button(str(move), label, thing, primary=False)


def _button(
    translator: Translator, table: Table, move: Move, label: str, icon: str, note: str = "", amount: int = 0
) -> Button:
    refused = refusal(table, table.mover, str(move))
    return Button(str(move), label, icon, note, amount, translator.refusal(refused) if refused else "")


def _with_quantities(translator: Translator, table: Table, button: Button, forms: Noun, **values: object) -> Button:
    counts = range(1, batches.most_repeats(table, parse(button.move)) + 1)
    return button._replace(quantities=tuple(translator.ngettext(*forms, count, **values) for count in counts))


def _buying_buttons(translator: Translator, table: Table, galley: Galley, port: Port) -> Iterator[Button]:
    gettext, good = translator.gettext, names.item(translator, port.good)
    if (price := price_for(table, galley.owner, port)) is None:
        prices = possible_quotes(table, port)
        note = gettext("{lowest} to {highest}; no undo", lowest=prices[0], highest=prices[-1])
        yield _button(translator, table, Ask(port.id), gettext("Ask the price of {good}", good=good), port.good, note)
    else:
        load = _button(translator, table, Load(galley.id), gettext("Load {good}", good=good), port.good, amount=-price)
        yield _with_quantities(translator, table, load, Noun("Load {n} {good}", "Load {n} {good}"), good=good)
    if port.owner == galley.owner:
        aboard = _button(translator, table, Shift(SAILOR, GARRISON, galley.id), gettext("Sailors aboard"), SAILOR)
        yield _with_quantities(translator, table, aboard, Noun("Take {n} sailor aboard", "Take {n} sailors aboard"))
        yield _ashore(translator, table, Shift(SAILOR, galley.id, GARRISON))


def _ashore(translator: Translator, table: Table, move: Move) -> Button:
    button = _button(translator, table, move, translator.gettext("Sailors ashore"), "port")._replace(primary=False)
    return _with_quantities(translator, table, button, Noun("Put {n} sailor ashore", "Put {n} sailors ashore"))


def _attack(translator: Translator, table: Table, galley: Galley, target: Post) -> Button:
    gettext, odds = translator.gettext, odds_of(table, galley, target)
    rival, defenders, fort = defence(table, galley.zone, target)
    crew = names.sailors(translator, defenders)
    if target != GARRISON:
        label = gettext("Attack galley {number} ({sailors})", number=target, sailors=crew)
    else:
        label = (
            gettext("Attack the fort ({sailors})", sailors=crew)
            if fort
            else gettext("Attack the garrison ({sailors})", sailors=crew)
        )
    note = gettext(
        "They lose {theirs}, you {ours}; no undo",
        theirs=_loss_range(odds.defender_losses),
        ours=_loss_range(odds.attacker_losses),
    )
    chances = (round(100 * odds.win), round(100 * (odds.lose + odds.both)))
    return Button(str(Attack(galley.id, target)), label, f"seat-{rival}", note, odds=chances)


def _loss_range(losses: tuple[tuple[int, float], ...]) -> str:
    (fewest, _), (most, _) = min(losses), max(losses)
    return str(most) if fewest == most else f"{fewest}–{most}"


def _landing(translator: Translator, table: Table, galley: Galley, port: Port) -> Button:
    if port.owner == galley.owner:
        return _ashore(translator, table, Land(galley.id))
    name = names.zone(translator, port.id)
    label, note = translator.gettext("Take {port}", port=name), translator.gettext("with how many sailors?")
    button = _button(translator, table, Land(galley.id), label, "phase-conquer")
    forms = Noun("Take {port} with {n} sailor", "Take {port} with {n} sailors")
    return _with_quantities(
        translator, table, button if button.refusal else button._replace(note=note), forms, port=name
    )


def for_whole_fleet(translator: Translator, table: Table) -> Button | None:
    """One order for all the phase's conquests or sales, if there are several."""
    if table.turn.phase is Phase.CONQUER:
        batch, forms = batches.all_conquests(table), Noun("Take {n} port", "Take {n} ports")
        note = translator.gettext("one sailor each")
    elif table.turn.phase is Phase.SELL:
        batch, forms, note = batches.all_sales(table), Noun("Sell {n} good", "Sell {n} goods"), ""
    else:
        return None
    count = len(batch.moves)
    return Button(str(batch), translator.ngettext(*forms, count), note=note, amount=batch.amount) if count > 1 else None


def _sale(translator: Translator, table: Table, galley: Galley, port: Port, good: str) -> Button:
    move, label = Sell(galley.id, good), translator.gettext("Sell {good}", good=names.item(translator, good))
    if not wants(port, good):
        return _button(translator, table, move, label, good)
    _, price, bonus = sale(table, galley.owner, port, good)
    note = translator.gettext("with {bonus} for a new market", bonus=bonus) if bonus else ""
    return _button(
        translator,
        table,
        move,
        label,
        good,
        note if price else translator.gettext("your own port pays nothing"),
        price + bonus,
    )
