"""The bots that play Murano."""

from app.bots.bot import Bot
from app.bots.murano.planner import Planner
from app.bots.murano.searcher import Searcher
from app.domain.murano import Murano

GAME = Murano.id


def bots(seconds: float) -> dict[str, Bot]:
    return {"easy": Planner(misjudgement=2.2), "normal": Planner(), "hard": Searcher(seconds)}
