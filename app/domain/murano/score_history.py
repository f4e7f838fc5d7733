"""Where a finished game's points came from, and how the totals stood after each turn. Both are read from its events."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from app.domain.game import Event, ScoreSheet
from app.domain.murano import events
from app.domain.murano.building import placed_by
from app.domain.murano.cards import numbers_with
from app.domain.murano.characters import needs_table
from app.domain.murano.edition import SEAT_COLOURS, Edition
from app.domain.murano.gondoliers import pay_rival
from app.domain.murano.scoring import final_reveals, reveals_of
from app.domain.murano.setup import new_player
from app.domain.murano.state import Player, Table, replaced

# The sources of VP in play, beside the kinds of building.
SPECIAL_CARDS, BEADS = "special_cards", "beads"
# The other sources of the final score.
START, CHARACTERS, SPARE_GONDOLIERS = "start", "characters", "spare_gondoliers"


class ScoreHistory(NamedTuple):
    # By seat: the VP gained before the final scoring, by source.
    sources: tuple[Counter[str], ...]
    # At the set-up and after each turn: every seat's total, had the game ended then.
    totals: list[tuple[int, ...]]


def score_history(
    final: Table, characters: tuple[tuple[str, ...], ...], played: Iterable[tuple[int, Event]]
) -> ScoreHistory:
    """`played` has each public event with its seat, oldest first. `characters` are in the order of recruiting."""
    edition, seats = final.edition, range(len(final.players))
    table = final._replace(
        players=tuple(new_player(edition, seat) for seat in seats),
        lands=tuple((None,) * len(land) for land in final.lands),
        moorings=((None,) * len(edition.mooring_colours),) * len(final.moorings),
    )
    history = ScoreHistory(tuple(Counter() for _ in seats), [tuple(player.vp for player in table.players)])
    known: dict[object, int] = {}
    for seat, event in played:
        source, vp = _vp_gained(edition, event)
        history.sources[seat][source] += vp
        player = _player_after(edition, table.players[seat], event)
        players = replaced(table.players, seat, player._replace(vp=player.vp + vp))
        table = _board_after(table._replace(players=players), seat, event)
        if isinstance(event, events.EndedTurn):
            history.totals.append(tuple(_total(table, each, characters[each], known) for each in seats))
    return history


def score_sheets(
    final: Table, characters: tuple[tuple[str, ...], ...], played: Iterable[tuple[int, Event]]
) -> list[ScoreSheet]:
    edition, reveals = final.edition, final_reveals(final, characters)
    points = [Counter({START: edition.starts[seat].vp}) for seat in range(len(characters))]
    for seat, event in played:
        source, vp = _vp_gained(edition, event)
        points[seat][source] += vp
    for reveal in reveals:
        points[reveal.seat][CHARACTERS if reveal.character else SPARE_GONDOLIERS] += reveal.vp
    scored = {reveal.character: reveal.vp for reveal in reveals}
    return [
        ScoreSheet(
            {str(source): vp for source, vp in sources.items() if vp},
            [(edition.characters[card].name, scored.get(card, 0)) for card in hand],
        )
        for sources, hand in zip(points, characters, strict=True)
    ]


def _total(table: Table, seat: int, hand: tuple[str, ...], known: dict[object, int]) -> int:
    """`known` keeps the final scorings worked out so far, since most turns change nothing where the seat has moored."""
    player = table.players[seat]
    characters = hand[: player.character_count]
    moored = tuple(
        (land, moorings) for land, moorings in zip(table.lands, table.moorings, strict=True) if seat in moorings
    )
    key: object = (seat, characters, moored, player.beads, player.specials)
    if any(needs_table(table.edition.characters[card]) for card in characters):
        key = (key, table.lands, player.gold)
    if key not in known:
        known[key] = sum(reveal.vp for reveal in reveals_of(table, seat, characters)) if moored else 0
    return player.vp + known[key]


def _vp_gained(edition: Edition, event: Event) -> tuple[str, int]:
    match event:
        case events.Built(tile=tile, vp=vp):
            return edition.tiles[tile].kind, vp
        case events.Produced(vp=vp):
            return BEADS, vp
        case events.KeptSpecial(card):
            return SPECIAL_CARDS, edition.specials[card].vp
    return BEADS, 0


def _player_after(edition: Edition, player: Player, event: Event) -> Player:
    """Follows only what a character can count."""
    player = player._replace(gold=player.gold + getattr(event, "gold", 0) - getattr(event, "price", 0))
    match event:
        case events.KeptCharacter():
            return player._replace(character_count=player.character_count + 1)
        case events.KeptSpecial(card):
            specials = (*player.specials, card)
            gold = player.gold + edition.specials[card].gold
            return player._replace(gold=gold, specials=specials, numbers=numbers_with(edition, specials))
        case events.Produced(beads=beads):
            return player._replace(beads=tuple(sorted(player.beads + beads)))
        case events.Sold(colour=colour, count=count):
            return player._replace(beads=tuple((Counter(player.beads) - Counter({colour: count})).elements()))
    return player


def _board_after(table: Table, seat: int, event: Event) -> Table:
    edition = table.edition
    match event:
        case events.Built(tile=tile, site=name) | events.Laid(tile=tile, site=name):
            site = edition.sites[name]
            land = replaced(table.lands[site.island], site.index, placed_by(seat, edition.tiles[tile]))
            return table._replace(lands=replaced(table.lands, site.island, land))
        case events.Moored(island=name, colour=colour, price=price):
            island = edition.islands[name].index
            moorings = replaced(table.moorings[island], SEAT_COLOURS.index(colour), seat)
            return pay_rival(table._replace(moorings=replaced(table.moorings, island, moorings)), seat, colour, price)
    return table
