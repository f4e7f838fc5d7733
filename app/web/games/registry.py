"""The presenter of each game in the catalogue."""

from app.web.games.murano import MuranoPresenter
from app.web.games.murano.plan import render_plan
from app.web.games.presenter import Planner, Presenter
from app.web.games.serenissima import SerenissimaPresenter

PRESENTERS: dict[str, Presenter] = {"murano": MuranoPresenter(), "serenissima": SerenissimaPresenter()}
# The games whose players can try pieces on the board.
PLANNERS: dict[str, Planner] = {"murano": render_plan}
TITLES = {game: presenter.title for game, presenter in PRESENTERS.items()}
