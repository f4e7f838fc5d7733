"""Murano's presenter: it turns a view into what the templates lay out."""

from app.web.games.murano.presenter import MuranoPresenter

__all__ = ["MuranoPresenter"]
