"""Hints: the moves that a bot would make, as instructions for the player."""

from collections.abc import Sequence

from app.domain.serenissima.battle import Attack, Prize, Sink
from app.domain.serenissima.bidding import Bid, Place
from app.domain.serenissima.building import Fortify, Hire, Launch
from app.domain.serenissima.buying import Ask, Load, Quote
from app.domain.serenissima.conquest import Land
from app.domain.serenissima.move import Move
from app.domain.serenissima.notation import parse
from app.domain.serenissima.rearranging import Dump, Shift, Swap
from app.domain.serenissima.sailing import Allow, Refuse, Sail
from app.domain.serenissima.selling import Sell
from app.web.games.presenter import LogLine, condense, countable_line
from app.web.games.serenissima import names
from app.web.i18n.translator import Noun, Translator


def hint_steps(translator: Translator, moves: Sequence[str]) -> list[LogLine]:
    return condense(_step(translator, parse(move)) for move in moves)


def _step(translator: Translator, move: Move) -> LogLine:
    gettext = translator.gettext
    match move:
        case Load(galley):
            forms = Noun("Load a good onto galley {number}.", "Load {n} goods onto galley {number}.")
            return countable_line(translator, forms, f"galley-{galley}", number=galley)
        case Ask(port):
            return LogLine(gettext("Ask the price at {port}.", port=names.zone(translator, port)), f"port-{port}")
        case Launch(port):
            return LogLine(
                gettext("Build a galley at {port}.", port=names.zone(translator, port)), f"port-{port}", "galley"
            )
        case Fortify(port):
            return LogLine(
                gettext("Build a fort at {port}.", port=names.zone(translator, port)), f"port-{port}", "fort"
            )
        case Hire(port):
            forms = Noun("Hire a sailor at {port}.", "Hire {n} sailors at {port}.")
            return countable_line(translator, forms, f"port-{port}", port=names.zone(translator, port))
        case Shift(_, "garrison", galley):
            forms = Noun("Take a sailor aboard galley {number}.", "Take {n} sailors aboard galley {number}.")
            return countable_line(translator, forms, f"galley-{galley}", number=galley)
        case Shift(_, galley, "garrison") | Land(galley):
            forms = Noun("Put a sailor of galley {number} ashore.", "Put {n} sailors of galley {number} ashore.")
            return countable_line(translator, forms, f"galley-{galley}", number=galley)
        case Shift(thing, galley, to):
            text = gettext(
                "Move {thing} from galley {number} to {other}.",
                thing=names.item(translator, thing),
                number=galley,
                other=to,
            )
            return LogLine(text, f"galley-{galley}")
        case Swap(galley, thing, other, theirs):
            text = gettext(
                "Swap {thing} of galley {number} for {theirs} of galley {other}.",
                thing=names.item(translator, thing),
                number=galley,
                theirs=names.item(translator, theirs),
                other=other,
            )
            return LogLine(text, f"galley-{galley}")
        case Dump(galley, good):
            text = gettext("Throw {good} off galley {number}.", good=names.item(translator, good), number=galley)
            return LogLine(text, f"galley-{galley}", good)
        case Sail(galley, to):
            text = gettext("Sail galley {number} to {zone}.", number=galley, zone=names.zone(translator, to))
            return LogLine(text, f"galley-{galley}", is_leg=True)
        case Attack(galley, "garrison"):
            return LogLine(gettext("Attack the garrison with galley {number}.", number=galley), f"galley-{galley}")
        case Attack(galley, target):
            return LogLine(
                gettext("Attack galley {other} with galley {number}.", other=target, number=galley), f"galley-{target}"
            )
        case Sell(galley, good):
            text = gettext("Sell {good} from galley {number}.", good=names.item(translator, good), number=galley)
            return LogLine(text, f"galley-{galley}", good)
    return LogLine(_text_only_step(translator, move))


def _text_only_step(translator: Translator, move: Move) -> str:
    match move:
        case Bid(ducats):
            return translator.gettext("Bid {ducats} ducats.", ducats=ducats)
        case Place(place):
            return translator.gettext("Take place {place}.", place=place)
        case Quote(price):
            return translator.gettext("Ask {price} ducats.", price=price)
        case Allow():
            return translator.gettext("Let the galley pass.")
        case Refuse():
            return translator.gettext("Stop the galley.")
        case Prize(sailors):
            return translator.ngettext("Take the prize with {n} sailor.", "Take the prize with {n} sailors.", sailors)
        case Sink():
            return translator.gettext("Let the galley sink.")
    return translator.gettext("End this phase.")
