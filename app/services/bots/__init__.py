"""Moves that no person makes: bots at a table, hints, and games of bots alone."""
