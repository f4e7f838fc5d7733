"""The regions of a room that are the same in every game."""
