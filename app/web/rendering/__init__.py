"""Turns views into HTML: templates, regions, charts, and the parts of a room's page that all games share."""
