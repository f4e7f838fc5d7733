"""Serenissima's reasons for and against a move, and how the map shows that move."""

from collections.abc import Mapping, Sequence

from app.domain.effects import Effect
from app.domain.errors import translatable
from app.domain.serenissima.effects import EffectKind, effects_of
from app.domain.serenissima.notation import parse
from app.domain.serenissima.sailing import Sail
from app.domain.serenissima.view import View
from app.web.games.commentator import sentence
from app.web.games.serenissima import names
from app.web.i18n.translator import Noun, Translator

_TEXTS: dict[EffectKind, str | Noun] = {
    EffectKind.COSTS: translatable("It costs {n} ducats."),
    EffectKind.EARNS: translatable("It earns {n} ducats."),
    EffectKind.KEEPS_DUCATS: translatable("It leaves more ducats in the treasury."),
    EffectKind.BID: translatable("A bid of {n} ducats has a better chance to pick a place first."),
    EffectKind.EARLY_PLACE: translatable("An early place attacks and conquers before the rivals."),
    EffectKind.LATE_PLACE: translatable("A late place sees where the rivals have sailed."),
    EffectKind.NEW_GALLEY: translatable("The fleet gains a galley at {zone}."),
    EffectKind.FORT: translatable("A fort makes {zone} harder to take."),
    EffectKind.CREW: Noun(
        "With {n} sailor, galley {number} sails further and fights better.",
        "With {n} sailors, galley {number} sails further and fights better.",
    ),
    EffectKind.GARRISON: Noun("{zone} is then guarded by {n} sailor.", "{zone} is then guarded by {n} sailors."),
    EffectKind.WEAK_GARRISON: Noun(
        "It thins the garrison of {zone} to {n} sailor.", "It thins the garrison of {zone} to {n} sailors."
    ),
    EffectKind.CARGO: translatable("It takes {good} aboard at {zone}, to sell elsewhere."),
    EffectKind.ASKS_PRICE: translatable("{zone} has {good} for sale, if the price is right."),
    EffectKind.MARKET: translatable("Galley {number} can sell for {n} ducats at {zone}."),
    EffectKind.NO_MARKET: translatable("Galley {number} can sell none of its cargo at {zone}."),
    EffectKind.SUPPLY: translatable("Galley {number} can load at {zone} in the next round."),
    EffectKind.FREE_PORT: translatable("Galley {number} finds {zone} unguarded, and can take it."),
    EffectKind.CAN_STORM: translatable("Galley {number} beats the garrison of {zone} in {n}% of attacks."),
    EffectKind.CAN_BOARD: translatable("Galley {number} beats a rival galley at {zone} in {n}% of attacks."),
    EffectKind.IN_DANGER: translatable("At {zone}, {name} beats galley {number} in {n}% of attacks."),
    EffectKind.IDLE: translatable("Galley {number} ends at sea, with nothing to do."),
    EffectKind.GOOD_ODDS: translatable("The attack at {zone} wins at once in {n}% of rolls."),
    EffectKind.POOR_ODDS: translatable("The attack at {zone} loses the whole crew in {n}% of rolls."),
    EffectKind.SPARES_CREW: translatable("The crews stay whole for the next round."),
    EffectKind.TAKES_PORT: Noun("It takes {zone}, worth {n} point.", "It takes {zone}, worth {n} points."),
    EffectKind.MONOPOLY: translatable("It completes a monopoly on {good}."),
    EffectKind.FILLS_PORT: Noun(
        "It fills the warehouse of {zone}, which then scores {n} point.",
        "It fills the warehouse of {zone}, which then scores {n} points.",
    ),
    EffectKind.FILLS_RIVAL_PORT: Noun(
        "It fills the warehouse of {zone}, which then scores {n} point for {name}.",
        "It fills the warehouse of {zone}, which then scores {n} points for {name}.",
    ),
    EffectKind.KEEPS_CARGO: translatable("The cargo stays aboard for a better market."),
    EffectKind.HIGH_PRICE: translatable("{name} must pay {n} ducats for each good, or go without."),
    EffectKind.LOW_PRICE: translatable("At a lower price, {name} is more likely to buy."),
    EffectKind.STOPS_RIVAL: translatable("It keeps galley {number} away from {zone}."),
    EffectKind.LETS_PASS: translatable("Galley {number} sails on to {zone}, and does not stay to fight."),
    EffectKind.PRIZE: translatable("The prize joins the fleet with that crew."),
    EffectKind.SINKS: translatable("The victor keeps its whole crew."),
}


class SerenissimaCommentator:
    def effects(self, view: View, moves: Sequence[str], rivals: Sequence[View] = ()) -> list[Effect]:
        return effects_of(view, moves)

    def describe(self, translator: Translator, view: View, effect: Effect, players: Sequence[str]) -> str:
        return sentence(
            translator,
            _TEXTS[EffectKind(effect.kind)],
            effect.amount,
            zone=names.zone(translator, effect.place) if effect.place else "",
            number=effect.thing,
            good=names.item(translator, effect.thing) if effect.thing in names.GOODS else "",
            name="" if effect.rival is None else translator.player(players[effect.rival]),
        )

    def marks(self, view: View, moves: Sequence[str]) -> Mapping[str, object]:
        """Each voyage is a list of zones. The steps of the advice name the galleys and ports."""
        voyages: dict[int, list[str]] = {}
        for move in map(parse, moves):
            if isinstance(move, Sail):
                voyages.setdefault(move.galley, [view.table.galley(move.galley).zone]).append(move.to)
        return {"voyages": list(voyages.values())}
