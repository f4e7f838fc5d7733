"""The rules of the games: no I/O, no clock, no random source of its own, no framework."""
