"""Telling players, by mail, web push or webhook, that a game needs them."""
