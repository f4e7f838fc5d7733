"""One router for all pages."""

from fastapi import APIRouter

from app.web.pages import bots, news
from app.web.pages.gameplay import chat, history, moves, rules, standing_orders, votes
from app.web.pages.notifications import mail_links, pwa, settings
from app.web.pages.rooms import free_seat, front, invitations, my_games, room, seat
from app.web.pages.users import account, auth, language, password_resets, ratings, reports

_GAMEPLAY = (moves, votes, standing_orders, chat, history, rules, bots)
_ROOMS = (room, seat, free_seat, front, my_games, invitations)
_USERS = (auth, password_resets, account, language, ratings, reports)
_NOTIFICATIONS = (settings, mail_links, pwa, news)
PAGE_MODULES = (*_GAMEPLAY, *_ROOMS, *_USERS, *_NOTIFICATIONS)

router = APIRouter(include_in_schema=False)
for module in PAGE_MODULES:
    router.include_router(module.router)
