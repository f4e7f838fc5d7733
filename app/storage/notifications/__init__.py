"""Queries for notices: receivers, preferences and the outbox."""
