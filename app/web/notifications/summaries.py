"""A game's news in sentences, for any game and any channel. All of it is plain text."""

from collections.abc import Iterator
from itertools import dropwhile, groupby, takewhile
from operator import attrgetter
from typing import NamedTuple

from app.domain.game import Standing
from app.domain.history import HistoryEntry
from app.domain.log_entries import Replaced, TimedOut
from app.domain.result import result_of
from app.domain.room import Status
from app.services.runtime.room_view import RoomView
from app.services.runtime.transports import GameNews, NotificationKind, Recipient
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import format_duration
from app.web.i18n.translator import isolated
from app.web.notifications import labels
from app.web.rendering.table_events import table_event_line
from app.web.rendering.templates import Renderer
from app.web.rendering.waiting_room import room_title

MAX_RECAP_LINES = 30


class TurnRecap(NamedTuple):
    """What one player did."""

    name: str
    lines: list[str]


class ScoreRow(NamedTuple):
    name: str
    points: int
    mine: bool


class GameSummary(NamedTuple):
    room_id: str
    label: str
    game: str
    room: str
    headline: str
    details: list[str]
    button: str
    recap_title: str
    recap: list[TurnRecap]
    standings: list[ScoreRow]


def summarize(renderer: Renderer, recipient: Recipient, news: GameNews) -> GameSummary:
    view, invited = news.view, news.kind is NotificationKind.INVITATION
    has_played = any(_was_played_by_reader(view, turn) for turn in _earlier_turns(view))
    return GameSummary(
        room_id=view.room.id,
        label=renderer.gettext(labels.KINDS[news.kind]),
        game=PRESENTERS[view.room.setup.game].title,
        room=_title(renderer, view),
        headline=_headline(renderer, recipient, news),
        details=list(_details(renderer, recipient, news)),
        button=renderer.gettext("See the room") if invited else _button(renderer, view),
        recap_title=renderer.gettext("Since your last turn") if has_played else renderer.gettext("So far"),
        recap=[] if invited else _recap(renderer, view),
        standings=_standings(view) if view.status is Status.FINISHED or (has_played and view.my_turn) else [],
    )


def _title(renderer: Renderer, view: RoomView) -> str:
    """As in My games: a player tells their games apart by the company, not by the host."""
    if view.room.name or view.my_seat is None:
        return room_title(renderer, view.room)
    return renderer.gettext("With {names}", names=_other_players(renderer, view))


def _other_players(renderer: Renderer, view: RoomView) -> str:
    return renderer.listing([isolated(name) for seat, name in enumerate(view.room.names) if seat != view.my_seat])


def _button(renderer: Renderer, view: RoomView) -> str:
    return renderer.gettext("Play your turn") if view.my_turn else renderer.gettext("Go to the table")


def _headline(renderer: Renderer, recipient: Recipient, news: GameNews) -> str:
    view = news.view
    name = isolated(recipient.name if view.my_seat is None else view.room.names[view.my_seat])
    match news.kind:
        case NotificationKind.TURN:
            return renderer.gettext("It is your turn, {name}.", name=name)
        case NotificationKind.REMINDER:
            return renderer.gettext("Your time is running out, {name}.", name=name)
        case NotificationKind.INVITATION:
            return renderer.gettext(
                "{inviter} invites you to a game, {name}.", inviter=isolated(news.inviter), name=name
            )
        case NotificationKind.START:
            return renderer.gettext("Your game has started, {name}.", name=name)
    winners = view.result.winners if view.result else ()
    if not winners:
        return renderer.gettext("Your game has ended without a result, {name}.", name=name)
    if winners == (view.my_seat,):
        return renderer.gettext("You have won, {name}!", name=name)
    names = renderer.listing([isolated(view.room.names[seat]) for seat in winners])
    return renderer.ngettext("{names} has won.", "{names} share the win.", len(winners), names=names)


def _details(renderer: Renderer, recipient: Recipient, news: GameNews) -> Iterator[str]:
    view, room = news.view, news.view.room
    if news.deadline is not None:
        deadline = labels.format_local_time(renderer, news.deadline, recipient.preferences.zone)
        yield renderer.gettext("Play by {deadline}, or a bot plays this turn for you.", deadline=deadline)
    if news.kind in (NotificationKind.INVITATION, NotificationKind.START):
        yield renderer.gettext("At the table: {names}.", names=_other_players(renderer, view))
        if room.turn_seconds is not None:
            yield renderer.gettext("Time for each turn: {time}.", time=format_duration(renderer, room.turn_seconds))


def _recap(renderer: Renderer, view: RoomView) -> list[TurnRecap]:
    narrator = PRESENTERS[view.room.setup.game].narrator(view.room.setup)
    recap: list[TurnRecap] = []
    for turn in takewhile(lambda each: not _was_played_by_reader(view, each), _earlier_turns(view)):
        events = [event for entry in turn for event in entry.events]
        lines = [
            line.text
            for event in events
            if (line := table_event_line(renderer, event) or narrator.line(renderer, event))
        ]
        if recap and len(lines) + sum(len(told.lines) for told in recap) > MAX_RECAP_LINES:
            recap.append(TurnRecap("…", [renderer.gettext("What happened before is in the table’s log.")]))
            break
        if lines:
            name = renderer.gettext("At the table") if turn[0].seat is None else isolated(view.room.names[turn[0].seat])
            recap.append(TurnRecap(name, lines[-MAX_RECAP_LINES:]))
    return recap[::-1]


def _earlier_turns(view: RoomView) -> Iterator[list[HistoryEntry]]:
    """Newest first, without what the reader has played of a turn that they left unfinished."""
    began = view.clock.seats[view.my_seat].turn if view.started and view.my_seat is not None else None
    entries = dropwhile(
        lambda entry: began is not None and entry.seq > began and entry.seat == view.my_seat, view.log()
    )
    return ([*turn][::-1] for _, turn in groupby(entries, attrgetter("seat")))


def _was_played_by_reader(view: RoomView, turn: list[HistoryEntry]) -> bool:
    """A turn that a bot played for them is news to them."""
    missed = any(isinstance(event, TimedOut | Replaced) for entry in turn for event in entry.events)
    return turn[0].seat == view.my_seat and not missed and any(entry.move is not None for entry in turn)


def _standings(view: RoomView) -> list[ScoreRow]:
    position = view.as_spectator().position()
    if position is None:
        return []
    scores = position.scores
    seats = (view.result or result_of(Standing(scores, position.money), view.resigned, view.table_status.away)).ranking
    return [ScoreRow(isolated(view.room.names[seat]), scores[seat], seat == view.my_seat) for seat in seats]
