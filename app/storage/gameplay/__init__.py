"""Queries for running and finished games: the log, chat, notes, standing orders, deadlines and results."""
