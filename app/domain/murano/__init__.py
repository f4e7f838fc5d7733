"""Murano, by Inka and Markus Brand."""

from app.domain.murano.rules import Murano

__all__ = ["Murano"]
