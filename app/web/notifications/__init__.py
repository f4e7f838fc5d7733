"""The wording of notifications."""
