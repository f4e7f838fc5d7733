"""Clients that deliver notifications: SMTP, web push and webhooks."""
