"""The presenter of each game in the catalogue."""

from app.web.murano import MuranoPresenter
from app.web.presenter import Presenter

PRESENTERS: dict[str, Presenter] = {"murano": MuranoPresenter()}
