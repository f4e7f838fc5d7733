"""Bots: seating them, playing their turns, hints and simulations."""
