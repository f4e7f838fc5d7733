"""The effects of one decision in Murano: a voyage with its action, or one later move of the turn."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from app.domain.effects import Effect
from app.domain.murano.building import Build, Lay, Pave, building_vp, ready_plots
from app.domain.murano.cards import NO_CARD, Keep, Recruit
from app.domain.murano.characters import worth_by_island
from app.domain.murano.edition import Kind
from app.domain.murano.gondoliers import Dismiss, Hire, Moor
from app.domain.murano.income import Pass, best_income
from app.domain.murano.market import Buy
from app.domain.murano.move import Move
from app.domain.murano.notation import parse
from app.domain.murano.planning import Trial, is_free, places_for, with_trials
from app.domain.murano.production import Produce, Sell
from app.domain.murano.scoring import reveals_of
from app.domain.murano.state import Phase, Table
from app.domain.murano.turns import End, tiles_to_go
from app.domain.murano.view import View, imagine

_POINTS_PER_GOLD = 0.5
# Points that need further turns count for this share.
_LATER = 0.6


class EffectKind(Enum):
    FARE = auto()
    NO_FARE = auto()
    PRICE = auto()
    NO_GOLD_LEFT = auto()
    GOLD = auto()
    VP = auto()
    VP_LOST = auto()
    CARD_GAINS = auto()
    CARD_LOSES = auto()
    RIVAL_CARD_GAINS = auto()
    RIVAL_CARD_LOSES = auto()
    INCOME = auto()
    RIVAL_INCOME = auto()
    HELPS_NO_CARD = auto()
    OPENS_PLOTS = auto()
    STREET = auto()
    TILE_FOR_CARD = auto()
    TILE_FOR_VP = auto()
    SPECIAL_TILE = auto()
    MOORING_SCORES = auto()
    MOORING_IDLE = auto()
    MOORING_FOR_LATER = auto()
    NEEDS_CHARACTER = auto()
    NEW_CHARACTER = auto()
    NEEDS_GONDOLIER = auto()
    GONDOLIER_LOST = auto()
    CHARACTER_WORTH = auto()
    CHARACTER_FOR_LATER = auto()
    SPECIAL_CARD = auto()
    KEEPS_GOLD = auto()
    BEADS = auto()
    KEEPS_BEADS = auto()
    NO_ACTION = auto()
    BUILD_CUT_SHORT = auto()
    KEEPS_TILES = auto()
    LAST_ROUND = auto()


class _AnyChance:
    """No effect depends on what is drawn, so any draw will do."""

    def choice(self, seq: Sequence[str], /) -> str:
        return seq[0]


def effects_of(view: View, moves: Sequence[str], rivals: Sequence[View] = ()) -> list[Effect]:
    """With the rivals' views, the effects include what the moves do to their characters."""
    state, start = imagine(view, _AnyChance()), view.table
    *legs, last = map(parse, moves)
    for leg in legs:
        state = leg.play(state, _AnyChance()).state
    before, after = state.table, last.play(state, _AnyChance()).state.table
    effects = [*_purse(before, after, last), *_action(view._replace(table=before), after, last)]
    if legs:
        fare = start.mover.gold - before.mover.gold
        effects.append(
            Effect(EffectKind.FARE, -fare * _POINTS_PER_GOLD, fare) if fare else Effect(EffectKind.NO_FARE, 0.3)
        )
    if isinstance(last, Build | Lay):
        effects += _for_rivals(before, after, rivals)
    if tiles_to_go(before.piles) and not tiles_to_go(after.piles):
        # Ending the game speaks for a move if the bot chooses it, and against one if the bot would play on.
        effects += [Effect(EffectKind.LAST_ROUND, 2), Effect(EffectKind.LAST_ROUND, -2)]
    return effects


def _purse(before: Table, after: Table, move: Move) -> Iterator[Effect]:
    old, new = before.mover, after.players[before.turn.seat]
    if gold := new.gold - old.gold:
        yield Effect(EffectKind.GOLD if gold > 0 else EffectKind.PRICE, gold * _POINTS_PER_GOLD, abs(gold))
    if vp := new.vp - old.vp:
        yield Effect(EffectKind.VP if vp > 0 else EffectKind.VP_LOST, vp, abs(vp))
    if gold < 0 and not new.gold:
        yield Effect(EffectKind.NO_GOLD_LEFT, -1.5)


def _action(view: View, after: Table, move: Move) -> Iterator[Effect]:
    table, seat, player = view.table, view.table.turn.seat, view.table.mover
    gondoliers = player.gondoliers + sum(moorings.count(seat) for moorings in table.moorings)
    match move:
        case Build() | Lay():
            yield from _placing(view, after, move.site)
        case Sell():
            yield from _card_changes(table, after, seat, view.characters)
        case Buy():
            yield from _purchase(view, move)
        case Moor(island):
            yield from _mooring(view, after, island)
        case Keep(card):
            yield _keeping(view, card)
        case Recruit() if gondoliers > player.character_count:
            yield Effect(EffectKind.NEEDS_CHARACTER, 3, gondoliers - player.character_count)
        case Recruit():
            yield Effect(EffectKind.NEW_CHARACTER, 2)
        case Hire():
            yield Effect(EffectKind.NEEDS_GONDOLIER, 2)
        case Dismiss():
            yield Effect(EffectKind.GONDOLIER_LOST, -1)
        case Produce(count) if count:
            yield Effect(EffectKind.BEADS, 2 * count, count)
        case Pave():
            yield Effect(EffectKind.STREET, 1)
        case Pass() | Produce():
            yield Effect(EffectKind.NO_ACTION, -2)
        case End() if table.turn.phase is Phase.SELL and player.beads:
            yield Effect(EffectKind.KEEPS_BEADS, 1)
        case End() if table.turn.phase is Phase.BUILD:
            yield Effect(EffectKind.BUILD_CUT_SHORT, -2, player.numbers.tiles_per_build - table.turn.tiles_placed)
            if player.tiles:
                yield Effect(EffectKind.KEEPS_TILES, 0.5)


def _placing(view: View, after: Table, site: str) -> Iterator[Effect]:
    table, seat, island = view.table, view.table.turn.seat, site.rpartition("-")[0]
    changes = list(_card_changes(table, after, seat, view.characters))
    yield from changes
    if view.characters and not changes:
        yield Effect(EffectKind.HELPS_NO_CARD, -0.8, place=island)
    if (income := (best_income(after, seat) or 0) - (best_income(table, seat) or 0)) > 0:
        yield Effect(EffectKind.INCOME, income, income, island)
    if (opened := len(ready_plots(after)) - len(ready_plots(table))) > 0:
        yield Effect(EffectKind.OPENS_PLOTS, 0.3 * opened, opened, island)
    for rival in range(len(table.players)):
        if rival != seat and (income := (best_income(after, rival) or 0) - (best_income(table, rival) or 0)) > 0:
            yield Effect(EffectKind.RIVAL_INCOME, -income, income, island, rival=rival)


def _for_rivals(before: Table, after: Table, rivals: Sequence[View]) -> Iterator[Effect]:
    for rival in rivals:
        assert rival.seat is not None
        for change in _card_changes(before, after, rival.seat, rival.characters):
            kind = EffectKind.RIVAL_CARD_GAINS if change.worth > 0 else EffectKind.RIVAL_CARD_LOSES
            yield change._replace(kind=kind, worth=-change.worth, rival=rival.seat)


def _purchase(view: View, move: Buy) -> Iterator[Effect]:
    table, seat = view.table, view.table.turn.seat
    if move.kind is Kind.SPECIAL:
        yield Effect(EffectKind.SPECIAL_TILE, 2)
    if vp := building_vp(table.mover.numbers, move.kind):
        yield Effect(EffectKind.TILE_FOR_VP, _LATER * vp, vp)
    gains: list[Effect] = []
    for tile in [move.ware] if move.ware in table.edition.tiles else dict.fromkeys(table.piles.of(move.kind)):
        free = {
            place.island.id: place.id
            for place in places_for(table.edition, tile).values()
            if is_free(table, tile, place)
        }
        for site in free.values():
            gains += _card_changes(table, with_trials(table, seat, [Trial(tile, site)])[0], seat, view.characters)
    best = max(gains, key=lambda gain: gain.worth, default=None)
    if best is not None and best.worth > 0:
        yield best._replace(kind=EffectKind.TILE_FOR_CARD, worth=_LATER * best.worth)


def _mooring(view: View, after: Table, island: str) -> Iterator[Effect]:
    seat = view.table.turn.seat
    earlier = {each.character for each in reveals_of(view.table, seat, view.characters) if each.island == island}
    here = [each for each in reveals_of(after, seat, view.characters) if each.island == island]
    if scoring := next((each for each in here if each.character and each.character not in earlier), None):
        yield Effect(EffectKind.MOORING_SCORES, scoring.vp, scoring.vp, island, scoring.character or "")
    else:
        yield Effect(EffectKind.MOORING_IDLE, -1.5, place=island)
        yield Effect(EffectKind.MOORING_FOR_LATER, 0.5, place=island)


def _keeping(view: View, card: str) -> Effect:
    table = view.table
    if card == NO_CARD:
        return Effect(EffectKind.KEEPS_GOLD, 0.5)
    if card in table.edition.specials:
        return Effect(EffectKind.SPECIAL_CARD, 2, thing=card)
    island, vp = _best_island(table, table.turn.seat, card)
    return (
        Effect(EffectKind.CHARACTER_WORTH, vp, vp, island, card)
        if vp
        else Effect(EffectKind.CHARACTER_FOR_LATER, 1, thing=card)
    )


def _card_changes(before: Table, after: Table, seat: int, cards: tuple[str, ...]) -> Iterator[Effect]:
    old, new = _prospects(before, seat, cards), _prospects(after, seat, cards)
    for card in cards:
        if (gain := new[card][1] - old[card][1]) > 0:
            yield Effect(EffectKind.CARD_GAINS, gain, gain, new[card][0], card)
        elif gain < 0:
            yield Effect(EffectKind.CARD_LOSES, gain, -gain, old[card][0], card)


def _prospects(table: Table, seat: int, cards: tuple[str, ...]) -> dict[str, tuple[str, int]]:
    """For each card, the island where a gondolier scores it, or else its best island, and its VP there."""
    scored = {each.character: (each.island, each.vp) for each in reveals_of(table, seat, cards)}
    return {card: scored.get(card) or _best_island(table, seat, card) for card in cards}


def _best_island(table: Table, seat: int, card: str) -> tuple[str, int]:
    worths = worth_by_island(table.edition.characters[card], table, seat)
    return max(zip(table.edition.islands, worths, strict=True), key=lambda each: each[1])
