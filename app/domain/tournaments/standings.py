"""Points, tie-breaks and ranks."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from math import inf
from statistics import fmean
from typing import NamedTuple

from app.domain.tournaments.tournament import ENTERED, Format, Outcome, Participant, Tournament

# A win is worth the same at a table of any size, and the places below it are spread evenly down to 0.
WIN_POINTS = 6
# A Swiss bye takes away a game that was due. A league's only makes up for a schedule that is one game short.
BYE_POINTS = {Format.SWISS: WIN_POINTS, Format.LEAGUE: WIN_POINTS // 2}


class TieBreak(StrEnum):
    # The mean of the points of the rivals met. A bye has no rival, so it neither helps nor harms.
    RIVALS = "rivals"
    WINS = "wins"
    # The mean share of the table's best score, in per cent.
    SHARE = "share"


TIE_BREAKS = {
    Format.SWISS: (TieBreak.RIVALS, TieBreak.WINS, TieBreak.SHARE),
    Format.LEAGUE: (TieBreak.WINS, TieBreak.SHARE),
}


class Row(NamedTuple):
    player: Participant
    # Within the division. Players who are equal in everything share it.
    rank: int
    points: float
    games: int
    byes: int
    tie_breaks: dict[TieBreak, float]
    # What puts the player ahead of the next, if their points are equal.
    ahead_on: TieBreak | None = None


def points_of(outcome: Outcome, seat: int) -> float:
    """Equal places share their points. A forfeit gets none."""
    if not outcome.places or seat in outcome.forfeited:
        return 0
    size, place = len(outcome.places), outcome.places[seat]
    mean_place = place + (outcome.places.count(place) - 1) / 2
    return WIN_POINTS * (size - mean_place) / (size - 1)


def standings_of(tournament: Tournament) -> list[Row]:
    """By division, and the best first. Players of equal rank stand in the order of their seeds."""
    points: defaultdict[int, float] = defaultdict(float)
    games, byes, wins = (defaultdict[int, int](int) for _ in range(3))
    rivals: defaultdict[int, list[int]] = defaultdict(list)
    shares: defaultdict[int, list[float]] = defaultdict(list)
    for table in tournament.tables:
        if (outcome := table.outcome) is None:
            continue
        if table.is_bye:
            points[table.players[0]] += BYE_POINTS[tournament.format]
            byes[table.players[0]] += 1
            continue
        best = max((score for seat, score in enumerate(outcome.scores) if seat not in outcome.forfeited), default=0)
        for seat, number in enumerate(table.players):
            played_on = bool(outcome.places) and seat not in outcome.forfeited
            points[number] += points_of(outcome, seat)
            games[number] += 1
            wins[number] += played_on and outcome.places[seat] == 1
            rivals[number] += table.players[:seat] + table.players[seat + 1 :]
            if outcome.scores:
                shares[number].append(_share(outcome.scores[seat], best) if played_on else 0)

    def row(player: Participant) -> Row:
        number = player.number
        # Rounded as they are shown, so that no invisible digit decides a rank.
        values = {
            TieBreak.RIVALS: round(fmean([points[each] for each in rivals[number]] or [0]), 2),
            TieBreak.WINS: wins[number],
            TieBreak.SHARE: round(fmean(shares[number] or [0]), 1),
        }
        tie_breaks = {each: values[each] for each in TIE_BREAKS[tournament.format]}
        return Row(player, 0, points[number], games[number], byes[number], tie_breaks)

    rows = [row(each) for each in tournament.players if each.status in ENTERED or games[each.number]]
    rows.sort(key=lambda each: (each.player.division, _order(each), each.player.seed or inf, each.player.number))
    return [ranked for _, own in groupby(rows, lambda each: each.player.division) for ranked in _ranked(list(own))]


def _share(score: int, best: int) -> float:
    return 100 if score == best else 100 * max(score, 0) / max(best, 1)


def _order(row: Row) -> list[float]:
    return [-row.points, *(-value for value in row.tie_breaks.values())]


def _ranked(rows: Sequence[Row]) -> list[Row]:
    ranked: list[Row] = []
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        rank = ranked[-1].rank if ranked and _order(ranked[-1]) == _order(row) else len(ranked) + 1
        ahead_on = None
        if below is not None and below.points == row.points:
            ahead_on = next((each for each, value in row.tie_breaks.items() if value != below.tie_breaks[each]), None)
        ranked.append(row._replace(rank=rank, ahead_on=ahead_on))
    return ranked
