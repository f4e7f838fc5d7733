"""What the editions of all games share: their files, the description of a format, and the problems of a file."""
