"""A fault injection test: games run while servers are killed and Postgres restarts, and no move may be lost."""
