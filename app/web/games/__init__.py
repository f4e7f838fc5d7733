"""Each game's presenter."""
