"""The `expert` level, and the estimates that reviews use. Nothing here knows a game by name.

A game's `Model` lists candidate moves and describes positions by features. The `network` turns features into each
seat's expected score and chance to win. The `analyst` searches with both. Only `network` imports numpy.
"""
