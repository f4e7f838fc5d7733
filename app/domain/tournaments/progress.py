"""What a running tournament does next: who is withdrawn, which tables are seated and begin, and when it ends."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import groupby

from app.domain.tournaments import league, swiss
from app.domain.tournaments.standings import standings_of
from app.domain.tournaments.tournament import (
    EventKind,
    Format,
    Outcome,
    Pairing,
    PlayerStatus,
    Tournament,
    TournamentStatus,
)

_BYE = Outcome(places=(1,))


def without_player(tournament: Tournament, number: int, kind: EventKind, now: datetime) -> Tournament:
    """A player who has not played is removed. Anyone else keeps their results, and the log says why they left."""
    player = tournament.by_number[number]
    if tournament.status is TournamentStatus.OPEN or player.status is PlayerStatus.STANDBY:
        return replace(tournament, players=tuple(each for each in tournament.players if each.number != number))
    if player.status is not PlayerStatus.ACTIVE:
        return tournament
    return tournament.with_players([player._replace(status=PlayerStatus.WITHDRAWN)]).with_event(
        kind, now, player=number
    )


def with_due_changes(tournament: Tournament, now: datetime) -> Tournament:
    """Applies every due change that needs neither seating nor a room. It is idempotent."""
    if tournament.status is TournamentStatus.FINISHED and tournament.unfinished:
        # An admin has rewound one of its games.
        unranked = tournament.with_players(each._replace(rank=None) for each in tournament.players)
        tournament = replace(unranked, status=TournamentStatus.PLAYING)
    if tournament.status is TournamentStatus.CANCELLED:
        return tournament
    if tournament.status is TournamentStatus.FINISHED:
        return _with_final_ranks(tournament)
    for player in tournament.players:
        if player.gone:
            tournament = without_player(tournament, player.number, EventKind.REMOVED, now)
    if tournament.status is TournamentStatus.OPEN:
        return cancelled(tournament, now) if tournament.organiser_gone else tournament
    for table in tournament.tables:
        if table.no_show_seat is not None:
            tournament = without_player(tournament, table.players[table.no_show_seat], EventKind.NO_SHOW, now)
            tournament = tournament.with_tables([table._replace(no_show_seat=None)])
    tournament = tournament.with_tables(_unplayable(tournament, now))
    if tournament.unfinished or needs_seating(tournament):
        return tournament
    return _with_final_ranks(replace(tournament, status=TournamentStatus.FINISHED)).with_event(EventKind.FINISHED, now)


def cancelled(tournament: Tournament, now: datetime) -> Tournament:
    return replace(tournament, status=TournamentStatus.CANCELLED).with_event(EventKind.CANCELLED, now)


def needs_seating(tournament: Tournament) -> bool:
    if tournament.status is not TournamentStatus.PLAYING or len(tournament.active) < 2:
        return False
    if tournament.format is Format.LEAGUE:
        return not tournament.tables
    return not tournament.unfinished and tournament.last_round < tournament.rounds


def next_tables(tournament: Tournament, at_once: bool) -> list[Pairing]:
    """Seats a whole league, or the next Swiss round. This may take a second, so it runs off the event loop."""
    seated = _league(tournament, at_once) if tournament.format is Format.LEAGUE else _swiss_round(tournament)
    return [
        Pairing(number, round_number, players, outcome=_BYE if len(players) == 1 else None)
        for number, (round_number, players) in enumerate(
            sorted(seated, key=lambda each: each[0]), len(tournament.tables) + 1
        )
    ]


def ready_tables(tournament: Tournament, at_once: bool) -> Iterator[Pairing]:
    """Yields the tables that begin now, without their withdrawn players.

    Unless games run `at_once`, a table waits for its players' earlier games.
    """
    if tournament.status is not TournamentStatus.PLAYING:
        return
    busy: set[int] = set()
    for table in tournament.unfinished:
        players = tuple(each for each in table.players if each in tournament.active)
        if table.room_id is None and len(players) > 1 and (at_once or busy.isdisjoint(players)):
            yield table._replace(players=players)
        busy.update(players)


def _league(tournament: Tournament, at_once: bool) -> Iterator[tuple[int, tuple[int, ...]]]:
    """A player who has withdrawn since the start is seated too, so that no division is left with one player."""
    entered = sorted(tournament.entered, key=lambda each: (each.division, each.seed or 0))
    # Divisions have two sizes at most.
    schedule = cache(league.schedule)
    for _, own in groupby(entered, lambda each: each.division):
        numbers = [each.number for each in own]
        rounds = schedule(len(numbers), tournament.table_size, tournament.rounds, at_once)
        games = dict.fromkeys(numbers, 0)
        for round_number, tables in enumerate(rounds, 1):
            for table in tables:
                yield round_number, tuple(numbers[each] for each in table)
                for each in table:
                    games[numbers[each]] += 1
        for number, count in games.items():
            if count < tournament.rounds:
                playing = [{numbers[each] for table in tables for each in table} for tables in rounds]
                yield max(at for at, seated in enumerate(playing, 1) if number not in seated), (number,)


def _swiss_round(tournament: Tournament) -> Iterator[tuple[int, tuple[int, ...]]]:
    rows = standings_of(tournament)
    points = {row.player.number: row.points for row in rows if row.player.number in tournament.active}
    round_number = tournament.last_round + 1
    for table in swiss.seat_round(points, [each.players for each in tournament.tables], tournament.table_size):
        yield round_number, table


def _unplayable(tournament: Tournament, now: datetime) -> Iterator[Pairing]:
    """Yields, with an outcome, the tables that cannot begin: too few players are left, or the date has passed."""
    for table in tournament.unfinished:
        if table.room_id is not None:
            continue
        absent = tuple(seat for seat, each in enumerate(table.players) if each not in tournament.active)
        size = len(table.players)
        if size - len(absent) < 2:
            places = tuple(size if seat in absent else 1 for seat in range(size))
            yield table._replace(outcome=Outcome(places, forfeited=absent))
        elif table.is_closed(now):
            yield table._replace(outcome=Outcome())


def _with_final_ranks(tournament: Tournament) -> Tournament:
    return tournament.with_players(row.player._replace(rank=row.rank) for row in standings_of(tournament))
