"""Use cases of the admin dashboard: search, inspection, repairs, moderation, settings and the audit log."""
