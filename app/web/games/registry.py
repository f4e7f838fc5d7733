"""The presenter of each game in the catalogue."""

from app.web.games.murano import MuranoPresenter
from app.web.games.presenter import Presenter
from app.web.games.serenissima import SerenissimaPresenter

PRESENTERS: dict[str, Presenter] = {"murano": MuranoPresenter(), "serenissima": SerenissimaPresenter()}
TITLES = {game: presenter.title for game, presenter in PRESENTERS.items()}
