"""Summarizes a game for a notification, in plain text that suits any game and any channel."""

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
from app.services.runtime.transports import Content, GameNews, NotificationKind, PersonalNews, Recipient
from app.web.games.registry import PRESENTERS
from app.web.i18n.durations import describe_time_control, format_duration
from app.web.i18n.translator import Translator, bidi_isolate
from app.web.notifications import labels
from app.web.rendering.house_rules import describe_house_rules
from app.web.rendering.news import TEXTS, path_of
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
    path: str
    label: str
    game: str
    room: str
    headline: str
    details: list[str]
    button: str
    recap_title: str
    recap: list[TurnRecap]
    standings: list[ScoreRow]


def summarize(renderer: Renderer, recipient: Recipient, news: Content) -> GameSummary:
    if isinstance(news, PersonalNews):
        return _summarize_item(renderer, recipient, news)
    view, invited = news.view, news.kind is NotificationKind.INVITATION
    has_played = any(_was_played_by_recipient(view, turn) for turn in _earlier_turns(view))
    return GameSummary(
        path=f"/rooms/{view.room.id}",
        label=renderer.gettext("Rematch") if news.rematch else renderer.gettext(labels.KINDS[news.kind]),
        game=PRESENTERS[view.room.setup.game].title,
        room=_title(renderer, view),
        headline=_headline(renderer, recipient, news),
        details=list(_details(renderer, recipient, news)),
        button=renderer.gettext("See the room") if invited else _button(renderer, view),
        recap_title=renderer.gettext("Since your last turn") if has_played else renderer.gettext("So far"),
        recap=[] if invited else _recap(renderer, view),
        standings=_standings(renderer, view) if view.status is Status.FINISHED or (has_played and view.my_turn) else [],
    )


def _summarize_item(translator: Translator, recipient: Recipient, news: PersonalNews) -> GameSummary:
    item, view, text = news.item, news.view, TEXTS[news.item.kind]
    return GameSummary(
        path=path_of(item),
        label=translator.gettext(text.label),
        game=PRESENTERS[view.room.setup.game].title if view else "Murano",
        room=_title(translator, view) if view else bidi_isolate(recipient.name),
        headline=translator.gettext(text.sentence),
        details=[translator.gettext("Reason: {reason}", reason=bidi_isolate(item.reason))] if item.reason else [],
        button=translator.gettext("See the room") if view else translator.gettext("Read more"),
        recap_title="",
        recap=[],
        standings=[],
    )


def _title(translator: Translator, view: RoomView) -> str:
    """Titles a game by its other players, as My games does, because the host does not tell games apart."""
    if view.room.name or view.my_seat is None:
        return room_title(translator, view.room)
    return translator.gettext("With {names}", names=_other_players(translator, view))


def _other_players(translator: Translator, view: RoomView) -> str:
    return translator.join_list(
        [translator.player(name) for seat, name in enumerate(view.room.names) if seat != view.my_seat]
    )


def _button(translator: Translator, view: RoomView) -> str:
    return translator.gettext("Play your turn") if view.my_turn else translator.gettext("Go to the table")


def _headline(translator: Translator, recipient: Recipient, news: GameNews) -> str:
    view = news.view
    name = bidi_isolate(recipient.name if view.my_seat is None else view.room.names[view.my_seat])
    match news.kind:
        case NotificationKind.TURN:
            return translator.gettext("It is your turn, {name}.", name=name)
        case NotificationKind.REMINDER:
            return translator.gettext("Your time is running out, {name}.", name=name)
        case NotificationKind.INVITATION if news.rematch:
            return translator.gettext("{name} asks for a rematch", name=translator.player(news.inviter))
        case NotificationKind.INVITATION:
            return translator.gettext(
                "{inviter} invites you to a game, {name}.", inviter=translator.player(news.inviter), name=name
            )
        case NotificationKind.START:
            return translator.gettext("Your game has started, {name}.", name=name)
    winners = view.result.winners if view.result else ()
    if not winners:
        return translator.gettext("Your game has ended without a result, {name}.", name=name)
    if winners == (view.my_seat,):
        return translator.gettext("You have won, {name}!", name=name)
    names = translator.join_list([translator.player(view.room.names[seat]) for seat in winners])
    return translator.ngettext("{names} has won.", "{names} share the win.", len(winners), names=names)


def _details(translator: Translator, recipient: Recipient, news: GameNews) -> Iterator[str]:
    view, room = news.view, news.view.room
    if view.my_turn and view.my_seat is not None and (missed := view.table_status.timeout_count(view.my_seat)):
        yield translator.ngettext(
            "Your time ran out, so a bot played your last turn.",
            "Your time ran out, so a bot played your last {n} turns.",
            missed,
        )
    if news.deadline is not None:
        deadline = labels.format_local_time(translator, news.deadline, recipient.preferences.zone)
        if view.my_seat is not None and view.clock.runs_out_at(view.my_seat) == view.clock.must_move_by(view.my_seat):
            yield translator.gettext("Play by {deadline}, or you lose on time.", deadline=deadline)
        else:
            yield translator.gettext("Play by {deadline}, or a bot plays this turn for you.", deadline=deadline)
    if news.kind in (NotificationKind.INVITATION, NotificationKind.START):
        yield translator.gettext("At the table: {names}.", names=_other_players(translator, view))
        if room.turn_seconds is not None:
            yield translator.gettext("Time for each turn: {time}.", time=format_duration(translator, room.turn_seconds))
        if room.time_control is not None:
            yield translator.gettext("Game clock: {time}.", time=describe_time_control(translator, room.time_control))
        if room.setup.edition_file is not None:
            yield translator.gettext("Edition: {name}.", name=bidi_isolate(room.setup.edition_file.name))
        yield from describe_house_rules(translator, room.setup)


def _recap(renderer: Renderer, view: RoomView) -> list[TurnRecap]:
    narrator = PRESENTERS[view.room.setup.game].narrator(view.room.setup)
    recap: list[TurnRecap] = []
    for turn in takewhile(lambda each: not _was_played_by_recipient(view, each), _earlier_turns(view)):
        events = [event for entry in turn for event in entry.events]
        lines = [
            line.text
            for event in events
            if (line := table_event_line(renderer, event) or narrator.line(renderer, event))
        ]
        if recap and len(lines) + sum(len(each.lines) for each in recap) > MAX_RECAP_LINES:
            recap.append(TurnRecap("…", [renderer.gettext("What happened before is in the table’s log.")]))
            break
        if lines:
            name = (
                renderer.gettext("At the table")
                if turn[0].seat is None
                else renderer.player(view.room.names[turn[0].seat])
            )
            recap.append(TurnRecap(name, lines[-MAX_RECAP_LINES:]))
    return recap[::-1]


def _earlier_turns(view: RoomView) -> Iterator[list[HistoryEntry]]:
    """Returns the turns newest first, without the moves of the recipient's own unfinished turn."""
    began = view.clock.seats[view.my_seat].turn if view.started and view.my_seat is not None else None
    entries = dropwhile(
        lambda entry: began is not None and entry.seq > began and entry.seat == view.my_seat, view.log()
    )
    return ([*turn][::-1] for _, turn in groupby(entries, attrgetter("seat")))


def _was_played_by_recipient(view: RoomView, turn: list[HistoryEntry]) -> bool:
    """A turn that a bot or a standing order played for the recipient does not count, because they have not seen it."""
    missed = any(isinstance(event, TimedOut | Replaced) for entry in turn for event in entry.events)
    return turn[0].seat == view.my_seat and not missed and any(entry.is_own_move for entry in turn)


def _standings(translator: Translator, view: RoomView) -> list[ScoreRow]:
    position = view.as_spectator().position()
    if position is None:
        return []
    scores = position.scores
    seats = (view.result or result_of(Standing(scores, position.money), view.resigned, view.table_status.away)).ranking
    return [ScoreRow(_standing_name(translator, view, seat), scores[seat], seat == view.my_seat) for seat in seats]


def _standing_name(translator: Translator, view: RoomView, seat: int) -> str:
    """Names a forfeit, which explains why a seat stands below one with fewer points."""
    name = translator.player(view.room.names[seat])
    if seat in view.out_of_time:
        return translator.gettext("{name} (out of time)", name=name)
    if seat in view.resigned:
        return translator.gettext("{name} (resigned)", name=name)
    return translator.gettext("{name} (left to a bot)", name=name) if seat in view.table_status.away else name
