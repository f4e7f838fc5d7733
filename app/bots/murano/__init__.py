"""The bots that play Murano."""

from app.bots.bot import Bot
from app.bots.murano.planner import Planner
from app.domain.murano import Murano

GAME = Murano.id
BOTS: dict[str, Bot] = {"easy": Planner(misjudgement=1.5), "normal": Planner(), "hard": Planner()}
