"""Queries for the admin dashboard. None of them may slow down as finished games accumulate."""
