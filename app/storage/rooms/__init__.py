"""Queries for rooms: their seats, lists, invitations, private links and search index."""
