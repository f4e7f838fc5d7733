"""The bots that play Murano.

`character_plan` assigns each character to an island, using `character_values`. `evaluation` values a position and a
tile by that plan. `candidates` lists the possible next moves with their gains. `planner` plays the best candidate, and
`searcher` compares the best few in `rollouts`. All values are in victory points at the end of the game.
`expert`, `features` and `card_features` present the game to `app.bots.expert`.

The LRU caches are sized for a few searches: larger ones gain no speed, and `bench.small_site` shows what they cost.
"""

from app.bots.bot import Bot
from app.bots.murano.expert import MuranoModel
from app.bots.murano.planner import Planner
from app.bots.murano.searcher import Searcher
from app.domain.murano import Murano

GAME = Murano.id
MODEL = MuranoModel()


def bots(seconds: float) -> dict[str, Bot]:
    return {"easy": Planner(misjudgement=2.2), "normal": Planner(), "hard": Searcher(seconds)}
