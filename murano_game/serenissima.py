"""Types and helpers for Serenissima bots. These names are stable."""

from app.domain.serenissima.battle import Odds, odds_of
from app.domain.serenissima.buying import monopolies
from app.domain.serenissima.markets import Market, market
from app.domain.serenissima.sailing import Route, reach
from app.domain.serenissima.scoring import Prosperity, prosperity
from app.domain.serenissima.state import Galley, Phase, Port, Table
from app.domain.serenissima.view import View

__all__ = [
    "Galley",
    "Market",
    "Odds",
    "Phase",
    "Port",
    "Prosperity",
    "Route",
    "Table",
    "View",
    "market",
    "monopolies",
    "odds_of",
    "prosperity",
    "reach",
]
