import itertools
import random

import pytest

from app.domain.errors import IllegalMove
from app.domain.murano.edition import SEAT_COLOURS
from app.domain.murano.quays import action_previews
from app.domain.murano.ring import cheapest_voyage, ship_price
from app.domain.murano.state import Phase
from tests.support.murano import GAME, legal, new, play, random_game, with_cards, with_player, with_table


@pytest.fixture(params=[(2, "standard"), (3, "preview"), (4, "standard")], ids=str)
def states(request):
    return random_game(*request.param)


def sample_states(states, count, *phases):
    fitting = [state for state in states[:-1] if not phases or state.table.turn.phase in phases]
    return random.Random(0).sample(fitting, min(count, len(fitting)))


def test_a_random_game_ends(states):
    assert GAME.to_move(states[-1]) == ()
    assert states[-1].table.piles.count(()) >= 2


def pieces(state):
    table, cards = state
    tiles = [*table.set_aside, *itertools.chain(*table.piles), *filter(None, [table.turn.street])]
    tiles += [placed.tile.id for land in table.lands for placed in land if placed]
    held = itertools.chain(*(player.tiles + player.beads + player.specials for player in table.players))
    unheld = itertools.chain(*cards.character_deck, *cards.special_deck, *cards.characters, cards.on_offer, table.bag)
    crews = [
        p.gondoliers + p.reserve + sum(each.count(seat) for each in table.moorings)
        for seat, p in enumerate(table.players)
    ]
    return sorted([*tiles, *held, *unheld]), crews, len(set(table.ships))


def test_no_piece_is_made_or_lost(states):
    start = pieces(states[0])
    for state in states:
        assert pieces(state) == start
        for player, characters in zip(state.table.players, state.cards.characters, strict=True):
            assert min(player.gold, player.gondoliers, player.reserve) >= 0
            assert player.vp >= 0 or state.table.edition.vp_may_go_negative
            assert player.character_count == len(characters)


def conceivable_moves(edition):
    words = {
        "sail": (range(19), range(19)),
        "buy": (["shop", "palace", *edition.tiles],),
        "keep": (["none", *edition.characters, *edition.specials],),
        "moor": (edition.islands, SEAT_COLOURS),
        "income": (edition.islands,),
        "produce": (range(32),),
        "sell": (edition.beads, range(5)),
        "lay": (edition.sites,),
        "build": ([tile for tile in edition.tiles if not tile.startswith("street-")], edition.sites),
        **dict.fromkeys(["pass", "gold", "recruit", "hire", "dismiss", "pave", "end"], ()),
    }
    return [" ".join(map(str, [verb, *rest])) for verb, each in words.items() for rest in itertools.product(*each)]


def is_accepted(state, move, chance):
    try:
        GAME.play(state, state.table.turn.seat, move, chance)
    except IllegalMove:
        return False
    return True


def test_exactly_the_listed_moves_are_accepted(states):
    moves, chance = conceivable_moves(states[0].table.edition), random.Random(0)
    situations = {}
    for state in states[:-1]:
        situations.setdefault((state.table.turn.phase, state.table.action), []).append(state)
    for alike in situations.values():
        for state in (chance.choice(alike), alike[-1]):
            assert sorted(move for move in moves if is_accepted(state, move, chance)) == sorted(legal(state))


def strings_in(thing):
    if isinstance(thing, tuple):
        return set().union(*map(strings_in, thing))
    return {thing} if isinstance(thing, str) else set()


def test_a_view_names_no_card_that_its_reader_may_not_know(states):
    edition = states[0].table.edition
    for state in sample_states(states, 25) + sample_states(states, 15, Phase.KEEP_CHARACTER, Phase.KEEP_SPECIAL):
        table, cards = state
        for seat in (None, *range(len(table.players))):
            known = {card for player in table.players for card in player.specials}
            known.update(() if seat is None else cards.characters[seat], cards.on_offer * (seat == table.turn.seat))
            assert strings_in(GAME.view(state, seat)) & {*edition.characters, *edition.specials} == known


def test_an_imagined_game_has_every_piece_and_looks_the_same(states):
    chance = random.Random(0)
    choosing = sample_states(states, 15, Phase.KEEP_CHARACTER, Phase.KEEP_SPECIAL)
    for state in [*sample_states(states, 25), *choosing, GAME.stop(choosing[0]), states[-1]]:
        for seat in (None, *range(len(state.table.players))):
            view = GAME.view(state, seat)
            imagined = GAME.imagine(view, chance)
            assert GAME.view(imagined, seat) == view
            assert pieces(imagined) == pieces(state)
            assert with_cards(imagined).table == state.table


def cheapest_by_search(table):
    """Tries every order of ships. One that only makes way may as well sail as far as it can."""
    best = dict.fromkeys(table.turn.sailed[-1:], 0)
    level, price = {(frozenset(table.ships), frozenset(table.turn.sailed))}, 0
    for count in range(len(table.turn.sailed), len(table.ships)):
        price, further = price + ship_price(table, count), set()
        for ships, sailed in level:
            for ship in ships - sailed:
                water = [
                    *itertools.takewhile(
                        lambda quay, ships=ships: quay not in ships, ((ship + n) % 18 for n in range(1, 18))
                    )
                ]
                best = dict.fromkeys(water, price) | best
                further.update((ships - {ship} | {to}, sailed | {to}) for to in water[-1:])
        level = further
    return best


def test_the_voyage_on_offer_is_the_cheapest_and_arrives(states):
    convoy = with_table(new(), ships=(14, 15, 16, 17, 0, 1, 2, 3))
    for state in [convoy, *sample_states(states, 12, Phase.SAIL, Phase.ACT)]:
        rich = with_player(state, state.table.turn.seat, gold=100)
        voyages = {quay: voyage for quay in range(18) if (voyage := cheapest_voyage(rich.table, quay))}
        assert {quay: voyage.price for quay, voyage in voyages.items()} == cheapest_by_search(rich.table)
        for quay, voyage in voyages.items():
            table = play(rich, *(f"sail {origin} {to}" for origin, to in voyage.legs)).table
            assert (table.turn.sailed[-1], table.mover.gold) == (quay, 100 - voyage.price)


def test_a_quay_promises_an_action_exactly_when_one_would_be_legal(states):
    for state in sample_states(states, 60, Phase.SAIL):
        table = state.table
        for action, preview in action_previews(table).items():
            there = with_table(
                state, turn=table.turn._replace(phase=Phase.ACT, sailed=(table.edition.ring.index(action),))
            )
            for gold in range(7):
                moves = legal(with_player(there, table.turn.seat, gold=gold))
                actions = [move for move in moves if not move.startswith(("sail", "pass"))]
                assert bool(actions) == (preview.obstacle is None and gold >= preview.price), action
                assert not (actions and preview.only_move) or actions == [preview.only_move]
