"""The pages of archives and of the hall of fame."""
