"""Recruiting characters, and keeping a drawn card of either deck."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.murano import decks
from app.domain.murano.building import phase_after_tile
from app.domain.murano.edition import Action, Edition, Numbers, changed
from app.domain.murano.events import DrewCharacters, KeptCharacter, KeptNone, KeptSpecial, SawCards
from app.domain.murano.move import Move, allowed, unaffordable
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Phase, Player, State, Table, replaced

NO_CARD = "none"


def character_price(player: Player) -> int:
    return max(0, player.character_count + 1 - player.numbers.character_discount)


def with_one_more_character(player: Player) -> Player:
    """The player after paying for a character, or as much of its price as they have."""
    gold = max(0, player.gold - character_price(player))
    return player._replace(gold=gold, character_count=player.character_count + 1)


def gold_to_recruit(table: Table) -> int:
    """The gold that the mover must have to draw characters."""
    return character_price(table.mover) if table.edition.rulings.recruiting_needs_gold else 0


def characters_to_draw(table: Table) -> int:
    return min(table.mover.numbers.characters_drawn, sum(table.character_deck))


def numbers_with(edition: Edition, specials: tuple[str, ...]) -> Numbers:
    changes = dict.fromkeys(Numbers._fields, 0)
    for card in specials:
        for name, change in edition.specials[card].changes.items():
            changes[name] += change
    return Numbers(*map(changed, changes, edition.numbers, changes.values()))


def legal_recruits(table: Table) -> list[str]:
    return allowed(table, (Recruit(),))


def legal_keeps(state: State) -> list[str]:
    may_decline = (NO_CARD,) if state.table.turn.phase is Phase.KEEP_CHARACTER else ()
    return allowed(state.table, map(Keep, state.cards.on_offer + may_decline))


@dataclass(frozen=True)
class Recruit(Move):
    form = "recruit"
    action = Action.RECRUIT

    def obstacle(self, table: Table) -> IllegalMove | None:
        if not any(table.character_deck):
            return IllegalMove(MoveReason.DECK_EMPTY)
        return unaffordable(table.mover, gold_to_recruit(table))

    def play(self, state: State, chance: Chance) -> Step[State]:
        table, cards = state
        count, never_seen = table.mover.numbers.characters_drawn, table.edition.characters_never_seen
        deck, drawn = decks.draw(cards.character_deck, count, chance, never_seen)
        table = table.with_mover(table.mover, Phase.KEEP_CHARACTER)
        state = decks.with_cards(table, cards._replace(character_deck=deck, on_offer=drawn))
        return Step(state, (DrewCharacters(len(drawn)),), secrets=(SawCards(drawn),))


@dataclass(frozen=True)
class Keep(Move):
    form = "keep CARD"
    phases = (Phase.KEEP_CHARACTER, Phase.KEEP_SPECIAL)
    untimely = MoveReason.NOTHING_DRAWN

    card: str

    def obstacle(self, table: Table) -> IllegalMove | None:
        if self.card == NO_CARD and table.turn.phase is Phase.KEEP_SPECIAL:
            return IllegalMove(MoveReason.MUST_KEEP_ONE)
        if self.card != NO_CARD and table.turn.phase is Phase.KEEP_CHARACTER:
            return unaffordable(table.mover, character_price(table.mover))
        return None

    def play(self, state: State, chance: Chance) -> Step[State]:
        if self.card != NO_CARD and self.card not in state.cards.on_offer:
            raise IllegalMove(MoveReason.NOT_ON_OFFER)
        if state.table.turn.phase is Phase.KEEP_SPECIAL:
            return self._keep_special(state)
        return self._keep_character(state)

    def _keep_character(self, state: State) -> Step[State]:
        table, cards = state
        mover, seat = table.mover, table.turn.seat
        deck = decks.put_back(table, cards.character_deck, cards.on_offer, self.card)
        cards = cards._replace(character_deck=deck, on_offer=())
        if self.card == NO_CARD:
            return Step(decks.with_cards(table.with_mover(mover, Phase.END), cards), (KeptNone(),))
        price, mover = character_price(mover), with_one_more_character(mover)
        cards = cards._replace(characters=replaced(cards.characters, seat, (*cards.characters[seat], self.card)))
        state = decks.with_cards(table.with_mover(mover, Phase.END), cards)
        return Step(state, (KeptCharacter(price),), hidden=True)

    def _keep_special(self, state: State) -> Step[State]:
        table, cards = state
        mover, card = table.mover, table.edition.specials[self.card]
        mover = mover._replace(gold=mover.gold + card.gold, vp=mover.vp + card.vp, specials=(*mover.specials, card.id))
        deck = decks.put_back(table, cards.special_deck, cards.on_offer, card.id)
        cards = cards._replace(special_deck=deck, on_offer=())
        state = decks.with_cards(table.with_mover(mover, phase_after_tile(table)), cards)
        # The kept card is public. An undo and another choice would reveal a card that goes under the deck.
        return Step(state, (KeptSpecial(card.id),), final=True)
