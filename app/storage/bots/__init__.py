"""Queries for the turns that the server plays."""
