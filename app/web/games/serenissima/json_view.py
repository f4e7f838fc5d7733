"""A view of Serenissima as the API gives it."""

from app.domain.serenissima.buying import monopolies
from app.domain.serenissima.state import Battle, PassageAsked, PriceAsked, PrizeOffered
from app.domain.serenissima.view import View

_QUESTIONS = {PriceAsked: "price", PassageAsked: "passage", PrizeOffered: "prize"}


def view_as_json(view: View) -> dict[str, object]:
    table, turn = view.table, view.table.turn
    return {
        "edition": table.edition.id,
        "round": turn.round,
        "rounds": table.edition.rounds,
        "phase": turn.phase,
        "seat": turn.seat,
        "question": turn.question and {"kind": _QUESTIONS[type(turn.question)], **turn.question._asdict()},
        "quotes": dict(turn.quotes),
        "sailed": turn.sailed,
        "capitals": table.capitals,
        "order": table.order,
        "bids": table.bids,
        "my_bid": view.my_bid,
        "galleys": [galley._asdict() for galley in table.galleys],
        "ports": {port.id: port._asdict() for port in table.ports},
        "borders": {zone.id: zone.borders for zone in table.edition.zones.values()},
        "monopolies": monopolies(table),
        "battle": table.battle and _battle(table.battle),
    }


def _battle(battle: Battle) -> dict[str, object]:
    return battle._asdict() | {"attacker": battle.attacker._asdict(), "defender": battle.defender._asdict()}
