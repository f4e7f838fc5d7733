"""Queries for users: accounts, sessions, the access policy, ratings and reports."""
