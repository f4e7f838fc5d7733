"""Tournaments: who sits where, the standings, and what happens next. They know no game by name."""
