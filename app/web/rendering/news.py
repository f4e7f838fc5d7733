"""The words for each kind of news, on pages and in notifications."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from app.domain.errors import translatable
from app.domain.news import NewsKind
from app.services.runtime.news import ShownNews, StoredNews
from app.web.rendering.templates import Renderer
from app.web.rendering.waiting_room import room_title


class NewsText(NamedTuple):
    # A few words, for a mark in My games and for a notification's subject.
    label: str
    sentence: str
    # The page for news that concerns no room.
    path: str = "/games"


TEXTS = {
    NewsKind.TERMS_CHANGED: NewsText(
        translatable("New settings"), translatable("The host changed the settings. The game starts only if you agree.")
    ),
    NewsKind.ROOM_FULL: NewsText(
        translatable("Ready to start"), translatable("Every seat is taken. The others wait for you to start the game.")
    ),
    NewsKind.ACCOUNT_NEEDED: NewsText(
        translatable("Account needed"), translatable("Every seat is taken. This rated game waits for your account.")
    ),
    NewsKind.SEAT_HELD: NewsText(
        translatable("A bot has your seat"), translatable("A bot holds your seat. Take it back to play on.")
    ),
    NewsKind.PAUSE_PROPOSED: NewsText(
        translatable("Vote to pause"), translatable("A player proposes a pause. Please agree or decline.")
    ),
    NewsKind.ABANDON_PROPOSED: NewsText(
        translatable("Vote to abandon"),
        translatable("A player proposes to abandon the game, without a result. Please agree or decline."),
    ),
    NewsKind.PAUSED: NewsText(translatable("Paused"), translatable("The game is paused.")),
    NewsKind.PROPOSAL_DECLINED: NewsText(
        translatable("Proposal declined"), translatable("A proposal that you voted for was declined.")
    ),
    NewsKind.SEAT_FREED: NewsText(translatable("Seat freed"), translatable("The host freed your seat.")),
    NewsKind.KEPT_OUT: NewsText(
        translatable("Seat freed"), translatable("The host freed your seat, and keeps you out of this room.")
    ),
    NewsKind.NOW_HOST: NewsText(
        translatable("You are the host"), translatable("The host has left, so you are the host now.")
    ),
    NewsKind.ROOM_CLOSED: NewsText(
        translatable("Room closed"), translatable("Your room was closed, because it was idle for 14 days.")
    ),
    NewsKind.LINK_REISSUED: NewsText(
        translatable("Link reissued"),
        translatable("The host made a new private link for your seat. The old ones no longer work."),
    ),
    NewsKind.REWOUND: NewsText(translatable("Game rewound"), translatable("An admin rewound your game.")),
    NewsKind.UNSEATED: NewsText(
        translatable("Seat given away"), translatable("An admin gave your seat to another player.")
    ),
    NewsKind.SEATED: NewsText(translatable("New seat"), translatable("An admin gave you a seat in a running game.")),
    NewsKind.UNRATED: NewsText(
        translatable("No longer rated"),
        translatable("Your game is no longer rated, because an admin changed who plays it."),
    ),
    NewsKind.REPORT_ANSWERED: NewsText(
        translatable("New reply"), translatable("An admin has replied to your report."), "/reports"
    ),
    NewsKind.LEAGUE_STARTED: NewsText(
        translatable("League started"), translatable("Your league has started, and all your games in it have begun.")
    ),
    NewsKind.NO_SHOW: NewsText(
        translatable("Withdrawn"),
        translatable("You made no move in your game, so you were withdrawn from the tournament."),
        "/tournaments",
    ),
    NewsKind.SUBSTITUTED_OUT: NewsText(
        translatable("Replaced"),
        translatable("The organiser gave your place in a tournament to a substitute."),
        "/tournaments",
    ),
    NewsKind.SUBSTITUTED_IN: NewsText(
        translatable("You are playing"),
        translatable("The organiser called you up as a substitute in a tournament."),
        "/tournaments",
    ),
    NewsKind.CLOSING_DATE: NewsText(
        translatable("Closing date"),
        translatable(
            "Your tournament has a new closing date. Games that are unfinished then are scored as they stand."
        ),
        "/tournaments",
    ),
    NewsKind.TOURNAMENT_CANCELLED: NewsText(
        translatable("Tournament cancelled"),
        translatable("A tournament that you joined was cancelled."),
        "/tournaments",
    ),
    NewsKind.NEW_SEASON: NewsText(
        translatable("New season"),
        translatable("You are entered in your league’s next season. Withdraw if you do not want to play."),
        "/tournaments",
    ),
}


def path_of(item: StoredNews) -> str:
    return f"/rooms/{item.room_id}" if item.room_id else TEXTS[item.kind].path


def render_news(renderer: Renderer, shown: Sequence[ShownNews], here: str) -> Markup:
    """`here` is the page to return to after dismissing without scripts."""
    rows = [
        (
            item,
            path_of(item),
            room_title(renderer, room) if room else renderer.gettext(TEXTS[item.kind].label),
            renderer.gettext(TEXTS[item.kind].sentence),
        )
        for item, room in shown
    ]
    return renderer.macro("news.html", "news_lines", rows, here)
