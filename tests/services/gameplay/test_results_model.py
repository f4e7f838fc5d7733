"""Whatever players, clocks and admins do to a game, it has one result, its log replays, and it can go on."""

import asyncio
import random
import shutil
from collections import Counter, deque
from functools import wraps

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from app.bootstrap import build_context
from app.domain.clock import DAY, HOLIDAY_DAYS, HOUR
from app.domain.errors import Refusal
from app.domain.log_entries import Motion
from app.domain.record import replay
from app.domain.room import Status
from app.services.admin import repairs, users, verify
from app.services.bots import turns
from app.services.gameplay import history, moves, records, stand_ins, votes
from app.services.rooms import lobby
from app.services.runtime.transports import GameNews, NotificationKind
from app.services.users import accounts, personal_data, ratings
from app.settings import Settings
from app.storage import schema
from app.storage.notifications.preferences import Preferences, Recipient
from app.web.i18n.languages import ENGLISH
from app.web.notifications.summaries import summarize
from app.web.rendering.room_renderer import RoomRenderer
from app.web.rendering.templates import renderer_for
from tests.support.admin import member, order
from tests.support.hourglass import Hourglass
from tests.support.results import players, seated
from tests.support.sites import Unshuffled, look, move

NAMES = ("Ada", "Ben", "Cy", "Di")
# Taken modulo the number of seats.
SEATS = st.integers(0, len(NAMES) - 1)


def awaited(method):
    """Hypothesis calls plain functions, so each step runs in the machine's event loop."""

    @wraps(method)
    def run(self, **arguments):
        return self.runner.run(method(self, **arguments))

    return run


def running(machine):
    return machine.view.status is Status.PLAYING


def expected_places(position, resigned, away):
    """The manual's rule, written without the domain's code."""
    seats = range(len(position.scores))
    played_on = [seat for seat in seats if seat not in resigned | away]
    totals = sorted(((position.scores[seat], position.money[seat]) for seat in played_on), reverse=True)
    places = {seat: totals.index((position.scores[seat], position.money[seat])) + 1 for seat in played_on}
    for group in (away - resigned, resigned):
        places |= dict.fromkeys(group, len(places) + len(group) if places else 1)
    return tuple(places[seat] for seat in seats)


class RatedGame(RuleBasedStateMachine):
    def __init__(self, game, site_settings, seen):
        super().__init__()
        self.game, self.seen = game, seen
        self.runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.ctx = build_context(site_settings, chance=Unshuffled(0))
        self.time = Hourglass(self.ctx)
        self.ctx.bot_pool.think = self.think
        # The model: who has resigned, now and at each row of the log, and who can never act again.
        self.resigned, self.resigned_at, self.gone = frozenset(), {}, set()
        self.holiday_seconds = {}
        self.view = self.checked = None

    def teardown(self):
        self.runner.run(self.ctx.close())
        self.runner.close()

    async def think(self, _level, situation, *_):
        return (self.choose(situation.legal_moves),)

    def choose(self, legal_moves):
        """Picks a verb first, and prefers those that bring the end of a turn or of the game nearer."""
        verbs = sorted({each.split()[0] for each in legal_moves})
        weights = [5 if verb in ("end", "buy") else 1 for verb in verbs]
        (verb,) = self.random.choices(verbs, weights)
        return self.random.choice([each for each in legal_moves if each.split()[0] == verb])

    async def attempt(self, seat, action, *arguments):
        """Returns whether the player's action was accepted. A refused one must change nothing."""
        seat %= len(self.table.users)
        if seat in self.gone:
            return False
        seq = (await look(self.ctx, self.table)).seq
        try:
            await action(self.ctx, self.table.users[seat], self.table.id, *arguments)
        except Refusal:
            assert (await look(self.ctx, self.table)).seq == seq
            return False
        self.seen[action.__name__] += 1
        return True

    @initialize(seats=st.integers(2, 4), turn_seconds=st.sampled_from([DAY, 60, None]), number=st.integers(0, 999))
    @awaited
    async def start(self, seats, turn_seconds, number):
        self.random = random.Random(number)
        await self.ctx.time.tick()
        self.admin = await member(self.ctx, "Root", admin=True)
        self.table = await seated(
            self.ctx, await players(self.ctx, *NAMES[:seats]), self.game, turn_seconds=turn_seconds
        )
        await self.play_moves(4)

    async def play_moves(self, count):
        """Returns the last mover's views before and after that move, or None if no player could make it."""
        for _ in range(count):
            await turns.play_due_moves(self.ctx, self.table.id)
            if not (seats := (await look(self.ctx, self.table)).awaited):
                return None
            before = await look(self.ctx, self.table, seats[0])
            after = await move(self.ctx, self.table, seats[0], self.choose(before.position().legal_moves))
        return before, after

    @precondition(running)
    @rule(count=st.integers(3, 15))
    @awaited
    async def play(self, count):
        await self.play_moves(count)

    @precondition(running)
    @rule()
    @awaited
    async def move_and_undo(self):
        if views := await self.play_moves(1):
            before, after = views
            assert await self.attempt(before.my_seat, moves.undo, after.seq) == after.can_undo
            undone = await look(self.ctx, self.table, before.my_seat)
            assert undone.game_view() == (before if after.can_undo else after).game_view()

    @precondition(running)
    @rule(seconds=st.sampled_from([60, HOUR, 3 * DAY, 15 * DAY]), times=st.sampled_from([1, 5]), pause=st.booleans())
    @awaited
    async def wait(self, seconds, times, pause):
        for seat in range(len(self.table.users) if pause else 0):
            await self.attempt(seat, votes.vote, Motion.PAUSE)
        for _ in range(times):
            before, began = await look(self.ctx, self.table), self.ctx.time.now()
            await self.time.run(seconds)
            await turns.play_due_moves(self.ctx, self.table.id)
            after = await look(self.ctx, self.table)
            self.seen["timeout"] += len(after.table_status.missed) > len(before.table_status.missed)
            if before.control.halted and after.status is Status.PLAYING:
                for seat in range(len(self.table.users)):
                    assert after.clock.holiday_left(seat, began + seconds) == before.clock.holiday_left(seat, began)
            for seat in before.awaited:
                if (deadline := before.clock.deadline(seat)) and deadline <= began + seconds:
                    assert after.seq > before.seq
        if pause:
            await self.attempt(0, votes.resume)

    @precondition(running)
    @rule(seat=SEATS, rivals_resign=st.booleans())
    @awaited
    async def stay_away(self, seat, rivals_resign):
        """The others play on until a bot holds this seat."""
        seats = range(len(self.table.users))
        seat %= len(seats)
        for _ in range(60):
            await turns.play_due_moves(self.ctx, self.table.id)
            view = await look(self.ctx, self.table)
            if seat not in view.control.present or not view.awaited:
                break
            if view.awaited[0] != seat:
                await self.play_moves(1)
                continue
            await self.time.run(15 * DAY)
            await self.attempt(seat + 1, stand_ins.replace_inactive, seat)
        for rival in seats if rivals_resign else ():
            if rival != seat and (await look(self.ctx, self.table)).status is Status.PLAYING:
                await self.resign_seat(rival)

    @precondition(running)
    @rule(seat=SEATS)
    @awaited
    async def resign(self, seat):
        await self.resign_seat(seat % len(self.table.users))

    async def resign_seat(self, seat):
        accepted = await self.attempt(seat, moves.resign)
        assert accepted == (seat not in self.resigned | self.gone)
        self.resigned |= {seat} if accepted else set()

    @precondition(running)
    @rule(motion=st.sampled_from([Motion.PAUSE, Motion.PAUSE, Motion.ABANDON]), everyone=st.booleans())
    @awaited
    async def propose(self, motion, everyone):
        for seat in range(len(self.table.users) if everyone else 1):
            await self.attempt(seat, votes.vote, motion)

    @precondition(running)
    @rule(seat=SEATS)
    @awaited
    async def answer(self, seat):
        await self.attempt(seat, votes.resume if self.view.table_status.paused else votes.decline)

    @precondition(lambda self: running(self) and self.view.room.turn_seconds == DAY)
    @rule(seat=SEATS, days=st.integers(1, HOLIDAY_DAYS), come_back=st.booleans())
    @awaited
    async def holiday(self, seat, days, come_back):
        await self.attempt(seat, votes.take_holiday, days)
        if come_back:
            await self.attempt(seat, votes.end_holiday)

    @precondition(running)
    @rule(seat=SEATS, other=SEATS)
    @awaited
    async def take_back_or_hand_over_a_seat(self, seat, other):
        await self.attempt(seat, stand_ins.reclaim_seat)
        await self.attempt(seat, stand_ins.replace_inactive, other)

    @precondition(lambda self: len(self.resigned_at) > 2 or not running(self))
    @rule(back=st.integers(0, 20))
    @awaited
    async def rewind(self, back):
        rows = sorted(self.resigned_at, reverse=True)[1:]
        to = rows[back % len(rows)]
        await repairs.rewind(self.ctx, await order(self.ctx, self.admin, self.table), to)
        self.resigned = self.resigned_at[to]
        self.seen["rewind"] += 1

    # Early bans and deletions would leave too little of the game to test.
    @precondition(lambda self: len(self.resigned_at) > 3)
    @rule(seat=SEATS, delete=st.booleans())
    @awaited
    async def ban_or_delete(self, seat, delete):
        seat %= len(self.table.users)
        if seat in self.gone:
            return
        if delete:
            await personal_data.delete(self.ctx, self.table.users[seat], "", "127.0.0.1")
            self.resigned |= {seat} if running(self) else set()
        else:
            await users.ban(self.ctx, self.admin, self.table.users[seat].id, "Cheating")
        self.gone.add(seat)
        self.seen["delete" if delete else "ban"] += 1

    @invariant()
    @awaited
    async def everything_agrees(self):
        view = self.view = await look(self.ctx, self.table)
        assert view.resigned == self.resigned
        self.resigned_at[view.seq] = self.resigned
        if self.checked == (view.seq, view.room.version):
            return
        self.checked = (view.seq, view.room.version)
        findings = await verify.verify(self.ctx, self.admin, self.table.id)
        assert [str(fault) for finding in findings for fault in finding.faults] == []
        (listed,) = (await lobby.list_rooms(self.ctx, of=self.table.users[0])).items
        assert (listed.room.status, listed.awaited, listed.resigned) == (view.status, view.awaited, self.resigned)
        if running(self):
            self.check_that_it_can_go_on(view)
            self.check_that_holidays_never_grow(view)
        places = ()
        if view.status is Status.FINISHED:
            places = expected_places(view.position(), self.resigned, view.table_status.away)
            await self.check_table_record_and_mail(view, places)
        else:
            assert (view.result, view.position().winners) == (None, ())
        await self.check_ratings(view, places)

    def check_that_it_can_go_on(self, view):
        control = view.control
        assert not self.gone & control.present
        if control.halted:
            assert view.closes_at is not None
        else:
            assert control.awaited or control.server_to_move
        if view.room.turn_seconds:
            assert all(view.clock.deadline(seat) for seat in control.awaited)

    def check_that_holidays_never_grow(self, view):
        now = self.ctx.time.now()
        for seat, own in enumerate(view.clock.seats):
            left = own.holidays * DAY + view.clock.holiday_left(seat, now)
            assert 0 <= left <= self.holiday_seconds.get(seat, HOLIDAY_DAYS * DAY)
            self.holiday_seconds[seat] = left

    async def check_table_record_and_mail(self, view, places):
        winners = tuple(seat for seat, place in enumerate(places) if place == 1)
        assert winners
        assert (view.result.places, view.position().winners) == (places, winners)
        renderer = renderer_for(ENGLISH)
        regions = RoomRenderer(renderer).render_all(view)
        assert tuple(seat for seat in range(len(places)) if "Winner" in regions[f"who-{seat}"]) == winners

        data = (await records.record_of(self.ctx, self.table.id)).model_dump_json(exclude_none=True).encode()
        record = records.read_record(data)
        assert deque(replay(record), maxlen=1).pop().position(left_to_bot=record.left_to_bot).winners == winners
        uploaded = await history.of_upload(self.ctx, await history.upload(self.ctx, data, "127.0.0.1"))
        for timeline in (uploaded, await history.of_room(self.ctx, None, self.table.id)):
            assert timeline.after(timeline.last).result == view.result

        for seat, user in enumerate(self.table.users):
            news = GameNews(NotificationKind.END, await look(self.ctx, self.table, seat))
            mail = summarize(renderer, Recipient(user.id, user.name, True, False, Preferences()), news)
            assert mail.headline.startswith("You have won") == (winners == (seat,))
            line = [row.mine for row in mail.standings].index(True)
            assert sorted(places)[line] == places[seat]
            assert mail.standings[line].name.endswith("(resigned)") == (seat in self.resigned)
            assert mail.standings[line].name.endswith("(left to a bot)") == (seat in record.left_to_bot)
        self.seen["finished"] += 1

    async def check_ratings(self, view, places):
        forfeited = self.resigned | view.table_status.away
        changes = sorted(await ratings.of_room(self.ctx, self.table.id), key=lambda each: each.seat)
        assert tuple(each.place for each in changes) == places
        for each in changes:
            assert each.forfeited == (each.seat in forfeited)
            assert not each.forfeited or each.after.rating <= each.before.rating
            profile = await ratings.history(self.ctx, None, each.user.id, self.game)
            assert [game.own for game in profile.games] == [each]
        leaderboard, _ = await ratings.leaderboard(self.ctx, self.game)
        assert {each.user.id: (each.rating, each.games, each.wins) for each in leaderboard} == {
            each.user.id: (each.after.rating, 1, int(each.place == 1)) for each in changes if each.seat not in self.gone
        }


@pytest.fixture(scope="module")
def empty_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")

    async def migrate():
        ctx = build_context(Settings(data_dir=folder))
        await schema.migrate(ctx.database)
        await ctx.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate())
    return folder


@pytest.fixture(params=["murano", "serenissima"])
def new_machine(request, empty_site, tmp_path_factory, monkeypatch):
    async def accept_any_password(*_):
        pass

    monkeypatch.setattr(accounts, "require_password", accept_any_password)

    def make(seen):
        folder = shutil.copytree(empty_site, tmp_path_factory.mktemp("site"), dirs_exist_ok=True)
        return RatedGame(request.param, Settings(data_dir=folder, bot_pause_seconds=0, rate_limits=False), seen)

    return make


def test_every_view_of_a_game_agrees_after_any_mix_of_events(new_machine, slow):
    seen = Counter()
    limits = settings(
        max_examples=6 if slow else 3,
        stateful_step_count=25 if slow else 12,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(1)(lambda: new_machine(seen)), settings=limits)
    # A run in which hardly anything happened would have checked nothing.
    assert len(+seen) >= (6 if slow else 2)


def test_every_view_agrees_when_the_rivals_of_an_absent_player_resign(new_machine):
    machine = new_machine(Counter())
    try:
        machine.start(seats=3, turn_seconds=None, number=0)
        machine.stay_away(seat=1, rivals_resign=True)
        machine.everything_agrees()
    finally:
        machine.teardown()
    assert (machine.view.result.places, machine.view.result.forfeited) == ((3, 1, 3), {0, 1, 2})


@pytest.mark.slow
def test_every_view_agrees_when_a_bot_holds_the_leaders_seat_in_the_last_moves(new_machine):
    machine = new_machine(Counter())

    def play_to_the_end():
        machine.play(count=10_000)
        machine.everything_agrees()
        return machine.view

    try:
        machine.start(seats=2, turn_seconds=None, number=0)
        end = play_to_the_end()
        (leader,) = end.result.winners
        machine.resigned_at[end.seq - 1] = frozenset()
        machine.rewind(back=0)
        machine.everything_agrees()
        machine.ban_or_delete(seat=leader, delete=False)
        end = play_to_the_end()
    finally:
        machine.teardown()
    assert end.position().scores[leader] >= end.position().scores[1 - leader]
    assert (end.result.winners, end.result.forfeited) == ((1 - leader,), {leader})
