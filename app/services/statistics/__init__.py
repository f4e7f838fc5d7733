"""Archives, player statistics and the hall of fame."""
