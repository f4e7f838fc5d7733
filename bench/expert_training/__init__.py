"""Trains the `expert` level by self-play."""
