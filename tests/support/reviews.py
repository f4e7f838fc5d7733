"""Short games to review, with blunders planted in them."""

import random

from app.bots import bot_named, situation_of
from app.bots.review import review_turns
from app.domain.catalogue import game_for, new_setup
from app.domain.game_session import GameSession
from app.domain.history import all_moves
from app.domain.murano.ring import cheapest_voyage
from app.domain.record import Record, replay
from app.domain.review import Review
from app.services.reviews import requests, worker
from app.services.reviews.games import Subject, reviewable
from tests.support.sites import look, move


class Scripted:
    """A game in memory, played by hand or by a bot."""

    def __init__(self, game="murano", seats=2, seed=1):
        self.setup, self.rng = new_setup(game, seats), random.Random(seed)
        self.session, _ = GameSession.start(game_for(self.setup), self.setup, self.rng)

    @property
    def match(self):
        return self.session.match

    @property
    def record(self):
        names = ("Ada", "Ben", "Cy", "Di")[: self.setup.seats]
        return Record(self.setup, names, self.session.setup_draws, tuple(all_moves(self.session.history)))

    def play(self, *moves, seat=None):
        """Gives the number of the first of these moves."""
        first = len(self.record.moves) + 1
        for each in moves:
            self.session, _ = self.session.play(self.match.to_move[0] if seat is None else seat, [each], self.rng)
        return first

    def play_until(self, reached, level="normal"):
        while not self.match.finished and not reached(self.match):
            moves = bot_named(level, self.setup.game).choose(situation_of(self.match, self.match.to_move[0]), self.rng)
            self.play(*([moves] if isinstance(moves, str) else moves))
        return self


def review_of(record, since=1):
    """Reviews the turns from move `since`, which must begin one."""
    match = list(replay(record))[since - 1]
    turns = [turn for piece in review_turns(match, record, since - 1) for turn in piece.turns]
    return Review(record.setup.seats, tuple(turns))


def murano_blunder(seed=1):
    """Ada takes the gold, and in her next turn sails ships until she has spent it all. Gives that turn's first move."""
    game = Scripted(seed=seed)
    for _ in range(2):
        table = game.match.state.table
        voyages = [cheapest_voyage(table, quay) for quay, action in enumerate(table.edition.ring) if action == "gold"]
        legs = min(filter(None, voyages), key=lambda voyage: voyage.price).legs
        game.play(*(f"sail {origin} {to}" for origin, to in legs), "gold", "end")
    first = len(game.record.moves) + 1
    while sailings := [move for move in game.match.legal_moves(0) if move.startswith("sail")]:
        game.play(sailings[0])
    game.play("pass", "end")
    return game, first


def serenissima_blunder(seed=1):
    """A player bids all their ducats in the first round."""
    game = Scripted("serenissima", seed=seed)
    return game, game.play(game.match.legal_moves(game.match.to_move[0])[-1])


async def waste_turns(ctx, table, count):
    """Each seat to move sails one ship and passes."""
    for _ in range(count):
        seat = (await look(ctx, table)).to_move[0]
        await move(ctx, table, seat, (await look(ctx, table, seat)).position().legal_moves[0], "pass", "end")


async def ask(ctx, room_id, is_upload=False):
    subject = Subject(room_id, is_upload)
    return await requests.request(ctx, subject, await reviewable(ctx, subject), "127.0.0.1")


async def reviewed(ctx, room_id, is_upload=False):
    await ask(ctx, room_id, is_upload)
    await worker.work_off_queue(ctx)
    return await ask(ctx, room_id, is_upload)
