"""The pages for notification settings, and those behind the links in mails."""
