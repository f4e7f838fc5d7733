"""Queries for archives, player statistics and the hall of fame."""
