"""Drawing from a deck of cards, and putting back those that are not kept."""

from app.domain.chance import Chance
from app.domain.murano.state import Cards, Deck, DeckSize, State, Table, without


def draw(deck: Deck, count: int, chance: Chance, never_seen: int = 0) -> tuple[Deck, tuple[str, ...]]:
    """Draws unseen cards first, then those put back under the deck. A short deck gives fewer than `count`."""
    unseen, under = deck
    drawn = []
    for _ in range(count):
        if len(unseen) > never_seen:
            drawn.append(chance.choice(unseen))
            unseen = without(unseen, drawn[-1])
        elif under:
            # This draw is not random. It goes through `chance` because a record lists every card drawn.
            drawn.append(chance.choice(under[:1]))
            under = under[1:]
    return Deck(unseen, under), tuple(drawn)


def put_back(table: Table, deck: Deck, offered: tuple[str, ...], kept: str) -> Deck:
    rest = tuple(card for card in offered if card != kept)
    if table.edition.rulings.unkept_cards_go_under:
        return Deck(deck.unseen, deck.under + rest)
    return Deck(deck.unseen + rest, deck.under)


def with_cards(table: Table, cards: Cards) -> State:
    """Builds the state after cards have moved, and updates the table's public card counts."""
    characters, specials = cards.character_deck, cards.special_deck
    drawable = len(characters.unseen) - table.edition.characters_never_seen
    table = table._replace(
        character_deck=DeckSize(drawable, len(characters.under)),
        special_deck=DeckSize(len(specials.unseen), len(specials.under)),
        cards_on_offer=len(cards.on_offer),
    )
    return State(table, cards)
