"""Sets up a new game."""

from app.domain.chance import Chance
from app.domain.serenissima.edition import Edition
from app.domain.serenissima.phases import begin_round
from app.domain.serenissima.state import Galley, Phase, Port, State, Table, Turn


def new_game(edition: Edition, capitals: tuple[str, ...], chance: Chance) -> State:
    numbers, crew = edition.numbers, edition.rulings.start_sailors
    fleets = [(seat, capital) for seat, capital in enumerate(capitals) for _ in range(numbers.galleys)]
    table = Table(
        edition=edition,
        turn=Turn(1, Phase.BID),
        capitals=capitals,
        ducats=(numbers.ducats,) * len(capitals),
        galleys=tuple(Galley(number, seat, capital, crew) for number, (seat, capital) in enumerate(fleets, 1)),
        ports=tuple(Port(zone.id, zone.good, zone.size) for zone in edition.zones.values() if zone.good),
    )
    for seat, capital in enumerate(capitals):
        table = table.with_port(table.port(capital)._replace(owner=seat, garrison=numbers.garrison))
    return State(begin_round(table, 1, chance, []))
