"""Queries for running a site: metrics and backups."""
