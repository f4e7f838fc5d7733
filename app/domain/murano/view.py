"""Builds a seat's view: the public table plus that seat's own cards. Hidden cards leave the state only here."""

from typing import NamedTuple

from app.domain.chance import Chance
from app.domain.murano import decks
from app.domain.murano.scoring import Reveal, final_reveals
from app.domain.murano.state import Cards, Deck, Phase, State, Table


class View(NamedTuple):
    table: Table
    seat: int | None
    characters: tuple[str, ...] = ()
    on_offer: tuple[str, ...] = ()
    # Filled once the game is over: everyone's characters, and what each gondolier scored.
    all_characters: tuple[tuple[str, ...], ...] = ()
    reveals: tuple[Reveal, ...] = ()


def view_of(state: State, seat: int | None) -> View:
    table, cards = state
    characters = () if seat is None else cards.characters[seat]
    if table.turn.phase is Phase.OVER:
        return View(table, seat, characters, (), cards.characters, final_reveals(table, cards.characters))
    return View(table, seat, characters, cards.on_offer if seat == table.turn.seat else ())


def imagine(view: View, chance: Chance) -> State:
    """Returns a full state that fits the view, with the hidden cards dealt at random."""
    table = view.table
    known = {*view.characters, *view.on_offer}.union(*view.all_characters, *(p.specials for p in table.players))
    characters = _Dealer(tuple(card for card in table.edition.characters if card not in known), chance)
    specials = _Dealer(tuple(card for card in table.edition.specials if card not in known), chance)
    hands = view.all_characters or tuple(
        view.characters if seat == view.seat else characters.deal(player.character_count)
        for seat, player in enumerate(table.players)
    )
    # A special card is only ever on offer at a build quay.
    offering = specials if table.turn.tiles_placed else characters
    on_offer = view.on_offer or offering.deal(table.cards_on_offer)
    character_deck = characters.deck(under=table.character_deck.under)
    return State(table, Cards(character_deck, specials.deck(under=table.special_deck.under), hands, on_offer))


class _Dealer:
    def __init__(self, cards: tuple[str, ...], chance: Chance) -> None:
        self._left = Deck(cards)
        self._chance = chance

    def deal(self, count: int) -> tuple[str, ...]:
        self._left, drawn = decks.draw(self._left, count, self._chance)
        return drawn

    def deck(self, under: int) -> Deck:
        put_back = self.deal(under)
        return Deck(self._left.unseen, put_back)
