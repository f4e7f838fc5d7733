"""The routes of a running or finished game."""
