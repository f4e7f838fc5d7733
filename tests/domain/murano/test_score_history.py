import random

from app.domain.murano.events import EndedTurn
from app.domain.murano.score_history import score_history
from app.domain.murano.scoring import reveals_of
from tests.support.murano import GAME, new


def test_the_events_give_each_total_had_the_game_ended_at_that_turn_and_the_sources_add_up():
    chance, state, played, totals = random.Random(3), new(3), [], []

    def note_totals():
        table, hands = state.table, enumerate(state.cards.characters)
        totals.append(tuple(table.players[n].vp + sum(each.vp for each in reveals_of(table, n, h)) for n, h in hands))

    note_totals()
    while GAME.to_move(state):
        moves = GAME.legal_moves(state, seat := state.table.turn.seat)
        verb = chance.choice(sorted({move.split()[0] for move in moves}))
        step = GAME.play(state, seat, chance.choice([move for move in moves if move.split()[0] == verb]), chance)
        state = step.state
        played += [(seat, event) for event in step.events]
        if EndedTurn() in step.events:
            note_totals()

    history = score_history(state.table, state.cards.characters, played)

    assert history.totals == totals
    assert totals[-1] != tuple(player.vp for player in state.table.players)
    assert [each.total() + state.table.edition.start.vp for each in history.sources] == [
        player.vp for player in state.table.players
    ]
