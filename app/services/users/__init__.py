"""Use cases for users: guests, accounts, sessions, personal data, ratings and reports."""
