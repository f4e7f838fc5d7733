"""The bots that play Murano.

`postings` plans an island for each character, from its `prospects` there. `appraisal` prices a position and a tile by
that plan, and `options` lists what can be done with its gain. The `planner` takes the best; the `searcher` looks ahead.
"""

from app.bots.bot import Bot
from app.bots.murano.planner import Planner
from app.bots.murano.searcher import Searcher
from app.domain.murano import Murano

GAME = Murano.id


def bots(seconds: float) -> dict[str, Bot]:
    return {"easy": Planner(misjudgement=2.2), "normal": Planner(), "hard": Searcher(seconds)}
