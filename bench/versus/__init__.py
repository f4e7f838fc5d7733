"""A benchmark that compares Murano with boardgame.io."""
