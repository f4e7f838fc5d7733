"""Translations: one gettext catalogue for each language."""
