"""Scenes with tournaments."""

from app.domain.tournaments.tournament import Format
from app.services.gameplay import moves
from app.services.rooms.room_setup import RoomChoices
from app.services.tournaments import entries, organising, scheduler, viewing
from app.services.tournaments.organising import TournamentChoices
from tests.support.admin import member
from tests.support.sites import Table

NAMES = ("Ada", "Ben", "Cy", "Di", "Eva", "Flo", "Gus", "Hal", "Ida")


class Cup:
    def __init__(self, ctx, tournament_id, organiser, people):
        self.ctx, self.id, self.organiser, self.people = ctx, tournament_id, organiser, people

    async def look(self):
        """Lets the tournament go on as far as it can first."""
        await scheduler.advance_due(self.ctx)
        return await viewing.get(self.ctx, self.id, whole_log=True)

    async def start(self):
        await organising.start(self.ctx, self.organiser, self.id)
        return self

    async def running(self):
        tournament = (await self.look()).tournament
        return [
            Table(table.room_id, [tournament.by_number[each].user for each in table.players])
            for table in tournament.tables
            if table.is_running
        ]

    async def finish(self, table):
        """The player whose name comes first in the alphabet wins."""
        for loser in sorted(table.users, key=lambda each: each.name)[1:]:
            await moves.resign(self.ctx, loser, table.id)

    async def play_out(self):
        while tables := await self.running():
            for table in tables:
                await self.finish(table)
        return await self.look()

    async def points(self):
        return {row.player.user.name: row.points for row in (await self.look()).standings}

    async def log(self):
        return [each.kind.value for each in reversed((await self.look()).log)]


async def open_cup(ctx, players=4, size=2, form="swiss", rounds=2, divisions=1, organiser=None, game="murano", **room):
    """`players` is a number, or the users."""
    organiser = organiser or await member(ctx, "Olga")
    people = [await member(ctx, name) for name in NAMES[:players]] if isinstance(players, int) else players
    choices = TournamentChoices(RoomChoices(game, size, "Cup", **room), Format(form), rounds, divisions)
    cup = Cup(ctx, await organising.create(ctx, organiser, choices), organiser, people)
    for user in people:
        await entries.join(ctx, user, cup.id)
    return cup


async def started_cup(ctx, *arguments, **choices):
    return await (await open_cup(ctx, *arguments, **choices)).start()
