"""The bots that play Serenissima.

`evaluation` values ports, goods, sailors and galleys in prosperity points. `combat_odds` gives the probabilities of a
fight, and `combat_value` its value. `destination_value` adds these up to a galley's gain from ending its move in a
zone. `buying`, `sailing` and `after_sailing` use that to plan the phases, and `planner` calls the one that is due.
`expert` and `features` present the game to `app.bots.expert`.
"""

from app.bots.bot import Bot
from app.bots.serenissima.expert import SerenissimaModel
from app.bots.serenissima.planner import Planner
from app.bots.serenissima.weights import EASY, HARD, NORMAL
from app.domain.serenissima import Serenissima

GAME = Serenissima.id
MODEL = SerenissimaModel()


def bots(seconds: float) -> dict[str, Bot]:
    """Returns the bots by level. They do not search, so they ignore the time limit."""
    return {"easy": Planner(EASY), "normal": Planner(NORMAL), "hard": Planner(HARD)}
