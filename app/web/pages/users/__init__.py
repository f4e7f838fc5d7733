"""The pages about users: signing in, the account, profiles, ratings and reports."""
