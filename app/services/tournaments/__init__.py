"""Tournaments: organising and entering them, and running their tables."""
