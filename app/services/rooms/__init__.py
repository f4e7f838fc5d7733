"""Use cases around rooms: the lobby, set-up, joining, invitations, private links and rematches."""
