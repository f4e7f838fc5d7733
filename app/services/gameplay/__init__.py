"""Use cases of a running game: moves, chat, votes, deadlines, results and history."""
