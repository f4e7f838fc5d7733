"""The words for a tournament's tie-breaks and for its log."""

from datetime import UTC, datetime

from babel.dates import format_datetime
from markupsafe import Markup

from app.domain.errors import translatable
from app.domain.tournaments.standings import TieBreak
from app.domain.tournaments.tournament import EventKind, Tournament, TournamentEvent
from app.web.i18n.durations import format_duration
from app.web.rendering.templates import Renderer

AHEAD_ON = {
    TieBreak.RIVALS: translatable("Ahead of {name} for stronger rivals: {own} to {theirs} points on average."),
    TieBreak.WINS: translatable("Ahead of {name} on wins: {own} to {theirs}."),
    TieBreak.SHARE: translatable("Ahead of {name} on share of the best score: {own}% to {theirs}%."),
}
_LOG = {
    EventKind.STARTED: translatable("The tournament started."),
    EventKind.WITHDREW: translatable("{player} withdrew."),
    EventKind.REMOVED: translatable("{player} can no longer play on this site, and was withdrawn."),
    EventKind.NO_SHOW: translatable("{player} made no move in a game, and was withdrawn."),
    EventKind.REPLACED: translatable("The organiser replaced {player} with {substitute}."),
    EventKind.EXTENDED: translatable("The organiser extended round {round} by {time}."),
    EventKind.CLOSING_SET: translatable("The organiser set the closing date of round {round} to {date}."),
    EventKind.CLOSING_LIFTED: translatable("The organiser lifted the closing date of round {round}."),
    EventKind.DECIDED: translatable("Table {table} reached its closing date, and was ended as it stood."),
    EventKind.STALLED: translatable("Table {table} could not go on, and was ended as it stood."),
    EventKind.REWOUND: translatable("An admin rewound the game at table {table}."),
    EventKind.FINISHED: translatable("The tournament finished."),
    EventKind.CANCELLED: translatable("The tournament was cancelled."),
}
_LOG_FOR_ALL_ROUNDS = {
    EventKind.EXTENDED: translatable("The organiser extended all unfinished games by {time}."),
    EventKind.CLOSING_SET: translatable("The organiser set the closing date of all unfinished games to {date}."),
    EventKind.CLOSING_LIFTED: translatable("The organiser lifted all closing dates."),
}


def log_line(renderer: Renderer, tournament: Tournament, event: TournamentEvent) -> Markup:
    facts = dict(event.facts)
    for name in facts.keys() & {"player", "substitute"}:
        facts[name] = renderer.player(tournament.by_number[facts[name]].user.name)
    if "seconds" in facts:
        facts["time"] = format_duration(renderer, facts["seconds"])
    if facts.get("date"):
        facts["date"] = date_markup(renderer, datetime.fromisoformat(facts["date"]))
    for_all = facts.get("round") is None and _LOG_FOR_ALL_ROUNDS.get(event.kind)
    return renderer.html(for_all or _LOG[event.kind], **facts)


def date_markup(renderer: Renderer, moment: datetime) -> Markup:
    """In UTC, until the page's script shows it in the browser's zone."""
    text = format_datetime(moment, "short", tzinfo=UTC, locale=renderer.language)
    return Markup('<time datetime="{}">{} UTC</time>').format(moment.isoformat(timespec="seconds"), text)
