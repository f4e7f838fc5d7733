"""Writes the text of notifications for mail, push and webhooks."""
