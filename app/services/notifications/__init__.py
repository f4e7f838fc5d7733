"""Notifications by mail, web push or webhook: preferences, queueing and delivery."""
