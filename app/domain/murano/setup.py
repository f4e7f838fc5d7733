"""Sets up a new game."""

from app.domain.chance import Chance
from app.domain.murano import decks
from app.domain.murano.edition import Edition, Kind
from app.domain.murano.state import Cards, Deck, DeckSize, Piles, Player, State, Table, Turn


def new_player(edition: Edition, seat: int = 0) -> Player:
    start = edition.starts[seat]
    return Player(start.gold, start.vp, start.gondoliers, start.reserve, edition.numbers)


def new_game(edition: Edition, seats: int, chance: Chance) -> State:
    piles = Piles(*(edition.piles[kind] for kind in Kind))
    set_aside = []
    for _ in range(edition.palaces_set_aside):
        set_aside.append(chance.choice(piles.palace))
        piles = piles.without(edition.tiles[set_aside[-1]])
    table = Table(
        edition=edition,
        turn=Turn(seat=0),
        players=tuple(new_player(edition, seat) for seat in range(seats)),
        ships=edition.ships,
        lands=tuple((None,) * len(island.sites) for island in edition.islands.values()),
        moorings=((None,) * len(edition.mooring_colours),) * len(edition.islands),
        piles=piles,
        bag=tuple(sorted(colour for colour, count in edition.beads.items() for _ in range(count))),
        set_aside=tuple(set_aside),
        character_deck=DeckSize(0),
        special_deck=DeckSize(0),
    )
    cards = Cards(Deck(tuple(edition.characters)), Deck(tuple(edition.specials)), ((),) * seats)
    return decks.with_cards(table, cards)
