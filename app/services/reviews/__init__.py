"""Reviews of finished games, trying a turn again, and playing on from any move."""
