"""Getting people to a table: the lobby, rooms before their game, and invitations."""
