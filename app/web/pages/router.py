"""The routes of all pages."""

from fastapi.routing import APIRoute
from starlette.routing import BaseRoute

from app.web.deferred_route import DeferredRoute
from app.web.pages import bots, news
from app.web.pages.gameplay import chat, history, moves, plans, rules, standing_orders, votes
from app.web.pages.notifications import mail_links, pwa, settings
from app.web.pages.reviews import review, try_again
from app.web.pages.rooms import free_seat, front, house_rules, invitations, my_games, pass_and_play, room, seat
from app.web.pages.statistics import archive, hall_of_fame
from app.web.pages.tournaments import organiser, overview, tournament
from app.web.pages.users import account, auth, challenges, language, members, password_resets, ratings, reports

_GAMEPLAY = (moves, plans, votes, standing_orders, chat, history, rules, bots)
_ROOMS = (room, seat, free_seat, front, house_rules, my_games, invitations, pass_and_play)
_USERS = (auth, password_resets, account, language, ratings, reports, members, challenges)
_STATISTICS = (archive, hall_of_fame)
_NOTIFICATIONS = (settings, mail_links, pwa, news)
_TOURNAMENTS = (overview, tournament, organiser)
# These come first, or the history of an upload would take the word `review` for the number of a move.
_REVIEWS = (review, try_again)
PAGE_MODULES = (*_REVIEWS, *_GAMEPLAY, *_ROOMS, *_TOURNAMENTS, *_USERS, *_STATISTICS, *_NOTIFICATIONS)


def page_routes(defer: bool) -> list[BaseRoute]:
    """The modules' own routes. `include_router` would build each of them again, which slows the start."""
    routes = [route for module in PAGE_MODULES for route in module.router.routes]
    for route in routes:
        if isinstance(route, APIRoute):
            route.include_in_schema = False
        if isinstance(route, DeferredRoute) and not defer:
            route.build()
    return routes
