"""One presenter for each game, which turns the game's views into text, regions and JSON."""
