"""Murano's reasons for and against a move, and how the board shows that move."""

from collections.abc import Mapping, Sequence

from app.domain.effects import Effect
from app.domain.errors import translatable
from app.domain.murano.building import Build, Lay
from app.domain.murano.effects import EffectKind, effects_of
from app.domain.murano.gondoliers import Moor
from app.domain.murano.income import TakeIncome
from app.domain.murano.notation import parse
from app.domain.murano.ring import Sail
from app.domain.murano.view import View
from app.web.games.commentator import sentence
from app.web.games.murano import card_text
from app.web.i18n.translator import Noun, Translator

_TEXTS: dict[EffectKind, str | Noun] = {
    EffectKind.FARE: translatable("The voyage costs {n} gold."),
    EffectKind.NO_FARE: translatable("The voyage is free."),
    EffectKind.PRICE: translatable("It costs {n} gold."),
    EffectKind.NO_GOLD_LEFT: translatable("It leaves no gold for the next turn."),
    EffectKind.GOLD: translatable("It brings {n} gold."),
    EffectKind.VP: translatable("It scores {n} VP at once."),
    EffectKind.VP_LOST: translatable("It costs {n} VP."),
    EffectKind.CARD_GAINS: translatable("It adds {n} VP to the card {card} on {island}."),
    EffectKind.CARD_LOSES: translatable("It takes {n} VP from the card {card} on {island}."),
    EffectKind.RIVAL_CARD_GAINS: translatable("In hindsight, it adds {n} VP to {name}’s hidden {card} on {island}."),
    EffectKind.RIVAL_CARD_LOSES: translatable("In hindsight, it takes {n} VP from {name}’s hidden {card} on {island}."),
    EffectKind.INCOME: translatable("It raises the income on {island} by {n} gold."),
    EffectKind.RIVAL_INCOME: translatable("It raises {name}’s income on {island} by {n} gold."),
    EffectKind.HELPS_NO_CARD: translatable("On {island} it adds nothing to the characters in hand yet."),
    EffectKind.OPENS_PLOTS: Noun("It opens {n} plot on {island}.", "It opens {n} plots on {island}."),
    EffectKind.STREET: translatable("A street brings customers, and opens plots to build on."),
    EffectKind.TILE_FOR_CARD: translatable("On {island}, such a tile can add {n} VP to the card {card}."),
    EffectKind.TILE_FOR_VP: translatable("The tile scores {n} VP when it is built."),
    EffectKind.SPECIAL_TILE: translatable("Building it brings a special card."),
    EffectKind.MOORING_SCORES: translatable("The gondolier lets the card {card} score {n} VP on {island}."),
    EffectKind.MOORING_IDLE: translatable("No further character scores on {island} yet."),
    EffectKind.MOORING_FOR_LATER: translatable("It secures a mooring at {island} for later."),
    EffectKind.NEEDS_CHARACTER: Noun(
        "{n} gondolier still has no character to score.", "{n} gondoliers still have no character to score."
    ),
    EffectKind.NEW_CHARACTER: translatable("A new character may score more than those in hand."),
    EffectKind.NEEDS_GONDOLIER: translatable("With one more gondolier, one more character can score."),
    EffectKind.GONDOLIER_LOST: translatable("With one gondolier fewer, one character fewer can score."),
    EffectKind.CHARACTER_WORTH: translatable("The card {card} is already worth {n} VP on {island}."),
    EffectKind.CHARACTER_FOR_LATER: translatable("The card {card} is one to build for. {text}"),
    EffectKind.SPECIAL_CARD: translatable("{card}: {text}"),
    EffectKind.KEEPS_GOLD: translatable("It saves the price of a card."),
    EffectKind.BEADS: Noun("It draws {n} bead to sell or keep.", "It draws {n} beads to sell or keep."),
    EffectKind.KEEPS_BEADS: translatable("The beads stay, for a larger sale or a character."),
    EffectKind.NO_ACTION: translatable("The turn goes by without an action."),
    EffectKind.BUILD_CUT_SHORT: Noun(
        "This build could still place {n} tile.", "This build could still place {n} tiles."
    ),
    EffectKind.KEEPS_TILES: translatable("The tiles in hand wait for a better plot."),
    EffectKind.LAST_ROUND: translatable("It empties a second pile, and so starts the last round."),
}


class MuranoCommentator:
    def effects(self, view: View, moves: Sequence[str], rivals: Sequence[View] = ()) -> list[Effect]:
        return effects_of(view, moves, rivals)

    def describe(self, translator: Translator, view: View, effect: Effect, players: Sequence[str]) -> str:
        edition = view.table.edition
        card, text = "", ""
        if character := edition.characters.get(effect.thing):
            card, text = character.name, card_text.character(translator, character, edition)
        elif special := edition.specials.get(effect.thing):
            card, text = special.name, card_text.special(translator, special, edition)
        return sentence(
            translator,
            _TEXTS[EffectKind(effect.kind)],
            effect.amount,
            island=edition.islands[effect.place].name if effect.place else "",
            card=translator.name(card) if card else "",
            text=text,
            name="" if effect.rival is None else translator.player(players[effect.rival]),
        )

    def marks(self, view: View, moves: Sequence[str]) -> Mapping[str, object]:
        parsed = [parse(move) for move in moves]
        lit = [f"quay-{move.to}" for move in parsed if isinstance(move, Sail)][-1:]
        ghosts: list[dict[str, object]] = []
        match parsed[-1]:
            case Build(tile, site):
                ghosts.append({"at": site, "tile": tile})
            case Lay(site):
                ghosts.append({"at": site, "tile": view.table.turn.street})
            case Moor(island, colour):
                ghosts.append({"at": f"{island}-{colour}", "seat": view.seat})
            case TakeIncome(island):
                lit.append(island)
        return {"lit": [*lit, *(ghost["at"] for ghost in ghosts)], "ghosts": ghosts}
