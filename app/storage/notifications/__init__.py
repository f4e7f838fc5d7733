"""Queries for notifications: receivers, preferences and the outbox."""
