"""Serenissima's presenter: it turns a view into what the templates lay out."""

from app.web.games.serenissima.presenter import SerenissimaPresenter

__all__ = ["SerenissimaPresenter"]
